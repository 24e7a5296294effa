"""The menu's commands, written once for Calc and Excel.

A host hands over a file or a text, and shows the sentence that comes back. All of this also runs in LibreOffice's own
Python, which has neither lxml nor IronCalc.
"""
