"""For each house rule, one game that comes out differently under each of its values."""

from itertools import permutations

import pytest

from tests.scoring.shorthand import (
    A_FAILS_100,
    A_MAKES_100,
    A_MAKES_120,
    A_TAKES_NOTHING,
    B_MAKES_100,
    REST,
    A,
    B,
    C,
    deal,
    last,
    table,
    totals,
    write_off,
)
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import OPTIONS, PRESETS, Option, Rules, _option, preset_named
from tusen_scorer.scoring.table import Start

OWNERS = ((110, "H"), (20, "D"), (110, "C"))
"""In the case of `marriage_order`, each player's total without the marriage, and its suit."""

# option: (entries, the rest of the set-up, {value: the totals, or the refusal's code})
CASES = {
    "bid_step": ([deal(A, 105, REST, 5, 5)], {}, {5: (105, 5, 5), 10: "bid_off_step"}),
    "rounding": (
        [deal(A, 100, REST, 45, 46)],
        {},
        {"five": (-100, 45, 45), "ten": (-100, 50, 50), "ten_down": (-100, 40, 50), "none": (-100, 45, 46)},
    ),
    "round_declarer": ([deal(A, 120, REST, 2, 0)], {}, {False: (-120, 0, 0), True: (120, 0, 0)}),
    "made_scores": (
        [deal(A, 100, REST, 20, 22, hearts=A)],
        {},
        {"bid": (100, 20, 20), "points": (180, 20, 20)},
    ),
    "target": ([A_MAKES_120], {"start": [880]}, {1000: (1000, 20, 20), 1001: (880, 20, 20)}),
    "endgame": (
        [A_MAKES_100, B_MAKES_100],
        {"start": [800, 0, 875]},
        {"barrel": (880, 110, 880), "lock": (900, 110, 885), "cap": (900, 110, 880), "none": (910, 110, 895)},
    ),
    "threshold": (
        [deal(A, 200, REST, 5, 5, hearts=A)],
        {"start": [795]},
        {n: (n, 5, 5) for n in (800, 880, 990)},
    ),
    "jump_wins": (
        [deal(A, 200, REST, 5, 5, hearts=A)],
        {"start": [800]},
        {False: (880, 5, 5), True: (1000, 5, 5)},
    ),
    "barrel_deals": (
        [B_MAKES_100] * 4,
        {"start": [880]},
        {0: (880, 400, 40), 1: (790, 400, 40), 3: (770, 400, 40), 4: (760, 400, 40)},
    ),
    "barrel_failed_bid": (
        [A_FAILS_100],
        {"start": [880]},
        {"uses_try": (880, 30, 30), "loses_bid": (780, 30, 30)},
    ),
    "barrel_shared": ([A_MAKES_100], {"start": [800, 880]}, {True: (880, 880, 10), False: (880, 760, 10)}),
    "third_fall_resets": (
        [B_MAKES_100],
        {"start": [Start(880, tries=2, falls=2)]},
        {False: (760, 100, 10), True: (0, 100, 10)},
    ),
    "zeros": (
        [A_TAKES_NOTHING] * 4 + [B_MAKES_100] + [A_TAKES_NOTHING] * 2,
        {},
        {"off": (10, 700, 70), "total": (-230, 700, 70), "in_a_row": (-110, 700, 70)},
    ),
    "declarer_zeros": (
        [deal(A, 100, REST, 60, 60)],
        {"start": [Start(zeros=2)]},
        {True: (-220, 60, 60), False: (-100, 60, 60)},
    ),
    "write_off": ([write_off(A)], {}, {True: (0, 60, 60), False: "no_write_offs"}),
    "write_off_cost": ([write_off(A, 110)], {}, {"nothing": (0, 60, 60), "bid": (-110, 60, 60)}),
    "write_off_fine": ([write_off(A)] * 6, {}, {True: (-240, 360, 360), False: (0, 360, 360)}),
    "write_off_pay": (
        [write_off(A, 105, dealer=3), write_off(A, 140, dealer=3)],
        {"mode": "four"},
        {
            "sixty": (0, 120, 120, 0),
            "half_bid": (0, 125, 125, 0),
            "half_bid_or_sixty": (0, 130, 130, 0),
            "bomb": (0, 40, 40, 40),
        },
    ),
    "sitter": (
        [deal(A, 100, REST, 10, 10, None, talon=("KC", "QC", "AH"))],
        {"mode": "four"},
        {
            "nothing": (100, 10, 10, 0),
            "cards": (100, 10, 10, 20),
            "marriage": (100, 10, 10, 60),
            "cards_and_marriage": (100, 10, 10, 80),
            "aces_and_marriage": (100, 10, 10, 110),
        },
    ),
    "dump_truck": (
        [A_MAKES_100],
        {"start": [455, -565]},
        {"off": (555, -555, 10), "plus": (0, -555, 10), "both": (0, 0, 10)},
    ),
    "dark_bid": ([deal(A, 100, REST, 30, 30, dark=True)], {}, {False: "no_dark_bids", True: (-200, 30, 30)}),
    "golden_round": ([A_MAKES_120] * 4, {}, {False: (480, 80, 80), True: (840, 140, 140)}),
    "ace_marriage": (
        [deal(A, 100, REST, 60, 10, aces=B)],
        {},
        {False: "no_ace_marriage", True: (-100, 260, 10)},
    ),
    "marriage_order": (
        [deal(C, 100, 10, 10, REST, hearts=A, diamonds=B), deal(A, 100, REST, 10, 10, clubs=C)],
        {},
        {
            "".join(order): tuple(start + 100 - 20 * order.index(suit) for start, suit in OWNERS)
            for order in permutations("HDCS")
        },
    ),
    "marriage_needs_points": (
        [deal(A, 100, REST, 0, 10, clubs=B)],
        {"start": [0, Start(zeros=2)]},
        {False: (100, 60, 10), True: (100, -120, 10)},
    ),
    "fine": (
        [write_off(C), A_TAKES_NOTHING],
        {"start": [Start(zeros=2), Start(880, tries=1), Start(write_offs=2)]},
        {120: (-60, 760, -110), 100: (-40, 780, -90)},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_each_value_scores_its_own_way(name):
    entries, setup, expected = CASES[name]

    def outcome(value):
        try:
            check_entries(table(**setup, **{name: value}), entries)
        except Refusal as refusal:
            return refusal.code
        return totals(*entries, **setup, **{name: value})

    assert {value: outcome(value) for value in expected} == expected


def test_the_cases_tell_apart_every_value_of_every_option():
    assert [*CASES, "write_off_limit"] == list(OPTIONS) and len(OPTIONS) == 27
    for name, (_, _, expected) in CASES.items():
        values = OPTIONS[name].values
        wanted = {values[0], getattr(Rules(), name)} if isinstance(values, range) else set(values)
        assert wanted <= set(expected), name
        assert len(set(expected.values())) == len(expected), name


def test_every_threshold_and_number_of_tries():
    for threshold in OPTIONS["threshold"].values:
        assert totals(deal(A, 200, REST, 5, 5, hearts=A), start=[795], threshold=threshold)[A] == threshold
    for limit in OPTIONS["barrel_deals"].values[2:]:
        for used, total in ((limit - 2, 880), (limit - 1, 760)):
            assert totals(B_MAKES_100, start=[Start(880, tries=used)], barrel_deals=limit)[A] == total


@pytest.mark.parametrize("limit", OPTIONS["write_off_limit"].values)
def test_a_write_off_over_the_limit_scores_the_same_but_is_flagged(limit):
    for used in range(11):
        start = [Start(write_offs=used)]
        row = last(write_off(A), start=start, write_off_limit=limit)
        assert row.after.totals == totals(write_off(A), start=start)
        assert row.flags == ((("write_off_over_limit", {"limit": limit}),) if 0 < limit <= used else ())
        assert last(write_off(B), start=start, write_off_limit=limit).flags == ()


def test_the_presets():
    assert PRESETS["swedish"].values() == {
        "bid_step": 5,
        "rounding": "five",
        "round_declarer": False,
        "made_scores": "bid",
        "target": 1000,
        "endgame": "barrel",
        "threshold": 880,
        "jump_wins": False,
        "barrel_deals": 3,
        "barrel_failed_bid": "uses_try",
        "barrel_shared": True,
        "third_fall_resets": False,
        "zeros": "total",
        "declarer_zeros": True,
        "write_off": True,
        "write_off_cost": "nothing",
        "write_off_fine": True,
        "write_off_pay": "sixty",
        "sitter": "nothing",
        "dump_truck": "off",
        "dark_bid": False,
        "golden_round": False,
        "ace_marriage": False,
        "marriage_order": "HDCS",
        "marriage_needs_points": False,
        "fine": 120,
        "write_off_limit": 0,
    }
    assert {name: preset_named(name).differences(Rules()) for name in PRESETS} == {
        "swedish": {},
        "classic": {"jump_wins": True, "barrel_failed_bid": "loses_bid"},
        "polish": {
            "bid_step": 10,
            "rounding": "ten",
            "endgame": "lock",
            "threshold": 800,
            "zeros": "off",
            "write_off_fine": False,
            "write_off_pay": "bomb",
            "sitter": "aces_and_marriage",
        },
        "russian": {
            "barrel_failed_bid": "loses_bid",
            "barrel_shared": False,
            "third_fall_resets": True,
            "write_off_cost": "bid",
            "sitter": "marriage",
            "dump_truck": "both",
            "dark_bid": True,
        },
    }
    assert all(rules.preset == name for name, rules in PRESETS.items())


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.code, caught.value.facts


def test_a_wrong_value_is_refused_by_name_and_nothing_is_coerced():
    for name, value in [
        ("bid_step", 5.0),
        ("bid_step", "5"),
        ("dark_bid", 1),
        ("zeros", "on"),
        ("zeros", []),
    ]:
        facts = {"option": name, "value": value, "allowed": list(OPTIONS[name].values)}
        assert refusal_of(Rules().changed, {name: value}) == ("option_value", facts)
    for value in (799, 991, 880.0, True):
        facts = {"option": "threshold", "value": value, "low": 800, "high": 990}
        assert refusal_of(Rules().changed, {"threshold": value}) == ("option_range", facts)


def test_an_unknown_option_or_preset_is_refused():
    facts = {"value": "preset", "allowed": list(OPTIONS)}
    assert refusal_of(Rules().changed, {"preset": "polish"}) == ("unknown_option", facts)
    for name in ("danish", ["polish"]):
        assert refusal_of(preset_named, name) == ("unknown_preset", {"value": name, "allowed": list(PRESETS)})


def test_one_line_declares_an_options_default_values_group_and_use():
    declared = _option(5, (5, 10, 20), "counting", callable, since=2)
    option = declared.metadata["option"]
    assert (declared.default, option) == (5, Option("", (5, 10, 20), "counting", callable, 5, 2))
    assert _option(5, (5, 10), "counting").metadata["option"].since == 1


def test_a_later_option_or_value_is_stored_only_when_it_is_used():
    assert list(Rules().stored_values()) == list(OPTIONS)[:23]
    for name, value in [
        ("marriage_order", "HDSC"),
        ("marriage_needs_points", True),
        ("fine", 100),
        ("write_off_limit", 1),
        ("write_off_pay", "half_bid_or_sixty"),
        ("endgame", "cap"),
    ]:
        rules = Rules().changed({name: value})
        assert rules.stored_values() == Rules().stored_values() | {name: value}


def idle(mode="three", **options):
    rules = Rules().changed(options)
    return {name for name, option in OPTIONS.items() if not option.applies(rules, Mode(mode))}


def test_which_options_apply():
    barrel = {"jump_wins", "barrel_deals", "barrel_failed_bid", "barrel_shared", "third_fall_resets"}
    assert idle() == idle("auction") == idle("pairs") == {"sitter"}
    assert (
        idle("four")
        == idle("four", barrel_deals=1)
        == idle("four", barrel_deals=0, barrel_shared=False)
        == set()
    )
    assert idle("four", barrel_deals=0) == {"third_fall_resets"}
    assert idle("four", endgame="lock") == idle("four", endgame="cap") == barrel
    assert idle("four", endgame="none") == barrel | {"threshold"}
    assert idle("four", rounding="none") == {"round_declarer"}
    assert idle("four", zeros="off") == {"declarer_zeros"}
    assert idle("four", write_off=False) == {
        "write_off_cost",
        "write_off_fine",
        "write_off_pay",
        "write_off_limit",
    }
    unfined = {"zeros": "off", "write_off_fine": False, "endgame": "lock"}
    assert "fine" in idle(**unfined) & idle("draw", zeros="off") & idle(
        **unfined | {"write_off_fine": True, "write_off": False}
    )
    assert not [name for name in unfined if "fine" in idle(**unfined | {name: getattr(Rules(), name)})]
    assert set(OPTIONS) - idle("draw") == {
        "rounding",
        "target",
        "zeros",
        "dump_truck",
        "golden_round",
        "ace_marriage",
        "marriage_order",
        "marriage_needs_points",
        "fine",
    }
