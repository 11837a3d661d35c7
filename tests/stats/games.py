"""Summaries of small games, made through the real log and replay."""

from dataclasses import replace

from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.entries import SaidDeal, Tallies, Totals
from tusen_scorer.scoring.modes import Mode, modes_for
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table
from tusen_scorer.stats.summary import summarise


def summary_of(game):
    """With each player's name as their id."""
    return summarise(replace(game, players=tuple(Player(name, name) for name in game.names)), game.replay())


def game_of(names, entries, started="2026-03-14T19:00:00+01:00", pairs=False, title=""):
    players = tuple(Player(name, name) for name in names.split())
    table = Table(Mode.PAIRS if pairs else modes_for(len(players))[0], Rules())
    return Game(title or new_id(), players, table, Details(title, started=started)).with_entries(entries)


def totals_row(*totals, **more):
    return Totals(totals=tuple(map(Tallies, totals)), **more)


def result(names, *totals, **more):
    """A game that is only its final totals. Four names with two totals are pairs."""
    pairs = len(totals) < len(names.split())
    return game_of(names, [totals_row(*totals, final=True)], pairs=pairs, **more)


def said(time="", bid=100, made=True):
    """Among three: the first player's bid, with 20 for each defender."""
    return SaidDeal(declarer=0, bid=bid, made=made, scores=(None, 20, 20), time=time)


def game_where_anna_fails(times):
    """Each bids 100 four times. The others fail once."""
    deals = [
        SaidDeal(
            declarer=seat,
            bid=100,
            made=turn >= (times if seat == 0 else 1),
            scores=tuple(None if side == seat else 20 for side in range(3)),
        )
        for turn in range(4)
        for seat in range(3)
    ]
    return game_of("Anna Bo Cia", deals)
