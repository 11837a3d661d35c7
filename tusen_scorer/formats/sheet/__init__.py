"""The sheet: one row an entry, as people keep it in a spreadsheet."""
