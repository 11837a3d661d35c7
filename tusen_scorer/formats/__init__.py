"""Files that people take in and out: game file, sheet, backup and printable page."""
