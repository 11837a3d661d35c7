"""The rows above a header: the title, the date and the settings."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from tusen_scorer.formats.fields import one_of
from tusen_scorer.game.sheet_layout import Numbers
from tusen_scorer.game.typed_text import LONGEST_TITLE, clean_note, clean_title
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import DEFAULT_PRESET, OPTIONS, Rules, Value, option_named, preset_named
from tusen_scorer.scoring.table import Start

from .dates import IN_DIGITS, readings_of
from .grid import UNCOMPUTED, Line, a_number, an_answer
from .vocabulary import NUMBERS, PRESETS, SETTINGS, word_key


def a_mode(text: str) -> Mode:
    return Mode(one_of([mode.value for mode in Mode])(text.lower()))


def a_reading(text: str) -> Numbers:
    return Numbers(one_of([numbers.value for numbers in Numbers])(NUMBERS.meaning(text) or text))


_READERS: dict[str, Callable[[str], object]] = {
    "preset": lambda text: preset_named(_preset_in(text) or text).preset,
    "mode": a_mode,
    "numbers": a_reading,
    "first_dealer": str,
    "id": clean_title,
    "title": clean_title,
    "note": clean_note,
    "started": str,
    "set_aside": an_answer,
    "as_written": an_answer,
}
_NAMES = {word_key(name): name for name in (*_READERS, *OPTIONS)}
_START = re.compile(r"start[ _](total|tries|zeros|write[ _-]offs|falls)\s*:?\s+(.+)", re.IGNORECASE)


def is_setting(line: Line) -> bool:
    """Whether a row is a setting's name and one value."""
    label, *values = line.filled
    return len(values) == 1 and bool(
        word_key(label) in _NAMES or SETTINGS.meaning(label) or _START.match(label)
    )


class Settings:
    """What the rows above a header say. A header further down keeps the rules of the one `before` it.

    `values` has each setting by name, with `started` as it is written, and `rows` has its row.
    """

    def __init__(self, lines: Sequence[Line], before: "Settings | None" = None) -> None:
        self.values: dict[str, Any] = {}
        self.rows: dict[str, int] = {}
        self.start: dict[str, dict[str, int]] = {}
        self.unused: dict[int, str] = {}
        for line in lines:
            with refusals_at(row=line.number):
                if not self._take(line.number, line.filled):
                    self.unused[line.number] = " ".join(" ".join(line.filled).split())
        # One such as 31.02.2019 is to be refused as a date, and not to become the title.
        dated = [row for row, text in self.unused.items() if readings_of(text) or IN_DIGITS.fullmatch(text)]
        titles = [row for row in self.unused if row not in dated[:1]]
        if "started" not in self.values and dated:
            self._set(dated[0], "started", self.unused.pop(dated[0]))
        if "title" not in self.values and titles:
            self.values["title"] = a_title(self.unused.pop(titles[0]))
        options = {name: value for name, value in self.values.items() if name in OPTIONS}
        self.rules: Rules = preset_named(self.values.get("preset", DEFAULT_PRESET)).changed(options)
        if before and not options and "preset" not in self.values:
            self.rules = before.rules
        if before and "numbers" in before.values:
            self.values.setdefault("numbers", before.values["numbers"])

    def _take(self, row: int, cells: list[str]) -> bool:
        """Take a row as a setting, and say whether it is one."""
        if len(cells) == 1:
            label, text = [*map(str.strip, re.split("[:=]", cells[0], maxsplit=1)), ""][:2]
            if not text and _preset_in(label) and not PRESETS.meaning(label):
                label, text = "preset", label
            return bool(text) and self._take_if_sound(row, _NAMES.get(word_key(label)), label, text)
        label, text, *more = cells
        start, name = _START.fullmatch(label), _NAMES.get(word_key(label))
        if SETTINGS.meaning(label) == "started" and readings_of(whole := ", ".join([text, *more])):
            return self._take_if_sound(row, None, label, whole)
        if not start and not name:
            _refuse_misspelling(label, text)
            return not more and self._take_if_sound(row, None, label, text)
        if UNCOMPUTED in cells:
            raise Refusal("formula_uncomputed")
        if more and name not in ("title", "note"):
            raise Refusal("setting_values", value=label)
        with refusals_at(field=label):
            if start:
                tally = next(known for known in Start._fields if word_key(known) == word_key(start[1]))
                self._once(f"start.{start[2]}.{tally}", row)
                self.start.setdefault(start[2], {})[tally] = a_number(text)
            elif name:
                self._set(row, name, _value(name, ", ".join([text, *more])))
        return True

    def _take_if_sound(self, row: int, name: str | None, label: str, text: str) -> bool:
        """A row such as "Rules: Polish" is a setting, and "Rules: Grandma's" a title."""
        if not (name := name or SETTINGS.meaning(label)):
            return False
        try:
            value = _value(name, text)
        except Refusal:
            return False
        self._set(row, name, value)
        return True

    def _set(self, row: int, name: str, value: object) -> None:
        self._once(name, row)
        self.values[name] = value

    def _once(self, name: str, row: int) -> None:
        if self.rows.setdefault(name, row) != row:
            raise Refusal("setting_twice", value=name, other=self.rows[name])


def a_title(text: str) -> str:
    return "".join(filter(str.isprintable, text))[:LONGEST_TITLE]


def _preset_in(text: str) -> str | None:
    """The preset that "Polish" or "Polish rules" names."""
    words = [word for word in re.findall(r"\w+", text[:60]) if SETTINGS.meaning(word) != "preset"]
    return PRESETS.meaning("".join(words))


def _value(name: str, text: str) -> object:
    return option_value(name, text) if name in OPTIONS else _READERS[name](text)


def _refuse_misspelling(label: str, text: str) -> None:
    """Nearly a rule's name, with a value that the rule can have, is no title."""
    for key in get_close_matches(word_key(label[:60]), _NAMES, cutoff=0.8):
        sound = False
        if (name := _NAMES[key]) in ("preset", "mode", *OPTIONS):
            with suppress(Refusal):
                sound = _value(name, text) is not None
        if sound:
            raise Refusal("setting_misspelt", value=label, name=name)


def option_value(name: str, text: str) -> Value:
    """A house rule's value from text, as a sheet or the command line gives it."""
    option = option_named(name)
    kind = type(option.values[0])
    try:
        if kind is str:
            spelt = re.sub(r"[\s-]+", "_", text.lower())
            return option.check(spelt.upper() if spelt.upper() in option.values else spelt)
        return option.check(an_answer(text) if kind is bool else a_number(text, thousands=True))
    except Refusal:
        return option.check(text)
