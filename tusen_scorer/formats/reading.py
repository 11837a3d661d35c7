"""A game file, a sheet or a link, told apart by its content and read from its bytes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tusen_scorer.formats.sheets.building import SheetGame
from tusen_scorer.formats.sheets.csv_lines import read_csv
from tusen_scorer.formats.sheets.reader import SheetGames, read_sheets, tab_of
from tusen_scorer.formats.sheets.xlsx_lines import read_tabs
from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import PaperRow
from tusen_scorer.game.sheet_questions import NO_ANSWERS, Answers, Numbers, SheetNote, Why
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .backup import is_backup
from .decoding import decode
from .fields import Json, an_object
from .game_file import read_game, write_game
from .json_text import parse_json
from .limits import LARGEST_FILE, check_size
from .link import find_links, read_link

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')


class Reading(NamedTuple):
    """One game of a file."""

    game: Game
    logged: bool = False
    """Whether the file had a log. If not, the game's changes were made up from its entries."""
    rescored: bool = False
    """Whether the game has other rules than the file gave."""
    paper: tuple[PaperRow, ...] = ()
    guessed_encoding: str | None = None
    notes: tuple[SheetNote, ...] = ()
    """What was left out of this game's rows, or is in doubt."""
    numbers: Numbers | None = None
    """How its sheet's numbers were read. None for a game that came from no sheet."""


@dataclass(frozen=True, slots=True)
class GamesFile:
    """The games of one file. Iterating builds and checks them one at a time, and so can be refused."""

    games: Sequence[Callable[[], Reading]]
    guessed_encoding: str | None = None
    readings: tuple[tuple[Numbers, Why], ...] = ()
    """How a sheet's numbers are read, and why. Empty for any other file."""
    notes: tuple[SheetNote, ...] = ()
    """What was left out of the file, or is in doubt, apart from the notes on each game."""

    @property
    def count(self) -> int:
        return len(self.games)

    def game(self, index: int) -> Reading:
        return self.games[index]()._replace(guessed_encoding=self.guessed_encoding)

    def __iter__(self) -> Iterator[Reading]:
        return map(self.game, range(self.count))


def read_games(
    name: str,
    content: bytes,
    *,
    encoding: str | None = None,
    rules: Callable[[Rules], Rules] = lambda own: own,
    answers: Answers = NO_ANSWERS,
    dated: bool = True,
) -> GamesFile:
    """The games in a game file, a sheet, cells pasted from a spreadsheet, or a text with links in it.

    A sheet that can mean two things raises a `Question`: read it again with the answer in `answers`. A caller
    that needs no dates gives `dated=False`, and gets a note in place of a refusal or a question about one.
    """
    if is_backup(content):
        raise Refusal("is_a_backup")
    check_size(len(content), LARGEST_FILE, "file_too_large")
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise Refusal("old_workbook")
    if content.startswith(_ZIP):
        return _of_sheets(read_sheets(read_tabs(content), rules, answers, dated))
    text, guessed = decode(content, encoding)
    if not text.strip():
        raise Refusal("file_empty")
    if _JSON.match(text) or name.lower().endswith(".json"):
        return GamesFile([lambda: _of_game_file(an_object(parse_json(text)), rules)], guessed)
    try:
        lines = read_csv(text)
    except Refusal:
        if not (links := find_links(text)):
            raise
        return GamesFile([partial(_of_link, link, rules) for link in links])
    return _of_sheets(read_sheets([tab_of(lines)], rules, answers, dated), guessed)


def read_file(
    name: str,
    content: bytes,
    *,
    language: str = "en",
    encoding: str | None = None,
    rules: Callable[[Rules], Rules] = lambda own: own,
    answers: Answers = NO_ANSWERS,
) -> Reading:
    """The one game in a file, as `read_games` reads it. `language` has no effect."""
    file = read_games(name, content, encoding=encoding, rules=rules, answers=answers)
    if file.count > 1:
        raise Refusal("several_games", count=file.count)
    return file.game(0)


def _of_game_file(data: Json, rules: Callable[[Rules], Rules]) -> Reading:
    game, logged = read_game(data, rules), data.get("changes") or []
    return Reading(game, bool(logged), 0 < len(logged) < game.revision)


def _of_link(link: str, rules: Callable[[Rules], Rules]) -> Reading:
    game = read_link(link)
    if rules(game.table.rules) == game.table.rules:
        return Reading(game, bool(game.changes))
    return _of_game_file(write_game(game), rules)


def _of_sheets(found: SheetGames, guessed_encoding: str | None = None) -> GamesFile:
    def reading(build: Callable[[], SheetGame]) -> Reading:
        game, paper, notes, numbers = build()
        return Reading(game, paper=paper, notes=notes, numbers=numbers)

    return GamesFile(
        [partial(reading, each) for each in found.games], guessed_encoding, found.readings, found.notes
    )
