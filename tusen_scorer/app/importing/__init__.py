"""Bringing games in: read the files, match games and people, make a plan, and apply it."""
