"""How large a file may be."""

from tusen_scorer.scoring.refusal import Refusal

MEGABYTE = 2**20
LARGEST_FILE = 5 * MEGABYTE
LARGEST_BACKUP = 200 * MEGABYTE
LARGEST_GAME_IN_BACKUP = 25 * MEGABYTE
DEEPEST_JSON = 8


def check_size(size: int, limit: int, code: str) -> None:
    if size > limit:
        raise Refusal(code, limit=limit // MEGABYTE)
