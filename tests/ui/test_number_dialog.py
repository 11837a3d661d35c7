import asyncio

import pytest

from tests.ui.unseen import UnseenPhone
from tusen_scorer.ui.widgets.number_dialog import NumberDialog


def typed(access, keys, value=50, may_be_negative=True):
    """What was saved, and the words on the page, after these keys of a real keyboard."""

    async def session():
        phone, saved = await UnseenPhone(access).open(), []
        await phone.ui.run(
            phone.ui.open, NumberDialog(phone.ui, "Total", value, saved.append, may_be_negative)
        )
        for key in keys:
            event = {"key": key, "shift": False, "ctrl": False, "alt": False, "meta": False}
            await phone.send(phone.page, "keyboard_event", event)
        return saved, phone.words()

    return asyncio.run(session())


@pytest.mark.parametrize(
    ("value", "keys", "number"),
    [
        (50, [*"885", "Backspace", "0", "Enter"], 880),
        (50, ["Numpad Subtract", "Numpad 3", "Numpad 0", "Numpad Enter"], -30),
        (-50, [*"30", "Enter"], 30),
        (-50, [*"-30", "Enter"], -30),
        (-50, ["Enter"], -50),
        (50, ["Tab", "Enter", "7", "Enter"], 7),
    ],
)
def test_a_real_keyboard_gives_the_number(access, value, keys, number):
    assert typed(access, keys, value)[0] == [number]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("12-", "This number cannot be below zero."),
        ("12,", "Type a whole number, and then Enter."),
        ("1234567", "The number can have at most 6 digits."),
    ],
)
def test_a_key_that_cannot_be_taken_is_refused_in_words(access, keys, said):
    assert said in typed(access, keys, may_be_negative=False)[1]
    assert said not in typed(access, [*keys, "Backspace"], may_be_negative=False)[1]
