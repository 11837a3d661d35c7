"""Sharing a game: live on other phones, as a picture, as a link, or as a file."""
