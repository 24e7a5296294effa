"""Running our own command against the private profile of a test's LibreOffice."""

import os
import shlex
import shutil
import subprocess
import sys

from tests.support.libreoffice import Calc, missing

# The command finds this first on its path. It is the real unopkg, as the profile's user, on that profile.
# That user may be unable to read our venv or our temporary files, so the extension is copied for it.
_UNOPKG = """#!/bin/sh
for argument; do
    shift
    case $argument in *.oxt) install -m 644 "$argument" {copy} && argument={copy};; esac
    set -- "$@" "$argument"
done
cd {home} && exec {unopkg} "$@" {profile}
"""


def run_xlhyper(office, *arguments):
    unopkg = shutil.which("unopkg") or missing("LibreOffice's unopkg is not installed")
    stand_in = office.home / "bin" / "unopkg"
    stand_in.parent.mkdir(exist_ok=True)
    stand_in.write_text(
        _UNOPKG.format(
            home=shlex.quote(str(office.home)),
            copy=shlex.quote(str(office.home / "xlhyper.oxt")),
            unopkg=shlex.join([*office.as_user, unopkg]),
            profile=shlex.quote(f"-env:UserInstallation={office.profile.as_uri()}"),
        )
    )
    stand_in.chmod(0o755)
    environment = {**office.environment, "PATH": f"{stand_in.parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "xlhyper", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def calc_with_extension():
    """A LibreOffice in which `xlhyper install libreoffice` has been run. The caller closes it."""
    office = Calc()
    done = run_xlhyper(office, "install", "libreoffice")
    if done.returncode:
        office.close()
    assert done.returncode == 0, done.stderr
    return office
