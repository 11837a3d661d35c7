"""The screens around a game, a file each."""
