"""The rules of the game: standard library only, no I/O and no wording."""
