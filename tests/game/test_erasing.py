"""An erased note is in nothing that leaves the phone, and goes from every copy that the erasure reaches."""

import json
from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import files_in, started
from tests.game.histories import undoing
from tests.game.test_merging import SHARED, changed, played, row
from tests.scoring.shorthand import A_MAKES_100, A_MAKES_120, B_MAKES_100
from tusen_scorer.app import corrections, games
from tusen_scorer.app.backups import make_backup
from tusen_scorer.app.corrections import changing, noting
from tusen_scorer.formats.game_file import game_file_text, read_game, write_logged_game
from tusen_scorer.formats.link import read_link, write_link
from tusen_scorer.formats.page import write_page
from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.log import reversal
from tusen_scorer.game.merging import merge, receive, with_sheet
from tusen_scorer.text.translator import translator


def all_that_travels(game):
    in_link = json.dumps(write_logged_game(read_link(write_link(game))))
    return in_link + game_file_text(game) + write_page(translator("en"), game)


def test_no_earlier_text_is_left_in_a_link_file_page_backup_or_archive(access, data_dir):
    scorer = started(access).save(B_MAKES_100, replace(A_MAKES_100, note="Secret 1"))
    scorer.undo(), scorer.redo()
    scorer.correct(changing, 1, replace(A_MAKES_120, note="Secret 1"))
    scorer.correct(noting, 1, "Secret 2")
    scorer.correct(noting, 0, "Kept")
    for note in ("Secret 3", "Secret 4", ""):
        run(games.describe(access, scorer.id, note=note, title=f"Title {len(note)}"))
    assert "Secret 1" in all_that_travels(scorer.game)
    erasure = scorer.correct(noting, 1, "")
    backup = run(make_backup(access)).content.decode()
    assert "Secret" not in all_that_travels(scorer.game) + backup
    assert b"Secret" not in b"".join(files_in(data_dir).values())
    assert [entry.note for entry in scorer.restarted().game.entries] == ["Kept", ""]
    assert corrections.way_back(scorer.game, erasure) is None


NOTED = changed(SHARED, "a", noting, 1, "Secret")
ERASED = changed(NOTED, "a", noting, 1, "")


@pytest.mark.parametrize(
    "other",
    [
        NOTED,
        changed(NOTED, "b", changing, 1, replace(row(7), note="Secret")),
        changed(changed(NOTED, "b", undoing), "b", lambda _: Change(Act.REDO, None, NOTED.entries[1], 1)),
    ],
    ids=["unchanged", "corrected", "redone"],
)
def test_the_text_goes_from_a_copy_that_still_had_it(other):
    alone, _ = receive(other, ERASED.changes[-1:])
    for merged in (merge(other, ERASED), merge(ERASED, other), alone):
        assert "Secret" not in all_that_travels(merged)
        assert merge(merged, other) is merged


def test_a_note_that_the_eraser_had_not_seen_stays_in_the_log():
    assert "Other" in all_that_travels(merge(ERASED, changed(NOTED, "b", noting, 1, "Other")))


def test_a_note_can_be_written_again_and_taking_that_back_erases_it():
    again = changed(ERASED, "a", noting, 1, "Secret")
    assert merge(NOTED, again).entries[1].note == "Secret"
    assert "Secret" not in all_that_travels(again.changed([reversal(again, again.changes[-1])]))


def test_saving_an_undone_deal_without_its_note_erases_it():
    again = played(changed(NOTED, "a", undoing), "a", 2, entry_id=NOTED.entries[1].id)
    assert "Secret" not in all_that_travels(again)


def test_the_note_that_a_game_opened_with_can_be_erased():
    noted = replace(SHARED, details=SHARED.details._replace(note="Secret"))
    erased = noted.changed([Change(Act.DETAILS, noted.details, SHARED.details)])
    assert "Secret" not in all_that_travels(merge(noted, erased)) + all_that_travels(merge(erased, noted))


def test_an_old_sheet_does_not_bring_an_erased_note_back():
    taken = with_sheet(ERASED, [replace(row(1), note="New"), NOTED.entries[1]])
    assert [entry.note for entry in taken.entries] == ["New", ""]


def test_a_note_that_was_cleared_in_an_old_log_is_blanked():
    plain, noted = {"type": "redeal", "id": "e"}, {"type": "redeal", "id": "e", "note": "Secret"}
    log = [
        {"act": "add", "after": noted},
        {"act": "details", "of": "details", "before": {"note": "Secret"}, "after": {}},
        {"act": "note", "before": noted, "after": plain},
    ]
    changes = [change | {"id": str(number), "time": "2024-05-01"} for number, change in enumerate(log)]
    game = read_game({"format": 1, "id": "1", "players": ["A", "B"], "entries": [plain], "changes": changes})
    assert game.revision == 3 and "Secret" not in all_that_travels(game)
