from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.examples import random_game
from tusen_scorer.game.players import Names
from tusen_scorer.pad.draft import fresh_draft
from tusen_scorer.pad.edits import after_key, step_back
from tusen_scorer.pad.faces import Words, key_faces_of, tile_key
from tusen_scorer.pad.keys import (
    Bid,
    Dealer,
    Digit,
    Erase,
    Fine,
    Hundred,
    Made,
    Marriage,
    NewEntry,
    Next,
    Player,
    Points,
    Rebid,
    Score,
    Switch,
    Tile,
)
from tusen_scorer.pad.keys import WriteOff as WriteOffKey
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import draft_of, preview_of
from tusen_scorer.pad.status import status_of, tiles_of
from tusen_scorer.scoring.entries import Adjustment, Reseating, Totals, WriteOff, unstamped
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Start, Table
from tusen_scorer.text.translator import translator

THREE = Table(Mode.THREE, Rules())
NAMES = ("A", "B", "C", "D")
T = translator("en")


def pad_after(*keys, table=THREE):
    """A text stands for its digits. A key that is refused changes nothing."""
    pad = Pad(table, table.opening(), fresh_draft(table, 0))
    for key in keys:
        for single in map(Digit, key) if isinstance(key, str) else [key]:
            with suppress(Refusal):
                pad = pad.with_draft(after_key(pad, single))
    return pad


def is_for_pad(entry):
    return not isinstance(entry, Totals | Reseating)


def played(*keys, bid=120, table=THREE):
    return pad_after(Player(0), Bid(bid), *keys, table=table)


def status(pad):
    return status_of(Words(T, NAMES[: pad.table.mode.seats]), pad, preview_of(pad))


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        (["2337"], (None, 23, 37)),
        (["1137"], (None, 11, 37)),
        (["037"], (None, 0, 37)),
        (["4", Next(), "37"], (None, 4, 37)),
        (["234"], (None, 23, 4)),
        ([Hundred(), "040"], (None, 104, 0)),
        ([Tile(0), "1134"], (113, 4, None)),
        ([Tile(0), "11", Next(), "40"], (11, 40, None)),
        ([Tile(0), "6023"], (60, 23, None)),
        ([Next(), "3760"], (None, 60, 37)),
        (["2337", Tile(1), "25"], (None, 25, 37)),
        (["2337", Erase(), "9"], (None, 23, 39)),
        (["23", Erase(), Erase(), "4037"], (None, 40, 37)),
        (["2337", Tile(0), "60"], (60, 23, 37)),
        (["233799"], (None, 23, 37)),
        (["2337", Rebid(), Bid(140)], (None, 23, 37)),
        ([Hundred(), Tile(2), "3723"], (None, 23, 37)),
        (["2337", Points({1: 21})], (None, 21, 37)),
        (["2337", Points({0: 50, 2: 30})], (50, None, 30)),
    ],
)
def test_typing_card_points(keys, points):
    assert preview_of(played(*keys)).row.entry.points == points


@pytest.mark.parametrize("keys", [[], ["23"], ["231"], ["23", Hundred(), "0"], ["2337", Rebid()]])
def test_a_blank_is_never_taken_for_a_zero(keys):
    preview = preview_of(played(*keys))
    assert (preview.row, preview.refusal) == (None, None)


def test_a_bid_waits_for_the_declarer():
    assert pad_after(Bid(120)).draft.bid is None


def test_a_suit_goes_to_the_declarer_then_each_defender_then_nobody():
    taps = [[Marriage("clubs")] * n for n in range(1, 5)]
    owners = [dict(pad_after(Player(1), Bid(100), *keys).draft.marriages).get("clubs") for keys in taps]
    assert owners == [1, 0, 2, None]


@pytest.mark.parametrize(
    ("keys", "headline", "detail"),
    [
        ([], "Card points: B", "A needs 120 in cards · Tap a suit for a marriage"),
        ([Marriage("clubs")], "Card points: B", "A needs 60 in cards"),
        ([Marriage("clubs"), "2648"], "✕ Failed: 106 of 120", "A: 46 in cards + 60"),
        ([Marriage("hearts"), "2337"], "✓ Made: 160 of 120", "A: 60 in cards + 100"),
        (["2337", Made(True)], "✓ Made: 60 of 120", "Ruled as made, though 60 is short of 120."),
        (["9040"], "✕ Too many card points", "Scores with the marriages in? Tap “As said”."),
        (["2337", Tile(0), "56"], "✕ 4 short of 120", "One card left out? King. Tap to recount."),
        (["2337", Tile(0), "71"], "✕ 11 over 120", "One card counted twice? Ace. Tap to recount."),
        (["2337", Tile(0), "65"], "✕ 5 over 120", "No single card explains it. Tap to recount."),
        (["6059"], "✕ Failed: 1 of 120", "A: no cards add up to 1."),
        ([Rebid(), Bid(125)], "Card points: B", "Needs a marriage · Tap a suit for a marriage"),
        ([Rebid(), Bid(165), Marriage("spades")], "Card points: B", "Needs another marriage"),
        ([Rebid(), Bid(125), "2337"], "✕ Failed: 60 of 125", "Over 120 needs a marriage. Forgot one?"),
    ],
)
def test_the_pad_says_what_would_happen(keys, headline, detail):
    assert status(played(*keys))[:2] == (headline, detail)


def test_a_write_off_is_not_offered_on_the_barrel_or_in_a_golden_deal():
    assert unstamped(preview_of(played(WriteOffKey())).row.entry) == WriteOff(declarer=0, bid=120)
    for table in (
        replace(THREE, start=(Start(880), Start(), Start())),
        replace(THREE, rules=Rules(golden_round=True)),
        replace(THREE, rules=Rules(write_off=False)),
    ):
        assert played(WriteOffKey(), table=table).draft.kind == "deal"


@pytest.mark.parametrize(("fine", "points"), [(True, -120), (False, 120)])
def test_an_adjustment_needs_no_minus_key(fine, points):
    pad = pad_after(NewEntry("adjustment"), Player(2), "0120", Fine(fine))
    assert unstamped(preview_of(pad).row.entry) == Adjustment(player=2, points=points)


def test_a_new_dealer_among_four_leaves_the_deal():
    four = Table(Mode.FOUR, Rules(), first_dealer=3)
    pad = played(Marriage("hearts"), Marriage("hearts"), "2337", Dealer(1), table=four)
    assert (pad.draft.typed, pad.draft.marriages, pad.draft.cursor) == (((2, "37"),), (), 3)
    assert after_key(pad, Dealer(0)).bidding


@pytest.mark.parametrize(
    ("table", "present", "absent"),
    [
        (THREE, {"Write off"}, {"Dark bid", "Four aces"}),
        (replace(THREE, rules=Rules(dark_bid=True, ace_marriage=True)), {"Dark bid", "Four aces"}, set()),
        (replace(THREE, rules=Rules(bid_step=10)), {"Bid 110", "Bid 290"}, {"Bid 105"}),
        (replace(THREE, rules=Rules(golden_round=True)), {"Bid 120"}, {"Bid 115"}),
        (Table(Mode.DRAW, Rules(dark_bid=True)), {"Hearts"}, {"Write off", "Dark bid", "Bid 100"}),
    ],
)
def test_the_pad_has_only_the_keys_of_its_game(table, present, absent):
    steps = [pad_after(table=table), played(table=table) if table.mode.has_bids else pad_after(table=table)]
    labels = {
        face.label for pad in steps for face in key_faces_of(Words(T, NAMES), pad, preview_of(pad)).values()
    }
    assert present <= labels
    assert not absent & labels


@pytest.mark.parametrize(("sitter", "asked"), [("nothing", False), ("marriage", True)])
def test_the_talon_is_asked_for_only_when_it_scores(sitter, asked):
    pad = played(table=Table(Mode.FOUR, Rules(sitter=sitter), first_dealer=3))
    assert (tile_key(pad, 3) is not None) == asked


@pytest.mark.parametrize(
    ("table", "digits", "points"),
    [
        (Table(Mode.DRAW, Rules()), "105", (105, None)),
        (Table(Mode.AUCTION, Rules()), "105", (None, 105)),
        (THREE, "14020", (None, 140, 20)),
        (THREE, "10412", (None, 104, 12)),
        (THREE, "0104", (None, 0, 104)),
    ],
)
def test_three_digits_are_one_number_without_the_key_for_it(table, digits, points):
    pad = played(digits, table=table) if table.mode.has_bids else pad_after(digits, table=table)
    typed = dict(pad.draft.typed)
    assert tuple(int(typed[side]) if side in typed else None for side in table.sides) == points


def test_digits_that_can_be_read_in_two_ways_are_refused():
    with pytest.raises(Refusal, match="pad_which_hundred"):
        after_key(played("1011"), Digit("5"))


def test_the_declarers_marriage_follows_a_corrected_declarer():
    pad = played(Marriage("hearts"), Marriage("clubs"), Marriage("clubs"), Rebid(), Player(2), Bid(120))
    assert dict(pad.draft.marriages) == {"hearts": 2, "clubs": 1}


def test_a_suit_goes_to_the_defender_whose_tile_is_chosen():
    assert played(Tile(2), Marriage("spades")).draft.marriages == (("spades", 2),)
    assert played(Tile(2), Marriage("spades"), Marriage("spades")).draft.marriages == ()


@pytest.mark.parametrize(
    ("keys", "owners"),
    [
        ([Tile(2), "30", Marriage("clubs")], {"clubs": 2}),
        ([Tile(2), Marriage("spades"), Marriage("diamonds")], {"spades": 2, "diamonds": 0}),
        ([Tile(2), "3020", Marriage("clubs")], {"clubs": 0}),
        (["30", Marriage("clubs")], {"clubs": 0}),
    ],
)
def test_a_tile_gets_the_next_marriage_and_no_later_one(keys, owners):
    assert dict(played(*keys).draft.marriages) == owners


@pytest.mark.parametrize("numbers", [[Switch(), Score(0), Score(20)], ["020"]])
def test_a_corrected_declarer_does_not_keep_a_defenders_number(numbers):
    draft = played(*numbers, Rebid(), Player(1), Bid(120)).draft
    assert (draft.typed, draft.cursor) == (((2, "20"),), 0)


def test_a_score_from_the_talon_does_not_become_a_defenders():
    four = Table(Mode.FOUR, Rules(sitter="cards"), first_dealer=3)
    draft = played(Switch(), Score(10), Score(20), Score(15), Dealer(1), table=four).draft
    assert (draft.typed, draft.cursor) == (((2, "20"),), 3)


@given(st.integers())
def test_any_entry_can_be_stepped_back_to_an_empty_pad_under_its_id(seed):
    game = random_game(seed, entries=8, later=True)
    for row in filter(lambda row: is_for_pad(row.entry), game.replay().rows):
        pad, seen = Pad(game.table, row.before, draft_of(row.entry, 0)), set()
        while draft := step_back(pad):
            assert draft not in seen
            seen.add(draft)
            pad = pad.with_draft(draft)
            status(pad)
        draft = pad.draft
        assert (draft.id, draft.player, draft.typed, draft.marriages) == (row.entry.id, None, (), ())


def test_the_suits_lie_in_the_tables_order_with_their_worth():
    pad = played(table=replace(THREE, rules=Rules(marriage_order="CSHD")))
    faces = key_faces_of(Words(T, NAMES), pad, preview_of(pad))
    assert [(faces[row, 0].label, faces[row, 0].below) for row in range(4)] == [
        ("Clubs", "100"),
        ("Spades", "80"),
        ("Hearts", "60"),
        ("Diamonds", "40"),
    ]


def test_in_pairs_four_names_become_two_tiles():
    pairs = Table(Mode.PAIRS, Rules())
    names = Names(NAMES, Mode.PAIRS)
    bidding, pad = (
        pad_after(table=pairs),
        pad_after(Player(3), Bid(100), Marriage("hearts"), "45", table=pairs),
    )
    assert [tile.label for tile in tiles_of(T, names, bidding, preview_of(bidding))] == list(NAMES)
    assert [tile.label for tile in tiles_of(T, names, pad, preview_of(pad))] == [
        "Card points: A & C 45",
        "Card points: B & D =75",
    ]
    assert preview_of(pad).row.after.totals == (45, 100)


@given(st.integers())
def test_an_entry_comes_back_to_the_pad_unchanged(seed):
    game = random_game(seed, entries=8, later=True)
    for row in game.replay().rows:
        if is_for_pad(row.entry) and getattr(row.entry, "points", None) != 0:
            assert preview_of(Pad(game.table, row.before, draft_of(row.entry, 0))).row == row
