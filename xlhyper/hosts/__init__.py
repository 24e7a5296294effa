"""Running inside a spreadsheet program: the add-in for Excel on Windows, LibreOffice's extension, and their menu."""
