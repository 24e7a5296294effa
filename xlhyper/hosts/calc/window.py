"""A LibreOffice window, as the menu needs it: its workbook, its clipboard and its dialogs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uno
from com.sun.star.awt import MessageBoxButtons, MessageBoxResults
from com.sun.star.beans import PropertyValue
from com.sun.star.ui.dialogs.TemplateDescription import FILESAVE_AUTOEXTENSION

from xlhyper.errors import XlhyperError
from xlhyper.hosts.menu.entries import NO_WORKBOOK, SHARE, TITLE
from xlhyper.xlsx.parts import HAS_A_PASSWORD, BadWorkbook

_XLSX = "Calc MS Excel 2007 XML"
_TEXT = "text/plain;charset=utf-16"


def _options(**values: object) -> tuple[Any, ...]:
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def path_of(url: str) -> Path | None:
    """The file at an address, if that is on this computer."""
    return Path(uno.fileUrlToSystemPath(url)) if url.startswith("file:") else None


class Window:
    """The window in which a command was chosen."""

    def __init__(self, context: Any, frame: Any) -> None:
        self._context = context
        self._frame = frame

    def service(self, name: str, *arguments: object) -> Any:
        """One of LibreOffice's services, by its name after com.sun.star."""
        manager = self._context.ServiceManager
        return manager.createInstanceWithArgumentsAndContext(f"com.sun.star.{name}", arguments, self._context)

    def workbook(self) -> Any:
        """The workbook on the screen, once any cell that is being typed has been entered."""
        document = self._frame.Controller and self._frame.Controller.Model
        if not (document and document.supportsService("com.sun.star.sheet.SpreadsheetDocument")):
            raise XlhyperError(NO_WORKBOOK)
        self.service("frame.DispatchHelper").executeDispatch(self._frame, ".uno:AcceptFormula", "", 0, ())
        return document

    def content(self) -> bytes:
        """The workbook as an .xlsx file, saved or not. Its own file is not touched."""
        workbook = self.workbook()
        if any(setting.Name == "EncryptionData" and setting.Value for setting in workbook.Args):
            raise BadWorkbook("the workbook", HAS_A_PASSWORD)  # which a copy would lose
        if not workbook.isAutomaticCalculationEnabled():
            workbook.calculate()  # or an old figure would be frozen beside its new inputs
        stream = self.service("io.SequenceOutputStream")
        workbook.storeToURL("private:stream", _options(FilterName=_XLSX, OutputStream=stream))
        return bytes(stream.getWrittenBytes().value)

    def open(self, content: bytes, title: str) -> Any:
        """Open an .xlsx file as a workbook that is not yet saved. Later dialogs belong to its window."""
        stream = self.service("io.SequenceInputStream", uno.ByteSequence(content))
        options = _options(FilterName=_XLSX, InputStream=stream, AsTemplate=True)
        workbook = self.service("frame.Desktop").loadComponentFromURL("private:stream", "_default", 0, options)
        workbook.Title = title
        self._frame = workbook.CurrentController.Frame
        return workbook

    def hidden_workbook(self) -> Any:
        """A new, empty workbook that nobody sees. The caller closes it."""
        desktop = self.service("frame.Desktop")
        return desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, _options(Hidden=True))

    def clipboard(self) -> str:
        """The clipboard's plain text, or none."""
        contents = self.service("datatransfer.clipboard.SystemClipboard").Contents
        for flavor in contents.TransferDataFlavors if contents else ():
            if flavor.MimeType == _TEXT:
                return str(contents.getTransferData(flavor))
        return ""

    def choose_file(self, name: str, folder: Path | None) -> str | None:
        """The address to save to, or None on Cancel. The dialog itself asks before it gives a file that exists."""
        picker = self.service("ui.dialogs.FilePicker", FILESAVE_AUTOEXTENSION)
        picker.setTitle(SHARE.label)
        picker.appendFilter("Excel workbook (.xlsx)", "*.xlsx")
        picker.setDefaultName(name)
        if folder:
            picker.setDisplayDirectory(folder.as_uri())
        return str(picker.SelectedFiles[0]) if picker.execute() else None

    def confirms(self, question: str) -> bool:
        """Whether the user answers Yes."""
        buttons = MessageBoxButtons.BUTTONS_YES_NO | MessageBoxButtons.DEFAULT_BUTTON_NO
        return bool(self._box("QUERYBOX", buttons, question) == MessageBoxResults.YES)

    def tell(self, message: str, *, is_trouble: bool) -> None:
        """Show a message, and wait for OK."""
        self._box("WARNINGBOX" if is_trouble else "INFOBOX", MessageBoxButtons.BUTTONS_OK, message)

    def _box(self, kind: str, buttons: int, words: str) -> Any:
        parent = self._frame.ContainerWindow
        box_type = uno.Enum("com.sun.star.awt.MessageBoxType", kind)
        return parent.Toolkit.createMessageBox(parent, box_type, buttons, TITLE, words).execute()

    @contextmanager
    def busy(self, words: str) -> Iterator[None]:
        """Say in the status bar what is going on."""
        indicator = self._frame.createStatusIndicator()
        indicator.start(words, 0)
        try:
            yield
        finally:
            indicator.end()
