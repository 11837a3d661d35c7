"""What holds for random games under random rules, in every mode. A failure names its seed."""

import random
from dataclasses import replace

import pytest

from tests.examples import LONG, random_game
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.entries import Adjustment, Deal, WriteOff
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.needs import bids, needs_of
from tusen_scorer.scoring.origins import origins_of
from tusen_scorer.scoring.reasons import Rule
from tusen_scorer.scoring.replay import play, replay
from tusen_scorer.scoring.rules import OPTIONS

SEEDS = range(2000 if LONG else 120)


@pytest.fixture(scope="module")
def games():
    return [(seed, game, game.replay()) for seed in SEEDS for game in [random_game(seed, entries=30)]]


def test_the_games_are_allowed_and_reach_every_mode_and_rule(games):
    for _, game, _ in games:
        check_entries(game.table, game.entries)
    assert {game.table.mode for _, game, _ in games} == set(Mode)
    rows = [row for _, _, played in games for row in played.rows]
    assert {reason.rule for row in rows for reasons in row.reasons for reason in reasons} == set(Rule)


def test_reasons_add_up_to_each_change_and_origins_to_the_total(games):
    for seed, game, played in games:
        for seat in game.table.seats:
            for row in played.rows:
                assert sum(reason.points for reason in row.reasons[seat]) == row.change(seat), seed
            assert sum(each.points for each in origins_of(played, seat)) == played.position.totals[seat], seed


def test_nobody_is_past_the_barrel_or_the_target_without_winning(games):
    for seed, game, played in games:
        rules = game.table.rules
        for position in (row.after for row in played.rows):
            assert bool(position.winners) == (max(position.totals) >= rules.target), seed
            for each in position.standings:
                barrel = game.table.endgame == "barrel" and rules.threshold <= each.total < rules.target
                assert each.on_barrel == barrel and (not barrel or each.total == rules.threshold), seed


def turned(by_seat):
    return (*by_seat[-1:], *by_seat[:-1])


def moved_left(entry, table):
    def seat(old):
        return None if old is None else table.left_of(old)

    entry = replace(entry, dealer=seat(entry.dealer))
    if isinstance(entry, Adjustment):
        return replace(entry, player=seat(entry.player))
    if isinstance(entry, Deal):
        marriages = tuple((suit, seat(owner)) for suit, owner in entry.marriages)
        entry = replace(entry, points=turned(entry.points), marriages=marriages)
    return replace(entry, declarer=seat(entry.declarer)) if isinstance(entry, Deal | WriteOff) else entry


def test_rotating_the_seats_changes_nothing(games):
    for seed, game, played in games:
        table = game.table
        rotated = replay(
            replace(table, first_dealer=table.left_of(table.first_dealer), start=turned(table.start)),
            [moved_left(entry, table) for entry in game.entries],
        )
        for row, other in zip(played.rows, rotated.rows, strict=True):
            assert (other.reasons, other.after.standings) == (
                turned(row.reasons),
                turned(row.after.standings),
            ), seed
            assert set(other.after.winners) == set(map(table.left_of, row.after.winners)), seed
            assert sorted(flag.doubt for flag in other.flags) == sorted(flag.doubt for flag in row.flags), (
                seed
            )


def test_an_incremental_replay_equals_a_fresh_one_and_reuses_what_it_can(games):
    for seed, game, played in games:
        entries, at = [replace(entry) for entry in game.entries], random.Random(seed).randrange(30)
        changed = [*entries[:at], Adjustment(player=0, points=35), *entries[at + 1 :]]
        for edited in (entries[:at], entries[:at] + entries[at + 1 :], changed, entries + entries[-1:]):
            again = replay(game.table, edited, played)
            assert again == replay(game.table, edited), seed
            assert all(row is old for row, old in zip(again.rows[:at], played.rows, strict=False)), seed
        other = replace(game.table, rules=game.table.rules.changed({"rounding": "none", "endgame": "none"}))
        assert replay(other, entries, played) == replay(other, entries), seed


def test_an_option_that_does_not_apply_changes_no_total(games):
    for seed, game, played in games:
        table, dice = game.table, random.Random(seed)
        idle = {
            n: dice.choice(each.values)
            for n, each in OPTIONS.items()
            if not each.applies(table.rules, table.mode)
        }
        other = replay(replace(table, rules=table.rules.changed(idle)), game.entries)
        assert [row.after.totals for row in other.rows] == [row.after.totals for row in played.rows], seed


def made_exactly(table, position, seat, bid):
    """The position after a deal that could be played, with marriages enough for a count of `bid`."""
    marriages, cards = [], bid
    for suit, worth in [("aces", 200), ("hearts", 100), ("diamonds", 80), ("clubs", 60), ("spades", 40)]:
        if cards > 120 and cards >= worth and (suit != "aces" or table.rules.ace_marriage):
            marriages.append((suit, seat))
            cards -= worth
    dealer = (seat - 1) % table.mode.seats
    blank = (table.left_of(seat), table.sitter(dealer))
    points = tuple(cards if each == seat else None if each in blank else 0 for each in table.seats)
    entry = Deal(declarer=seat, bid=bid, points=points, marriages=tuple(marriages), dealer=dealer)
    check_entries(table, [entry])
    return play(table, position, entry).after


def test_the_bids_named_are_enough_and_the_next_lower_are_not(games):
    named = 0
    for seed, game, played in games:
        table = game.table
        for position in (row.before for row in played.rows[::5] if row.counted and table.mode.has_bids):
            offered = bids(table, position)
            for seat in table.seats:
                needs = needs_of(table, position, seat)
                questions = [(needs.winning_bid, False)]
                if table.endgame == "barrel" and not position.standings[seat].on_barrel:
                    questions.append((needs.barrel_bid, True))
                for bid, barrel in questions:
                    named += bid is not None
                    short = bid - offered.step if bid else offered[-1]
                    for tried in (each for each in (bid, short) if each in offered):
                        after = made_exactly(table, position, seat, tried)
                        enough = seat in after.winners or (barrel and after.standings[seat].on_barrel)
                        assert enough == (tried == bid), (seed, position.number, seat, tried)
    assert named > len(SEEDS)
