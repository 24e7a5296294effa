"""xlwings Lite, the Office add-in that runs Python in Excel on a Mac and the web, as a file knows it."""
