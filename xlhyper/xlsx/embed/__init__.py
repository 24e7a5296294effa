"""Putting the functions inside a workbook, as named LAMBDAs."""
