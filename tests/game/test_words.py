import pytest

from tests.app.scorer import refused
from tusen_scorer.game.typed_text import clean_names, clean_note, clean_title


def test_names_are_trimmed_and_otherwise_kept():
    assert clean_names([" Anna ", "=1+1", "../x", "Å" * 40]) == ("Anna", "=1+1", "../x", "Å" * 40)


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Anna", " ANNA"], "name_twice"),
        (["Bj\u00f6rn", "Bjo\u0308rn"], "name_twice"),
        (["Дмитро", "дмитро"], "name_twice"),
        ([" \t"], "name_empty"),
        (["x" * 41], "name_too_long"),
        (["An\nna"], "control_character"),
        (["\ud83d"], "control_character"),
    ],
)
def test_bad_names(names, code):
    with refused(code):
        clean_names(names)


@pytest.mark.parametrize(
    ("clean", "limit", "code"), [(clean_title, 200, "title_too_long"), (clean_note, 2000, "note_too_long")]
)
def test_titles_and_notes(clean, limit, code):
    text = "a\tb\r\n👩‍👩‍👧".ljust(limit, "x")
    assert clean(text) == text
    with refused(code):
        clean(text + "x")
    with refused("control_character"):
        clean("\x1b[2J")
