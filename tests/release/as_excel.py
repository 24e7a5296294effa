"""Stands in for Excel on a Windows that has only the installer's Python: `python as_excel.py JOB ADDIN`.

It runs the VBA of the installed add-in, which starts the real server through xlwings' DLL. JOB is a JSON file of
calls, and of files for the menu. The results are written over it.
"""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))  # last, so that xlhyper is the installed one

from tests.hosts import fake_excel, fake_ribbon
from tests.hosts.real_windows import RealWindows

job_file, addin = map(Path, sys.argv[1:])
job = json.loads(job_file.read_bytes())
fake_excel.built_addin = fake_ribbon.built_addin = addin.read_bytes

excel = fake_ribbon.ExcelWithRibbon(RealWindows(), job.get("workbook"))
results = {"answers": [excel.formula(name, *map(fake_excel.Range, values)) for name, values in job["calls"]]}
if "workbook" in job:
    excel.save_as = job["copy"]
    results["said"] = excel.press("Save a copy for friends") + excel.press("New deck workbook")
    ((_, deck),) = excel.templates
    Path(job["deck"]).write_bytes(deck)
results["launches"] = excel.launches
excel.system.stop_python()
job_file.write_text(json.dumps(results, default=repr))
