"""Excel with workbooks open, and the add-in's tab. The cells are those of pyOpenVBA's model of Excel.

That model has no dialogs, no undo and no templates, so they are stood in for here.
"""

import io
import zipfile
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.apps.excel._bridge import ExcelBridge
from pyopenvba.apps.excel._io import save_workbook
from pyopenvba.interpreter import EMPTY, NOTHING, VBAObject, method

from tests.hosts.fake_excel import Excel, Late, built_addin

YES, NO = 6, 7


def buttons():
    """Each button of the built file's ribbon, by its label."""
    ribbon = zipfile.ZipFile(io.BytesIO(built_addin())).read("customUI/customUI.xml")
    return {button.get("label"): button for button in ElementTree.fromstring(ribbon).findall(".//{*}button")}


class Workbook(VBAObject):
    """One of the model's workbooks, which can also save a copy."""

    def __init__(self, book):
        self.book = book

    def vba_get(self, name, args=(), named=None):
        if name.lower() != "savecopyas":
            return self.book.vba_get(name, args, named)
        save_workbook(self.book, Path(args[0]))
        return EMPTY


class ExcelWithRibbon(Excel):
    """`save_as` is what the user chooses in the Save dialog, and False is Cancel."""

    def __init__(self, system, workbook=None):
        self.model = ExcelApplication.open(workbook) if workbook else ExcelApplication()
        self.model.application.vba_set("Calculation", -4135)  # by hand, as the model cannot call our functions
        self.save_as, self.offered, self.on_undo = False, None, None
        self.templates, self.calculations = [], 0
        super().__init__(system)

    def global_object(self, name):
        if name == "activeworkbook":
            book = self.model.application.active_book
            return Workbook(book) if book else NOTHING
        if name == "selection":
            return self.model.application.vba_get("Selection")
        return self if name == "workbooks" else super().global_object(name)

    def constant(self, name):
        return ExcelBridge(self.model.application).constant(name)

    def press(self, label, *answers):
        """Press a button, and give the words of each message box."""
        button = buttons()[label]
        self.vba.dialogs.clear()
        self.vba.answers[:] = answers
        self.vba.run(button.get("onAction"), [Late(SimpleNamespace(Tag=button.get("tag")))])
        return [dialog[1] for dialog in self.vba.dialogs]

    def undo(self):
        workbook, macro = self.on_undo.split("!")
        assert workbook == "'xlhyper.xlam'"
        self.vba.run(macro)

    @method
    def Add(self, template):
        self.templates.append((Path(template), Path(template).read_bytes()))

    @method
    def Calculate(self):
        self.calculations += 1

    @method
    def GetSaveAsFilename(self, name, kinds, _index, _title):
        self.offered = name, kinds
        return self.save_as and str(self.save_as)

    @method
    def OnUndo(self, _words, macro):
        self.on_undo = macro
