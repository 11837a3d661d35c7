"""Reading sheets in tests."""

from pathlib import Path

from tests.files import as_bytes, refusal_of
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.sheet_questions import Answers, DateOrder, Numbers, Parting

SHEETS = Path(__file__).parent.parent / "sheets"


def opened(content, numbers=None, dates=None, games=None, **options):
    answers = Answers(numbers and Numbers(numbers), dates and DateOrder(dates), games and Parting(games))
    content = content.read_bytes() if isinstance(content, Path) else as_bytes(content)
    return read_games("sheet", content, answers=answers, **options)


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
    return [(note.kind, note.row) for note in (*file.notes, *(each for game in file for each in game.notes))]


def refused(content, **options):
    return refusal_of(games_in, content, **options)


def fault_in(content, **options):
    refusal = refused(content, **options)
    return refusal.code, refusal.place.get("row"), refusal.place.get("column")
