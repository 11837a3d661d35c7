"""Two phones with one game: what counts when they have changed it apart."""

from dataclasses import replace

import pytest

from tests.game.histories import adding, at, undoing
from tests.scoring.shorthand import A_FAILS_100, A_MAKES_100, A_MAKES_120, B_MAKES_100, table
from tusen_scorer.app.corrections import changing, inserting, noting, removing
from tusen_scorer.formats.game_file import write_lone_change
from tusen_scorer.formats.json_text import compact
from tusen_scorer.game.change import Act, Change, Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected, redoable
from tusen_scorer.game.merging import (
    choosing,
    corrected_to,
    merge,
    merge_news,
    once_stood_as,
    other_versions,
    past_states,
    taken_off,
    with_sheet,
)
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.entries import Adjustment, unstamped
from tusen_scorer.scoring.refusal import Refusal

PLAYERS = tuple(Player(name, name) for name in ("Anna", "Björn", "Celina"))
LATE = at(100)
EMPTY = Game("game", PLAYERS, table(), Details(started=at(0)))


def row(points):
    return Adjustment(player=0, points=points)


def points(game_or_version):
    return [entry.points for entry in game_or_version.entries]


def others(game):
    return [(points(version), version.passed_over) for version in other_versions(game)]


def played(game, phone, *numbers, entry_id=""):
    for number in numbers:
        game = game.changed([adding(game, row(number), entry_id or new_id(), at(number))], phone)
    return game


def changed(game, phone, proposal, *arguments, time=LATE):
    return game.changed([replace(proposal(game, *arguments), time=time)], phone)


def titled(game, title):
    return Change(Act.DETAILS, game.details, game.details._replace(title=title))


def both_ways(one, other):
    merged, back = merge(one, other), merge(other, one)
    assert (merged.entries, merged.details, others(merged)) == (back.entries, back.details, others(back))
    return merged


SHARED = played(EMPTY, "a", 1, 2)


def test_a_merged_log_holds_only_what_happened():
    merged = both_ways(played(SHARED, "a", 3, 4, 5, 6), played(SHARED, "b", 13, 14, 15, 16))
    assert [change.act for change in merged.changes] == [Act.ADD] * 10
    assert (points(merged), others(merged)) == ([1, 2, 13, 14, 15, 16], [([1, 2, 3, 4, 5, 6], False)])


def test_a_choice_settles_only_what_the_chooser_had_seen():
    a, b = played(SHARED, "a", 3), played(SHARED, "b", 13)
    a = merge(a, b)
    (own,) = other_versions(a)
    assert (own.author.device, own.counting_author.device) == ("a", "b")
    a = a.changed([choosing(own.choice)], "a")
    assert (points(a), others(a), merge_news(a, "a")) == ([1, 2, 3], [([1, 2, 13], True)], None)
    assert (points(merge(b, a)), merge_news(merge(b, a), "b")) == ([1, 2, 3], "chosen")

    merged = both_ways(played(b, "b", 14, 15, 16), a)
    assert (points(merged), others(merged)) == ([1, 2, 13, 14, 15, 16], [([1, 2, 3], False)])
    assert merge_news(merged, "a") == merge_news(merged, "b") == "undecided"
    assert taken_off(a, merged) == [a.entries[2]]


def test_two_opposite_choices_leave_the_question_open():
    merged = merge(played(SHARED, "a", 3), played(SHARED, "b", 13))
    (version,) = other_versions(merged)
    one, other = (merged.changed([choosing(choice)]) for choice in (version.choice, version.counting_choice))
    assert [passed_over for _, passed_over in others(both_ways(one, other))] == [False]


@pytest.mark.parametrize("removed_above", [False, True])
def test_a_deal_that_is_undone_and_retyped_is_corrected_and_later_deals_stand_on_it(removed_above):
    shared = changed(played(EMPTY, "a", 1, 9, 2), "a", removing, 1) if removed_above else SHARED
    last = shared.entries[-1].id
    merged = both_ways(
        played(changed(shared, "a", undoing), "a", 20, entry_id=last), played(shared, "b", 3, 4)
    )
    assert (points(merged), others(merged), corrected(merged)) == ([1, 20, 3, 4], [], {last})


def test_an_undo_under_later_deals_or_a_correction_is_another_version():
    undone = changed(SHARED, "a", undoing)
    for other, expected in (
        (played(SHARED, "b", 3), [1, 2, 3]),
        (changed(SHARED, "b", changing, 1, row(7)), [1, 7]),
    ):
        merged = both_ways(undone, other)
        assert (points(merged), others(merged), redoable(merged)) == (expected, [([1], False)], None)


def test_a_deal_saved_on_both_phones_is_one_deal_under_either_id():
    a, b = played(SHARED, "a", 3), played(SHARED, "b", 3, 4)
    merged = both_ways(changed(a, "a", changing, 2, row(30)), changed(b, "b", noting, 2, "Close"))
    assert (points(merged), others(merged), merged.entries[2].note) == ([1, 2, 30, 4], [], "Close")
    assert merged.index_of(a.entries[2].id) == merged.index_of(b.entries[2].id) == 2


@pytest.mark.parametrize(
    ("here", "there", "sheet", "versions"),
    [
        ((inserting, 1, row(5)), (inserting, 0, row(6)), [6, 1, 5, 2], []),
        ((inserting, 1, row(5)), (inserting, 1, row(5)), [1, 5, 2], []),
        ((inserting, 1, row(5)), (inserting, 1, row(6)), [1, 6, 2], [[1, 5, 2]]),
        ((inserting, 1, row(5)), (removing, 0), [5, 2], []),
        ((changing, 0, row(5)), (changing, 0, row(5)), [5, 2], []),
        ((changing, 0, row(5)), (changing, 0, row(6)), [6, 2], [[5, 2]]),
        ((changing, 0, row(5)), (removing, 0), [5, 2], [[2]]),
        ((removing, 1), (inserting, 2, row(3)), [1, 3], []),
    ],
)
def test_corrections_make_two_versions_only_if_they_change_one_entry_differently(
    here, there, sheet, versions
):
    merged = both_ways(changed(SHARED, "a", *here, time=at(50)), changed(SHARED, "b", *there, time=at(60)))
    assert (points(merged), others(merged)) == (sheet, [(version, False) for version in versions])


def test_a_change_stands_over_one_that_it_saw_though_its_clock_is_an_hour_behind():
    ahead = changed(
        changed(SHARED, "a", titled, "First", time=at(3600)), "a", changing, 0, row(5), time=at(3600)
    )
    behind = changed(
        changed(ahead, "b", titled, "Second", time=at(60)), "b", changing, 0, row(6), time=at(60)
    )
    merged = both_ways(played(ahead, "a", 3), behind)
    assert (merged.details.title, points(merged), others(merged)) == ("Second", [6, 2, 3], [])


def test_a_deal_that_another_phone_took_off_is_told_of_until_this_one_goes_on():
    merged = merge(SHARED, changed(SHARED, "b", removing, 0))
    assert (merge_news(merged, "a"), merge_news(merged, "b")) == ("taken_off", None)
    assert merge_news(played(merged, "a", 3), "a") is None


def test_what_one_deal_sends_does_not_grow_with_the_game():
    def size(length):
        game = played(
            merge(played(EMPTY.with_entries([row(1)] * length), "a", 2), played(EMPTY, "b", 3)), "a", 4, 5
        )
        return len(compact(write_lone_change(game, game.changes[-1])))

    assert size(900) == size(100)


def test_a_sheet_with_no_log_adds_nothing_goes_on_or_is_another_version():
    game = changed(SHARED, "a", changing, 0, row(5))
    for known in ([], [1], [1, 2], [5, 2]):
        assert with_sheet(game, list(map(row, known))) is game
        assert once_stood_as(game, EMPTY.with_entries(map(row, known)))
    for longer in ([5, 2, 3], [1, 2, 3]):
        taken = with_sheet(game, list(map(row, longer)))
        assert (points(taken), others(taken)) == ([5, 2, 3], [])
    taken = with_sheet(game, [row(5), row(8), row(9)])
    assert (points(taken), others(taken)) == ([5, 8, 9], [([5, 2], False)])
    assert [points(state) for state in past_states(taken)] == [[1, 2]]


def test_a_sheet_taken_as_a_correction_changes_only_what_differs():
    game = EMPTY.with_entries([A_MAKES_100, B_MAKES_100, A_FAILS_100])
    wanted = [A_MAKES_120, B_MAKES_100, A_FAILS_100, A_MAKES_100]
    fixed = corrected_to(game, wanted, "sheet.csv")
    assert list(map(unstamped, fixed.entries)) == wanted
    assert [(change.act, change.reason) for change in fixed.changes[3:]] == [(Act.CORRECT, "sheet.csv")] * 2


def test_a_merge_that_no_file_could_hold_is_refused():
    full = EMPTY.with_entries([row(1)] * 4999)
    with pytest.raises(Refusal, match="too_many_entries"):
        merge(played(full, "a", 2), changed(full, "b", inserting, 0, row(3)))
