"""Seeded example games: a year at one table, or any number for a benchmark."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.corrections import changing
from tusen_scorer.records.change import Details
from tusen_scorer.records.game import Game
from tusen_scorer.records.player import Player
from tusen_scorer.records.stamps import new_id
from tusen_scorer.scoring.entries import Deal, Entry
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import play
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.translator import Translator, later

from .example_deals import as_said, example_entry

_DARING = {"Anna": -6, "Björn": 10, "Celina": 0, "Dmytro": 4, "Ewa": -2, "Farid": 16}
_HOW_OFTEN = (6, 6, 6, 4, 3, 2)
_MODES = (*[Mode.THREE] * 4, Mode.FOUR, Mode.THREE, Mode.AUCTION, Mode.THREE, Mode.FOUR, Mode.DRAW)
_PRESETS = (*["swedish"] * 8, "classic", "polish", "russian")
_TITLES = (
    later("The night at the cabin"),
    later("On the night train"),
    later("Loser does the dishes"),
    later("The power cut"),
    later("Birthday game"),
    later("A rainy afternoon"),
)
_EVENING = (
    (Mode.THREE, ("Anna", "Björn", "Celina")),
    (Mode.THREE, ("Dmytro", "Ewa", "Anna")),
    (Mode.PAIRS, ("Björn", "Celina", "Dmytro", "Ewa")),
    (Mode.PAIRS, ("Anna", "Celina", "Björn", "Ewa")),
)
"""Five friends' games in one sitting, where those who sat out come in."""
_MINUTES_A_DEAL = 4
_LONGEST_GAME = 90
_GAMES_A_YEAR = 48


def example_game(dice: Random, mode: Mode, started: datetime, most_entries: int = _LONGEST_GAME) -> Game:
    """A game played to its win, or to `most_entries`. Its players have no ids until it is stored."""
    by_lot = sorted(zip(_DARING, _HOW_OFTEN, strict=True), key=lambda each: dice.expovariate(each[1]))
    names = [name for name, _ in by_lot[: mode.seats]]
    table = Table(mode, PRESETS[dice.choice(_PRESETS)], dice.randrange(mode.seats))
    return _played(dice, table, names, started, most_entries)


def _played(
    dice: Random, table: Table, names: Sequence[str], started: datetime, most_entries: int = _LONGEST_GAME
) -> Game:
    position, daring = table.opening(), [_DARING[name] for name in names]
    entries: list[Entry] = []
    while len(entries) < most_entries and not position.winners:
        time = _iso(started + timedelta(minutes=_MINUTES_A_DEAL * position.number))
        entries.append(replace(example_entry(dice, table, position, daring), time=time))
        position = play(table, position, entries[-1]).after
    players = tuple(Player("", name) for name in names)
    return Game(new_id(), players, table, Details(started=_iso(started))).with_entries(entries)


def example_games(count: int, now: datetime, seed: int = 0) -> Iterator[Game]:
    """Counted games with no pairs, on the evenings of the year before `now`, the oldest first."""
    dice = Random(seed)
    for index in range(count):
        day = now - timedelta(days=2 + int((count - 1 - index + dice.random() * 0.8) * 360 / count))
        evening = day.replace(hour=dice.randrange(17, 21), minute=dice.randrange(60))
        yield example_game(dice, _MODES[(count - 1 - index) % len(_MODES)], evening)


def example_year(t: Translator, now: datetime, seed: int = 0) -> list[Game]:
    """The demo's games: a year of counted ones, and then a long evening with pairs and deals as said.

    Among them are titles, a correction, a game set aside and one still running.
    """
    dice, last_evening = Random(seed), (now - timedelta(days=2)).replace(hour=16, minute=0)
    games = list(example_games(_GAMES_A_YEAR, last_evening, seed))
    for index, title in zip(range(-1, -len(games), -7), _TITLES, strict=False):
        games[index] = _described(games[index], title=t(title))
    games[-1] = _with_a_forgotten_marriage(games[-1], t("The marriage was not written down."))
    games += _evening(dice, last_evening)
    unfinished = example_game(dice, Mode.FOUR, now - timedelta(days=41), 9)
    games.append(_described(unfinished, note=t("Stopped to catch the last bus."), set_aside=True))
    return [*games, example_game(dice, Mode.THREE, now - timedelta(hours=1), 12)]


async def store_games(access: ArchiveAccess, games: Iterable[Game]) -> None:
    async with access.writing() as archive:
        for game in games:
            archive.games.write(replace(game, players=archive.roster.enrol(game.names)))


def _evening(dice: Random, started: datetime) -> Iterator[Game]:
    for mode, names in _EVENING:
        game = _played(dice, Table(mode, PRESETS["swedish"]), names, started)
        yield game.opened().with_entries([as_said(game.table, row) for row in game.replay().rows])
        started += timedelta(minutes=_MINUTES_A_DEAL * (len(game.entries) + 3))


def _iso(time: datetime) -> str:
    return time.astimezone().isoformat(timespec="seconds")


def _described(game: Game, title: str = "", note: str = "", set_aside: bool = False) -> Game:
    return replace(game, details=Details(title, note, game.details.started, set_aside))


def _with_a_forgotten_marriage(game: Game, reason: str) -> Game:
    """The same game, as if its first marriage had been left out and put right afterwards."""
    entries = list(game.entries)
    index, right = next(
        (at, each) for at, each in enumerate(entries) if isinstance(each, Deal) and each.marriages
    )
    entries[index] = replace(right, marriages=())
    slipped = game.opened().with_entries(entries)
    return slipped.changed([replace(changing(slipped, index, right), reason=reason, time=entries[-1].time)])
