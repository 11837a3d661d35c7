"""How large a file may be."""

from tusen_scorer.game.file_content import FileContent
from tusen_scorer.scoring.refusal import Refusal

MEGABYTE = 2**20
LARGEST_FILE = 5 * MEGABYTE
LARGEST_BACKUP = 200 * MEGABYTE
LARGEST_GAME_IN_BACKUP = 25 * MEGABYTE
DEEPEST_JSON = 8


def up_to_limit(content: FileContent) -> bytes:
    """All of a game file or a sheet. Of a larger file, just enough to have it refused."""
    return content[: LARGEST_FILE + 1]


def check_size(size: int, limit: int, code: str) -> None:
    if size > limit:
        raise Refusal(code, limit=limit // MEGABYTE)
