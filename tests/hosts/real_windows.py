"""Windows' scripting objects and xlwings' DLL, as the add-in's VBA meets them. Only a Windows Python can run these."""

import ctypes
import os
import signal
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pyopenvba.exceptions import VBARuntimeError

from xlhyper.hosts.windows import python_settings, server

THIS_PYTHON = python_settings.Python(Path(sys.executable))
_NUMBERS = count()


class RealWindows:
    def __init__(self):
        self.dll, self.number = None, next(_NUMBERS)
        self.launched = set()

    def create(self, name):
        from win32com.client import dynamic

        return dynamic.Dispatch(name)

    def load(self, path):
        if Path(path).is_file():
            # By its usual path, as Windows would never let go of a copy in a temporary folder.
            self.dll = ctypes.WinDLL(str(server.find_dll(THIS_PYTHON.program)))
        return int(Path(path).is_file())

    def activate(self, launch, mode):
        # Each test stands for a new Excel, whose DLL would know none of the earlier commands.
        launch = launch.replace(" -P ", f" -P -X test{self.number} ")
        self.launched.add(launch)
        self.python = server.activate(self.dll, launch, mode)
        return self.python

    def kill_python(self):
        """As the Task Manager would. The server then has no chance to withdraw its COM class."""
        os.kill(self.python.Var(self.python.Eval("__import__('os').getpid()")), signal.SIGTERM)
        time.sleep(1)

    def stop_python(self):
        for launch in self.launched:
            server.activate(self.dll, launch, server.STOP)

    @contextmanager
    def errors_for_vba(self):
        import pythoncom

        try:
            yield
        except pythoncom.com_error as error:
            raise VBARuntimeError(error.hresult, error.excepinfo[2] if error.excepinfo else error.strerror) from None
