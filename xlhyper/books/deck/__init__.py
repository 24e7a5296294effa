"""The deck workbook. It follows a pasted list through LIST_REPORT, and `share` makes its copy for friends."""
