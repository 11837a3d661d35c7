"""Seeded example games for the demo and the benchmarks, played out with real cards by simple players."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.corrections import changing
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.cards import MARRIAGE_POINTS, PACK, RANK_POINTS, card_points, marriages_among
from tusen_scorer.scoring.counting import rounded
from tusen_scorer.scoring.entries import Deal, Entry, Redeal, SaidDeal, WriteOff
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import Row, play
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.scoring.table import HIGHEST_PLAIN_BID, Position, Table
from tusen_scorer.text.translator import Translator, later

_REDEAL_CHANCE = 0.015
_HOPELESS = 70
"""A declarer who expects less than this writes off, where the rules allow it."""
_PARTNERS_HELP = 30

Hands = dict[int, list[str]]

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
_ROUNDS = (
    ((Mode.THREE, ("Anna", "Björn", "Celina")), (Mode.THREE, ("Dmytro", "Ewa", "Farid"))),
    ((Mode.THREE, ("Anna", "Dmytro", "Ewa")), (Mode.THREE, ("Björn", "Celina", "Farid"))),
    ((Mode.PAIRS, ("Anna", "Celina", "Björn", "Ewa")),),
)
"""Six friends' evening: two rounds at two tables, and then pairs for the four who stay."""
_MINUTES_A_DEAL = 4
_LONGEST_GAME = 90
_DAYS_A_GAME = 8


def example_entry(dice: Random, table: Table, position: Position, daring: list[int]) -> Entry:
    """The next entry of a game. `daring` is by seat: how far over a hand's worth that player bids."""
    if dice.random() < _REDEAL_CHANCE:
        return Redeal()
    playing = [seat for seat in table.seats if seat != table.sitter(position.dealer)]
    pack, in_pairs = dice.sample(list(PACK), len(PACK)), table.mode is Mode.PAIRS
    size = len(PACK) // len(playing) - (table.mode.has_bids and not in_pairs)
    hands = {seat: pack[place * size : (place + 1) * size] for place, seat in enumerate(playing)}
    talon = pack[size * len(playing) :]
    if not table.mode.has_bids:
        return _played(dice, table, hands, table.left_of(position.dealer))

    def keenness(seat: int) -> float:
        on_barrel = position.standings[table.side_of(seat)].on_barrel
        return _worth(hands[seat]) + daring[seat] + 40 * on_barrel + dice.gauss(0, 10)

    declarer = max(playing, key=keenness)
    if talon:
        _take_talon(hands, declarer, talon)
    worth = _worth(hands[declarer]) + _PARTNERS_HELP * in_pairs
    standing, step = position.standings[table.side_of(declarer)], table.rules.bid_step
    lowest = table.lowest_bid(position)
    if worth < _HOPELESS and table.rules.write_off and not (standing.on_barrel or table.is_golden(position)):
        return WriteOff(declarer=declarer, bid=lowest)
    needed = table.rules.target - standing.total
    most = HIGHEST_PLAIN_BID + sum(MARRIAGE_POINTS[suit] for suit in marriages_among(hands[declarer]))
    wish = needed if standing.on_barrel else min(worth + daring[declarer] + dice.gauss(-28, 8), needed, most)
    bid = max(lowest, -int(-wish // step) * step)
    deal = _played(dice, table, hands, declarer)
    shown = tuple(talon) if table.scores_talon else ()
    return Deal(declarer=declarer, bid=bid, points=deal.points, marriages=deal.marriages, talon=shown)


def as_said(table: Table, row: Row) -> Entry:
    """A counted deal as the table would say it: the others' rounded scores, and whether the bid was made.

    Any other entry is given as it is.
    """
    deal = row.entry
    if not isinstance(deal, Deal) or deal.declarer is None:
        return deal
    others = {side: hand for side, hand in row.hands.items() if side != table.side_of(deal.declarer)}
    scores = tuple(
        rounded(others[side].points, table.rules) if side in others else None for side in table.sides
    )
    return SaidDeal(declarer=deal.declarer, bid=deal.bid, scores=scores, made=row.made, time=deal.time)


def _points(card: str) -> int:
    return RANK_POINTS[PACK[card][0]]


def _suit(card: str) -> str:
    return PACK[card][1]


def _worth(hand: list[str]) -> int:
    """About how many points a hand will take, marriages included."""
    aces = {_suit(card) for card in hand if PACK[card][0] == "A"}
    backed = sum(PACK[card][0] == "10" and _suit(card) in aces for card in hand)
    marriages = [MARRIAGE_POINTS[suit] for suit in marriages_among(hand)]
    return 22 + 17 * len(aces) + 13 * backed + max(marriages, default=0) + sum(marriages[1:]) // 3


def _take_talon(hands: Hands, declarer: int, talon: list[str]) -> None:
    hand = hands[declarer] + talon
    married = marriages_among(hand)
    hand.sort(key=lambda card: _points(card) + 6 * (_suit(card) in married), reverse=True)
    for seat in hands:
        if seat != declarer:
            hands[seat].append(hand.pop())
    hands[declarer] = hand


def _played(dice: Random, table: Table, hands: Hands, first: int) -> Deal:
    """Play the tricks, with `first` on lead. That side's card points are left to be derived."""
    taken: Hands = {table.side_of(seat): [] for seat in hands}
    marriages: dict[str, int] = {}
    leader, trump = first, ""
    while hands[leader]:
        hand = hands[leader]
        married = marriages_among(hand)
        if married and (taken[table.side_of(leader)] or max(map(_points, hand)) < RANK_POINTS["A"]):
            trump = married[0]
            marriages[trump] = table.side_of(leader)
            led = next(card for card in hand if PACK[card] == ("Q", trump))
        else:
            led = max(hand, key=lambda card: _points(card) + dice.random())
        trick = {leader: led}
        for seat in sorted(hands.keys() - {leader}, key=lambda one: (one - leader) % table.mode.seats):
            trick[seat] = _answer(hands[seat], list(trick.values()), trump)
        for seat, card in trick.items():
            hands[seat].remove(card)
        leader = max(trick, key=lambda seat: _strength(trick[seat], led, trump))
        taken[table.side_of(leader)] += trick.values()
    return Deal(
        points=tuple(
            card_points(taken[side]) if side in taken and side != table.side_of(first) else None
            for side in table.sides
        ),
        marriages=tuple((suit, marriages[suit]) for suit in MARRIAGE_POINTS if suit in marriages),
    )


def _strength(card: str, led: str, trump: str) -> tuple[bool, bool, int]:
    return _suit(card) == trump, _suit(card) == _suit(led), _points(card)


def _answer(hand: list[str], trick: list[str], trump: str) -> str:
    """Follow suit or trump; take the trick as cheaply as can be, or else give the least away."""
    led = trick[0]
    suits = ([card for card in hand if _suit(card) == suit] for suit in (_suit(led), trump))
    allowed = next(filter(None, suits), hand)
    best = max(_strength(card, led, trump) for card in trick)
    return min([card for card in allowed if _strength(card, led, trump) > best] or allowed, key=_points)


def example_game(dice: Random, mode: Mode, started: datetime, most_entries: int = _LONGEST_GAME) -> Game:
    """A game played to its win, or to `most_entries`. Its players have no ids until it is stored."""
    by_lot = sorted(zip(_DARING, _HOW_OFTEN, strict=True), key=lambda lot: dice.expovariate(lot[1]))
    names = [name for name, _ in by_lot[: mode.seats]]
    table = Table(mode, PRESETS[dice.choice(_PRESETS)], dice.randrange(mode.seats))
    return played_game(dice, table, names, started, most_entries)


def played_game(
    dice: Random, table: Table, names: Sequence[str], started: datetime, most_entries: int = _LONGEST_GAME
) -> Game:
    position, daring = table.opening(), [_DARING.get(name, 0) for name in names]
    entries: list[Entry] = []
    while len(entries) < most_entries and not position.winners:
        time = _iso(started + timedelta(minutes=_MINUTES_A_DEAL * position.number))
        entries.append(replace(example_entry(dice, table, position, daring), time=time))
        position = play(table, position, entries[-1]).after
    players = tuple(Player("", name) for name in names)
    return Game(new_id(), players, table, Details(started=_iso(started))).with_entries(entries)


def example_games(count: int, now: datetime, seed: int = 0, days: int = 360) -> Iterator[Game]:
    """Counted games with no pairs, on the evenings of so many `days` before `now`, the oldest first."""
    dice = Random(seed)
    for index in range(count):
        day = now - timedelta(days=2 + int((count - 1 - index + dice.random() * 0.8) * days / count))
        evening = day.replace(hour=dice.randrange(17, 21), minute=dice.randrange(60))
        yield example_game(dice, _MODES[(count - 1 - index) % len(_MODES)], evening)


def example_seasons(t: Translator, now: datetime, seed: int = 0) -> list[Game]:
    """The demo's games: counted ones since last year began, and then an evening at two tables, as said.

    Among them are titles, a correction, a game set aside and one still running.
    """
    dice, last_evening = Random(seed), (now - timedelta(days=2)).replace(hour=16, minute=0)
    days = max((last_evening - datetime(now.year - 1, 1, 4)).days, 360)
    games = list(example_games(days // _DAYS_A_GAME, last_evening, seed, days))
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
    for tables in _ROUNDS:
        games = [played_game(dice, Table(mode, PRESETS["swedish"]), names, started) for mode, names in tables]
        for game in games:
            said = [as_said(game.table, row) for row in game.replay().rows]
            yield Game(game.id, game.players, game.table, game.details).with_entries(said)
        started += timedelta(minutes=_MINUTES_A_DEAL * (max(len(game.entries) for game in games) + 3))


def _iso(time: datetime) -> str:
    return time.astimezone().isoformat(timespec="seconds")


def _described(game: Game, title: str = "", note: str = "", set_aside: bool = False) -> Game:
    return replace(game, details=Details(title, note, game.details.started, set_aside))


def _with_a_forgotten_marriage(game: Game, reason: str) -> Game:
    """The same game, as if its first marriage had been left out and put right afterwards."""
    entries = list(game.entries)
    index, right = next(
        (at, entry) for at, entry in enumerate(entries) if isinstance(entry, Deal) and entry.marriages
    )
    entries[index] = replace(right, marriages=())
    slipped = game.opened().with_entries(entries)
    return slipped.changed([replace(changing(slipped, index, right), reason=reason, time=entries[-1].time)])
