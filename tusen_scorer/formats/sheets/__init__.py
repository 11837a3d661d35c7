"""Games as people keep them in a spreadsheet: CSV and xlsx, in and out."""
