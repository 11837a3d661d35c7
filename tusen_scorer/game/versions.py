"""The version of the file formats."""

from .game import Game

FIRST_FORMAT = 1
NEWEST_FORMAT = 3


def format_of(game: Game) -> int:
    return NEWEST_FORMAT
