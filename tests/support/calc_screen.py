"""What a user does in Calc's window, for calc_driver.py. It runs in the Python that has `uno`.

With no display, LibreOffice answers every dialog with Cancel.
"""

import time
from pathlib import Path

import uno
import unohelper
from calc_cells import FILTERS, NEW, find, options, type_into, values
from com.sun.star.awt import Rectangle
from com.sun.star.datatransfer import DataFlavor, XTransferable
from com.sun.star.frame.DispatchResultState import SUCCESS

TEXT = DataFlavor("text/plain;charset=utf-16", "Text", uno.getTypeByName("string"))


class Copied(unohelper.Base, XTransferable):
    """What another program has put on the clipboard. With no text, it stands for a picture."""

    def __init__(self, text):
        self.text = text

    def getTransferData(self, _flavor):
        return self.text

    def getTransferDataFlavors(self):
        return () if self.text is None else (TEXT,)

    def isDataFlavorSupported(self, flavor):
        return self.text is not None and flavor.MimeType == TEXT.MimeType


class Screen:
    """Each method is one action on the workbook in front."""

    def __init__(self, context, desktop):
        self._context, self._desktop = context, desktop
        self._books = []

    def _service(self, name):
        return self._context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", self._context)

    def close(self):
        while self._books:
            self._books.pop().close(True)

    def open(self, path=None):
        self.close()
        url = Path(path).as_uri() if path else NEW
        self._books = [self._desktop.loadComponentFromURL(url, "_blank", 0, ())]

    def copy(self, text):
        self._service("datatransfer.clipboard.SystemClipboard").setContents(Copied(text), None)

    def type(self, typed):
        for place, value in typed.items():
            type_into(find(self._books[-1], place), value)

    def enter(self, place, formula):
        """Enter a formula with Ctrl+Shift+Enter. Gives the seconds until it has an answer, which must be no error."""
        cell = find(self._books[-1], place)
        start = time.perf_counter()
        cell.setArrayFormula(formula)
        assert not cell.getCellByPosition(0, 0).getError(), formula
        return time.perf_counter() - start

    def copy_cell(self, place, to):
        """Copy a cell over a range, as a paste would."""
        source, target = find(self._books[-1], place), find(self._books[-1], to)
        for row in range(target.Rows.Count):
            for column in range(target.Columns.Count):
                source.Spreadsheet.copyRange(target.getCellByPosition(column, row).CellAddress, source.RangeAddress)

    def select(self, place):
        self._books[-1].CurrentController.select(find(self._books[-1], place))

    def choose(self, label, save_as=None):
        """Choose the entry of our menu that has this label. Gives whether it worked, and what it said."""
        frame = self._books[-1].CurrentController.Frame
        arguments = options(URL=Path(save_as).as_uri()) if save_as else ()
        before = list(self._desktop.Components)
        done = self._service("frame.DispatchHelper").executeDispatch(frame, self.menu()[label], "", 0, arguments)
        after = list(self._desktop.Components)  # a new workbook takes the place of a blank one
        self._books = [book for book in self._books if book in after] + [book for book in after if book not in before]
        return done.State == SUCCESS, done.Result

    def menu(self):
        """Each entry's label and address, from LibreOffice's own settings."""
        path = options(nodepath="/org.openoffice.Office.Addons/AddonUI/OfficeMenuBar")
        provider = self._service("configuration.ConfigurationProvider")
        bar = provider.createInstanceWithArguments("com.sun.star.configuration.ConfigurationAccess", path)
        (entries,) = (bar.getByName(name).Submenu for name in bar.ElementNames)
        return {entry.Title: entry.URL for entry in map(entries.getByName, sorted(entries.ElementNames))}

    def undo(self):
        """Gives what the Edit menu called that step."""
        manager = self._books[-1].UndoManager
        title = manager.CurrentUndoActionTitle
        manager.undo()
        return title

    def redo(self):
        self._books[-1].UndoManager.redo()

    def add_chart(self, place):
        """One of Calc's own, as Insert > Chart makes."""
        cells = find(self._books[-1], place)
        cells.Spreadsheet.Charts.addNewByName(
            "Chart", Rectangle(9000, 0, 9000, 6000), (cells.RangeAddress,), False, True
        )

    def calculate_by_hand(self):
        self._books[-1].enableAutomaticCalculation(False)

    def protect(self):
        self._books[-1].Sheets.getByIndex(0).protect("")

    def save(self, path):
        self._books[-1].storeToURL(Path(path).as_uri(), options(FilterName=FILTERS[Path(path).suffix]))

    def save_with_password(self, path):
        self._books[-1].storeAsURL(Path(path).as_uri(), options(FilterName=FILTERS[".ods"], Password="secret"))

    def sheets(self):
        return {sheet.Name: values(sheet) for sheet in self._books[-1].Sheets}

    def windows(self):
        """Of each workbook since the last was opened: its title, its file, and whether closing would ask to save it."""
        return [[book.Title, book.URL, book.isModified()] for book in self._books]
