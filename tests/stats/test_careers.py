"""The statistics, against figures counted here from the entries and the totals."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby, permutations
from statistics import mean

import pytest

from tests.examples import NAMES, evening, random_game
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.entries import Deal, WriteOff
from tusen_scorer.stats.careers import standings
from tusen_scorer.stats.summary import summarise

MARRIAGES = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40, "aces": 200}


def summary_of(game):
    return summarise(replace(game, players=tuple(Player(name, name) for name in game.names)), game.replay())


def careers_of(oldest_first):
    return {
        each.player.name: each for each in standings([summary_of(game) for game in reversed(oldest_first)])
    }


@pytest.fixture(scope="module")
def games():
    names = [*NAMES, "Ewa"] * 2
    return [
        random_game(seed, 60 if seed % 4 else 5, names=names[seed % 5 :], stop_at_win=seed % 2)
        for seed in range(80)
    ]


def counted_deals(games):
    """Lists of what each player did, with no use of the engine but for who dealt and where the game ended."""
    done = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        for entry, row in zip(game.entries, game.replay().rows, strict=True):
            if row.before.winners:
                break
            if isinstance(entry, WriteOff):
                done[game.names[entry.declarer]]["write_offs"].append(entry.bid)
            for seat, name in enumerate(game.names):
                if not isinstance(entry, Deal) or (len(game.names) == 4 and seat == row.dealer):
                    continue
                cards = entry.points[seat]
                married = [MARRIAGES[suit] for suit, owner in entry.marriages if owner == seat]
                count = (120 - sum(filter(None, entry.points)) if cards is None else cards) + sum(married)
                done[name]["marriages"] += married
                done[name]["counts"].append(count)
                if seat != entry.declarer:
                    done[name]["defended"].append((count, number))
                    continue
                rules = game.table.rules
                step, lift = {"five": (5, 2), "ten": (10, 5), "ten_down": (10, 4), "none": (1, 0)}[
                    rules.rounding
                ]
                best = max(count, (count + lift) // step * step) if rules.round_declarer else count
                done[name]["bids"].append(
                    (entry.bid, best >= entry.bid if entry.made is None else entry.made, number)
                )
    return done


def test_figures_about_deals(games):
    careers, done = careers_of(games), counted_deals(games)
    assert len(careers) == 5
    for name, career in careers.items():
        own, bids = done[name], done[name]["bids"]
        assert career.games == sum(name in game.names for game in games)
        assert career.bidding_games == sum(name in game.names and game.table.mode != "draw" for game in games)
        assert (career.bids, career.bids_made) == (len(bids), sum(made for _, made, _ in bids))
        assert career.mean_bid == pytest.approx(mean(bid for bid, _, _ in bids))
        assert career.best_bid == max(bid for bid, made, _ in bids if made)
        assert (career.marriages, career.write_offs) == (len(own["marriages"]), len(own["write_offs"]))
        assert career.zeros == own["counts"].count(0)
        assert career.points_as_defender == pytest.approx(mean(count for count, _ in own["defended"]))
        assert career.defending_games == len({number for _, number in own["defended"]})
        assert sum(size.bids for size in career.bid_sizes) == len(bids)
        for size in career.bid_sizes:
            within = [each for each in bids if size.lowest <= each[0] <= (size.highest or 1000)]
            assert size[2:] == (
                len(within),
                sum(each[1] for each in within),
                len({each[2] for each in within}),
            )


def test_wins_streaks_and_head_to_head(games):
    results, met = defaultdict(list), defaultdict(Counter)
    finished = [(game.names, game.replay().position) for game in games if game.replay().position.winners]
    assert 20 < len(finished) < len(games)
    for names, end in finished:
        scores = {name: end.totals[seat] + 10**6 * (seat in end.winners) for seat, name in enumerate(names)}
        won = {names[seat] for seat in end.winners}
        for name in names:
            results[name].append(name in won)
        for one, other in permutations(names, 2):
            met[one, other].update(games=1, wins=int(one in won), ahead=int(scores[one] > scores[other]))
    for name, career in careers_of(games).items():
        runs = [(won, len(list(run))) for won, run in groupby(results[name])]
        assert (career.wins, career.losses) == (results[name].count(True), results[name].count(False))
        assert career.longest_wins == max(length for won, length in runs if won)
        assert career.longest_losses == max(length for won, length in runs if not won)
        assert career.streak == (runs[-1][1] if runs[-1][0] else -runs[-1][1])
        assert set(career.head_to_head) == {other for one, other in met if one == name}
        for other, seen in career.head_to_head.items():
            own, theirs = met[name, other], met[other, name]
            assert (seen.games, seen.wins, seen.ahead) == (own["games"], own["wins"], own["ahead"])
            assert (seen.other_wins, seen.behind) == (theirs["wins"], theirs["ahead"])


def test_the_barrel_and_the_fines_of_the_evening():
    figures = {
        name: (each.barrels, each.barrels_won, each.falls, each.fines)
        for name, each in careers_of([evening()]).items()
    }
    assert figures == {"Celina": (1, 1, 0, 0), "Björn": (1, 0, 1, 0), "Anna": (0, 0, 0, 2)}


def test_the_rating_follows_the_documented_method():
    once, twice = careers_of([evening()]), careers_of([evening()] * 2)
    assert [(name, each.rating) for name, each in once.items()] == [
        ("Celina", 1016),
        ("Björn", 1000),
        ("Anna", 984),
    ]
    expected = 1 / (1 + 10 ** (-16 / 400)) + 1 / (1 + 10 ** (-32 / 400))
    assert twice["Celina"].ratings == pytest.approx([1000, 1016, 1016 + 16 * (2 - expected)])


def test_what_one_gains_in_rating_the_others_lose(games):
    ratings = [each.ratings[-1] for each in careers_of(games).values()]
    assert ratings == sorted(ratings, reverse=True)
    assert mean(ratings) == pytest.approx(1000)


def test_an_unfinished_game_is_no_win_or_loss_and_rates_nobody():
    careers = careers_of([evening(), random_game(1, 0, names=["Anna", "Ada", "Bo", "Cy"])])
    assert (careers["Anna"].games, careers["Anna"].losses, careers["Anna"].rating) == (2, 1, 984)
    assert list(careers)[:4] == ["Celina", "Björn", "Anna", "Ada"]
    ada = careers["Ada"]
    assert (ada.losses, ada.streak, ada.head_to_head) == (0, 0, {})
    assert {ada.rating, ada.mean_bid, ada.best_bid, ada.points_as_defender} == {None}
