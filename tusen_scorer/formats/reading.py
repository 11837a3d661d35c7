"""A game file, a sheet or a link, told apart by its content and read from its bytes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import PaperRow
from tusen_scorer.game.sheet_layout import NO_CHOICES, Choices, Numbers, SheetNote, SheetReport
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .backup import is_backup
from .decoding import decode
from .fields import Json, an_object
from .game_file import read_game, write_game
from .json_text import parse_json
from .limits import LARGEST_FILE, check_size
from .link import find_links, read_link
from .sheets.grid import read_csv
from .sheets.propose import Proposal
from .sheets.questions import report_of, settled
from .sheets.read import SheetGame
from .sheets.workbook import read_tabs

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
_TINYDB = re.compile(r'\s*\{\s*"\w+"\s*:\s*\{\s*"\d+"\s*:\s*\{')
"""How a file in the data folder begins: with a table of numbered documents."""


class Reading(NamedTuple):
    """One game of a file."""

    game: Game
    logged: bool = False
    """Whether the file had a log. If not, the game's changes were made up from its entries."""
    rescored: bool = False
    """Whether the game has other rules than the file gave."""
    paper: tuple[PaperRow, ...] = ()
    notes: tuple[SheetNote, ...] = ()
    """What was left out of this game's rows, or is in doubt."""
    numbers: Numbers | None = None
    """How its sheet's numbers were read. None for a game that came from no sheet."""


@dataclass(frozen=True, slots=True)
class GamesFile:
    """The games of one file. Iterating builds and checks them one at a time, and so can be refused.

    `sheet` says how a sheet was read. While it has a question, asking for a game is refused.
    """

    games: Sequence[Callable[[], Reading]]
    sheet: SheetReport | None = None

    @property
    def count(self) -> int:
        return len(self.games)

    def game(self, index: int) -> Reading:
        self._check_answered()
        return self.games[index]()

    def only_game(self) -> Reading:
        """The game of a file that must have just one."""
        if self.count > 1:
            raise Refusal("several_games", count=self.count)
        return self.game(0)

    def __iter__(self) -> Iterator[Reading]:
        self._check_answered()
        return map(self.game, range(self.count))

    def _check_answered(self) -> None:
        if self.sheet and self.sheet.question:
            raise self.sheet.question.refusal()


def read_games(
    name: str,
    content: bytes,
    *,
    encoding: str | None = None,
    rules: Callable[[Rules], Rules] = lambda own: own,
    choices: Choices = NO_CHOICES,
    to_store: bool = True,
) -> GamesFile:
    """The games in a game file, a sheet, cells pasted from a spreadsheet, or a text with links in it.

    A sheet that can be read in two ways has a question in `sheet`: read it again with the answer in
    `choices`. A caller who only scores the games gives `to_store=False`, and is asked nothing about their
    dates, their ends or the sheet's own totals.
    """
    file, fault = _read(
        name, content, replace(choices, encoding=choices.encoding or encoding), rules, to_store
    )
    if fault:
        raise fault
    return file


def sheet_of(name: str, content: bytes, choices: Choices) -> SheetReport | None:
    """How far a refused sheet could be read, so that its layout can be shown and mended."""
    try:
        return _read(name, content, choices, lambda own: own, to_store=True)[0].sheet
    except Refusal as refusal:
        return SheetReport() if refusal.code == "wrong_encoding" else None


def _read(
    name: str, content: bytes, choices: Choices, rules: Callable[[Rules], Rules], to_store: bool
) -> tuple[GamesFile, Refusal | None]:
    """The file, and the fault in its sheets if they have one. Any other fault is raised."""
    if is_backup(content):
        raise Refusal("is_a_backup")
    check_size(len(content), LARGEST_FILE, "file_too_large")
    if content.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise Refusal("old_workbook")
    text, guessed = ("", None) if content.startswith(_ZIP) else decode(content, choices.encoding)
    if content.startswith(_ZIP):
        tabs = read_tabs(content)
    elif not text.strip():
        raise Refusal("file_empty")
    elif _TINYDB.match(text):
        raise Refusal("is_archive_file")
    elif _JSON.match(text) or name.lower().endswith(".json"):
        games = [lambda: _of_game_file(an_object(parse_json(text)), rules)]
        return GamesFile(games, SheetReport(code_page=guessed) if guessed else None), None
    else:
        try:
            tabs = [read_csv(text)]
        except Refusal:
            if not find_links(text):
                raise
            tabs = []
    proposal, question = settled(lambda chosen: Proposal(tabs, chosen, rules, to_store), choices)
    if not proposal.drafts and (links := find_links(text)):
        return GamesFile([partial(_of_link, link, rules) for link in links]), None
    read = [] if question else [partial(_of_sheet, game) for game in proposal.games]
    return GamesFile(read, report_of(proposal, question, guessed)), None if question else proposal.fault


def _of_sheet(read: Callable[[], SheetGame]) -> Reading:
    found = read()
    return Reading(found.game, paper=found.paper, notes=found.notes, numbers=found.numbers)


def _of_game_file(data: Json, rules: Callable[[Rules], Rules]) -> Reading:
    game, logged = read_game(data, rules), data.get("changes") or []
    return Reading(game, bool(logged), 0 < len(logged) < game.revision)


def _of_link(link: str, rules: Callable[[Rules], Rules]) -> Reading:
    game = read_link(link)
    if rules(game.table.rules) == game.table.rules:
        return Reading(game, bool(game.changes))
    return _of_game_file(write_game(game), rules)
