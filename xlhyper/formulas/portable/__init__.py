"""The functions with nothing installed: as plain forms in built-in formulas, and as named LAMBDAs."""
