"""Drives one headless LibreOffice. Runs in the Python that has `uno`: a JSON job in, a JSON answer out, per line."""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import uno
from calc_cells import FILTERS, NEW, find, options, type_into, values
from calc_screen import Screen
from com.sun.star.connection import NoConnectException

UNDO_STEPS = 100  # all that Calc keeps


def connect(soffice, profile):
    link = f"pipe,name={profile.parent.name};urp;"
    office = subprocess.Popen(
        [soffice, "--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}", f"--accept={link}"],
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
    )
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(1200):
        try:
            return office, resolver.resolve(f"uno:{link}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
    office.kill()
    raise SystemExit("LibreOffice did not start")


class Books:
    """Loading takes most of a job's time. So the last book is used again, with what was typed into it undone."""

    def __init__(self, desktop):
        self._desktop, self._book, self._content = desktop, None, None

    def work(self, job):
        content = job["open"] and Path(job["open"]).read_bytes()
        if job["as opened"] or not (content and content == self._content):
            self.close()
            # It opens a copy, as the next job's book is written over this one.
            url = content and Path(shutil.copyfile(job["open"], "open.xlsx")).resolve().as_uri()
            self._book = self._desktop.loadComponentFromURL(url or NEW, "_blank", 0, options(Hidden=True))
        book, self._content = self._book, None
        while book.UndoManager.isUndoPossible():
            book.UndoManager.undo()
        book.enableAutomaticCalculation(False)
        for place, value in job["typed"].items():
            type_into(find(book, place), value)
        book.enableAutomaticCalculation(True)
        if not job["as opened"]:
            book.calculateAll()  # it would otherwise trust the cached values
        if job["save"]:
            saved = Path(job["save"])
            book.storeToURL(saved.as_uri(), options(FilterName=FILTERS[saved.suffix]))
        # A formula, as TRUE is too, leaves its format behind when it is undone.
        can_be_undone = len(book.UndoManager.AllUndoActionTitles) < UNDO_STEPS
        self._content = (
            content if can_be_undone and not re.search(r'true|false|"{?=', json.dumps(job["typed"])) else None
        )
        return {"sheets": {sheet.Name: values(sheet) for sheet in book.Sheets}}

    def close(self):
        if self._book:
            self._book.close(True)
        self._book = None


def main():
    office, context = connect(sys.argv[1], Path(sys.argv[2]))
    desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
    books, screen = Books(desktop), Screen(context, desktop)
    try:
        for job in map(json.loads, sys.stdin):
            try:
                if "action" in job:
                    answer = {"result": getattr(screen, job["action"])(*job["arguments"])}
                else:
                    answer = books.work(job)
            except Exception as error:
                answer = {"error": repr(error)}
            print(json.dumps(answer), flush=True)
    finally:
        try:
            books.close()
            screen.close()
            desktop.terminate()
        finally:
            office.wait(30)


if __name__ == "__main__":
    main()
