"""Bringing games in: from files, links, pasted text and paper."""
