"""The figures and advice about a deck, as data. The workbook, the JSON and the console all show these."""
