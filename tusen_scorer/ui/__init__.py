"""The Flet app. Each folder uses only those after it: screens, table, widgets, shell."""
