"""Gnumeric, a second engine for the plain forms that hand arrays to COMBIN and HYPGEOM.DIST, which IronCalc cannot."""

import os
import shutil
import subprocess
import warnings

import openpyxl

from tests.support.libreoffice import missing


def recalculated(book, folder):
    """The workbook with every formula worked out afresh, as openpyxl reads its values."""
    program = shutil.which("ssconvert")
    if not program:
        missing("Gnumeric is not installed")
    (folder / "given.xlsx").write_bytes(book)
    environment = {**os.environ, "HOME": str(folder), "LC_ALL": "C.UTF-8", "GSETTINGS_BACKEND": "memory"}
    command = [program, "--recalc", "given.xlsx", "recalculated.xlsx"]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Workbook contains no default style")
        return openpyxl.load_workbook(folder / "recalculated.xlsx", data_only=True)
