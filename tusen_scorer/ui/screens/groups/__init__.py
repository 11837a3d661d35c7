"""A group on the phone: its tab, starting and joining one, and showing a table to guests."""
