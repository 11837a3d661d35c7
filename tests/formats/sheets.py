"""Reading sheets in tests."""

from pathlib import Path

from tests.files import as_bytes, refusal_of
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.sheet_layout import (
    Choices,
    DateOrder,
    Ending,
    HiddenRows,
    Numbers,
    Parting,
    Shape,
    WhichTotals,
    Zeros,
)
from tusen_scorer.scoring.modes import Mode

SHEETS = Path(__file__).parent.parent / "sheets"
_FLAGS = {
    "players": tuple,
    "numbers": Numbers,
    "dates": DateOrder,
    "games": Parting,
    "mode": Mode,
    "totals": WhichTotals,
    "shape": Shape,
    "zeros": Zeros,
    "hidden": HiddenRows,
    "ending": Ending,
}


def opened(content, **options):
    """The file as read. An option with a flag's name is a choice, and any other goes to `read_games`."""
    flags = {name: kind(value) for name, kind in _FLAGS.items() if (value := options.pop(name, None))}
    content = content.read_bytes() if isinstance(content, Path) else as_bytes(content)
    return read_games("sheet", content, **{"choices": Choices(**flags)} | options)


def asked(content, **options):
    question = opened(content, **options).sheet.question
    assert question, "Nothing was asked"
    return question


def answers_to(question):
    """The answers that give games."""
    return [option.answer for option in question.options if not option.refusal]


def games_in(content, **options):
    return [reading.game for reading in opened(content, **options)]


def totals_in(content, **options):
    return [game.replay().position.totals for game in games_in(content, **options)]


def winners_in(content, **options):
    games = games_in(content, **options)
    return [[game.names.sides[side] for side in game.replay().position.winners] for game in games]


def days_in(content, **options):
    return [game.details.started[:10] for game in games_in(content, **options)]


def notes_in(content, **options):
    file = opened(content, **options)
    notes = (*file.sheet.notes, *(note for game in file for note in game.notes))
    return [(note.kind, note.row) for note in notes]


def refused(content, **options):
    return refusal_of(games_in, content, **options)


def fault_in(content, **options):
    refusal = refused(content, **options)
    return refusal.code, refusal.place.get("row"), refusal.place.get("column")
