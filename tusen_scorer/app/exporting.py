"""Taking games out. Whatever is meant to be read back is never larger than the app would read."""

import re
from datetime import datetime
from typing import NamedTuple

from tusen_scorer.formats.backup import Contents, write_backup
from tusen_scorer.formats.game_file import game_file_text
from tusen_scorer.formats.limits import LARGEST_FILE, check_size
from tusen_scorer.formats.page import write_page
from tusen_scorer.formats.sheets.workbook import unpacked_size
from tusen_scorer.formats.sheets.write import (
    GameResult,
    Worksheet,
    delimiter_for,
    write_csv,
    write_results,
    write_sheet,
    write_xlsx,
)
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import now
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import Translator

from .access import ArchiveAccess
from .games import summaries
from .pacing import Pace, Progress

MEDIA_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
}
SHEET_FORMATS = ("csv", "xlsx")
_LONGEST_STEM = 50


class Export(NamedTuple):
    name: str
    content: bytes
    media_type: str


def export_game(
    archive: ArchiveAccess, id: str, format: str, t: Translator, delimiter: str | None = None
) -> Export:
    """One game in one of `MEDIA_TYPES`. As JSON, one too large for a game file is a backup of that game.

    A CSV has the delimiter that spreadsheets expect in the language, unless `delimiter` gives another.
    """
    if format not in MEDIA_TYPES:
        raise Refusal("unknown_format", value=format, allowed=list(MEDIA_TYPES))
    game = archive.game(id)
    if format == "html":
        content = write_page(t, game).encode()
    elif format == "json":
        if len(content := game_file_text(game).encode()) > LARGEST_FILE:
            content = b"".join(write_backup(Contents(games=[game])))
    else:
        content = _written(write_sheet(game, t.language), format, delimiter or delimiter_for(t.language))
        check_size(_size(content, format), LARGEST_FILE, "sheet_too_long")
    return Export(file_name(game, format), content, MEDIA_TYPES[format])


async def export_results(
    access: ArchiveAccess,
    format: str,
    t: Translator,
    progress: Progress | None = None,
    delimiter: str | None = None,
) -> Export:
    """Every finished game, oldest first, as a sheet of results in `csv` or `xlsx`."""
    if format not in SHEET_FORMATS:
        raise Refusal("unknown_format", value=format, allowed=list(SHEET_FORMATS))
    if not (finished := [game for game in reversed(summaries(access)) if game.winners]):
        raise Refusal("no_finished_games")
    pace, results = Pace(len(finished), progress), list[GameResult]()
    for game in finished:
        await pace.reached(len(results))
        results.append(GameResult(game.id, game.details, game.mode, game.names, game.totals, game.winners))
    content = _written(write_results(results, t.language), format, delimiter or delimiter_for(t.language))
    check_size(_size(content, format), LARGEST_FILE, "too_many_results")
    await pace.finish()
    return Export(f"tusen-results-{_day(now())}.{format}", content, MEDIA_TYPES[format])


def _written(sheet: Worksheet, format: str, delimiter: str) -> bytes:
    return write_csv(sheet, delimiter) if format == "csv" else write_xlsx(sheet)


def _size(content: bytes, format: str) -> int:
    return len(content) if format == "csv" else unpacked_size(content)


def file_name(game: Game, extension: str) -> str:
    """The date and the title or the players, in nothing but letters, digits and hyphens."""
    words = re.findall(r"[^\W_]+", game.details.title or " ".join(game.names))
    day = _day(game.details.started) if game.details.started else ""
    parts = ("tusen", day, "-".join(words)[:_LONGEST_STEM].rstrip("-"))
    return f"{'-'.join(filter(None, parts))}.{extension}"


def _day(time: str) -> str:
    return datetime.fromisoformat(time).date().isoformat()
