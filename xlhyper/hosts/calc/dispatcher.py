"""What LibreOffice calls when an entry of our menu is chosen. The extension's builder copies it to the top.

LibreOffice loads it just to show the menu, so the commands are imported only once one is chosen.
"""

import sys
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.frame import DispatchResultEvent, XDispatchProvider, XNotifyingDispatch
from com.sun.star.frame.DispatchResultState import FAILURE, SUCCESS
from com.sun.star.lang import XInitialization

from xlhyper.hosts.calc.names import MENU

# On Linux this is the system's Python, which may have older copies of the libraries that ride with us.
sys.path.insert(0, str(Path(__file__).with_name("pythonpath")))


class Dispatcher(unohelper.Base, XInitialization, XDispatchProvider, XNotifyingDispatch):  # type: ignore[misc]
    """Runs the command that an address such as org.xlhyper.menu:paste names, in one window."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def initialize(self, arguments: tuple[Any, ...]) -> None:
        self._frame = arguments[0]

    def queryDispatch(self, _url: Any, _target: str, _flags: int) -> "Dispatcher":
        return self

    def queryDispatches(self, requests: tuple[Any, ...]) -> tuple["Dispatcher", ...]:
        return (self,) * len(requests)

    def dispatch(self, url: Any, arguments: tuple[Any, ...]) -> None:
        self.dispatchWithNotification(url, arguments, None)

    def dispatchWithNotification(self, url: Any, arguments: tuple[Any, ...], listener: Any) -> None:
        """A macro or a test that listens is also given what the command said."""
        from xlhyper.hosts.calc import commands
        from xlhyper.hosts.calc.window import Window

        given = {argument.Name: argument.Value for argument in arguments}
        worked, message = commands.run(url.Path, Window(self._context, self._frame), given.get("URL"))
        if listener:
            listener.dispatchFinished(DispatchResultEvent(self, SUCCESS if worked else FAILURE, message))

    def addStatusListener(self, _listener: Any, _url: Any) -> None:
        """The entries never change, so there is nothing to tell."""

    def removeStatusListener(self, _listener: Any, _url: Any) -> None:
        """None was kept."""


g_ImplementationHelper = unohelper.ImplementationHelper()  # the name that LibreOffice looks for
g_ImplementationHelper.addImplementation(Dispatcher, MENU, ("com.sun.star.frame.ProtocolHandler",))
