"""The top of a sheet: its title, its date and its settings."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice

from tusen_scorer.formats.entry_json import a_note
from tusen_scorer.formats.fields import Json, an_id, one_of
from tusen_scorer.game.sheet_questions import NoteKind, Numbers, SheetNote
from tusen_scorer.game.typed_text import LONGEST_TITLE
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import OPTIONS, preset_named
from tusen_scorer.scoring.table import Start

from .cells import UNCOMPUTED, Line, a_number, an_answer, number_or_none, option_value
from .dates import IN_DIGITS, DateCell, readings_of
from .vocabulary import HEADINGS, NUMBERS, PLAYER_COLUMNS, PRESETS, SETTINGS, word_key

MOST_ROWS_ABOVE = 200


def a_mode(text: str) -> str:
    return one_of([mode.value for mode in Mode])(text.lower())


def a_reading(text: str) -> Numbers:
    return Numbers(one_of([each.value for each in Numbers])(NUMBERS.meaning(text) or text))


_READERS: dict[str, Callable[[str], object]] = {
    "preset": lambda text: preset_named(_preset_in(text) or text).preset,
    "mode": a_mode,
    "numbers": a_reading,
    "first_dealer": str,
    "id": an_id,
    "title": an_id,
    "note": a_note,
    "started": str,
    "set_aside": an_answer,
    "as_written": an_answer,
}
_NAMES = {word_key(name): name for name in (*_READERS, *OPTIONS)}
_START = re.compile(r"start[ _](total|tries|zeros|write[ _-]offs|falls)\s*:?\s+(.+)", re.IGNORECASE)


def start_name(tally: str, player: str) -> str:
    return f"start_{tally}: {player}"


def is_setting(line: Line) -> bool:
    """Whether a row is a setting's name and one value."""
    label, *values = [cell for cell in line.cells if cell]
    return len(values) == 1 and bool(_setting_named(label))


def _setting_named(label: str) -> str:
    return _NAMES.get(word_key(label)) or SETTINGS.meaning(label) or ("start" if _START.match(label) else "")


def split_at_header(lines: Iterator[Line]) -> tuple[list[Line], Line]:
    """The rows above a header that has `Declarer` and `Bid`, and that header. The rest stay in `lines`.

    Below the setting `mode,draw`, any row of headings is the header.
    """
    above: list[Line] = []
    draw, fault = False, Refusal("no_header")
    for line in islice(lines, MOST_ROWS_ABOVE):
        lacking = {"declarer", "bid"}.difference(map(HEADINGS.meaning, line.cells))
        label, *values = [cell for cell in line.cells if cell]
        name = _setting_named(label)
        if not lacking or (draw and values and (not name or len(values) > 1)):
            return above, line
        if len(lacking) == 1 and has_names(line):
            fault = Refusal("column_missing", value=HEADINGS.word(lacking.pop())).at(row=line.number)
        draw = draw or (name == "mode" and [value.lower() for value in values] == [Mode.DRAW])
        above.append(line)
    raise fault


def has_names(line: Line) -> bool:
    """Whether a row has two cells that could head players' columns: no dates, numbers or known headings."""
    words = (text for text in line.cells if text and number_or_none(text) is None and not readings_of(text))
    return sum(not (HEADINGS.meaning(text) or PLAYER_COLUMNS.meaning(text)) for text in words) > 1


def header_fault(faults: Sequence[Refusal]) -> Refusal:
    """Of the ways in which no header was found, the one that says most."""
    telling = ("column_missing", "stray_quote", "cell_too_long", "too_many_columns")
    return next((each for code in telling for each in faults if each.code == code), Refusal("no_header"))


class Head:
    """The rows above a header. `data` has the settings as a game file's keys, and `rows` the row of each.

    `date` is still as written, since the file's other dates may decide what it means.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self.data: Json = {"rules": {}, "start": {}}
        self.rows: dict[str, int] = {}
        others: dict[int, str] = {}
        for line in lines:
            cells = [cell for cell in line.cells if cell]
            with refusals_at(row=line.number):
                if not self._take(line.number, cells):
                    others[line.number] = " ".join(" ".join(cells).split())
        dated = [row for row, text in others.items() if readings_of(text) or _is_miswritten_date(text)]
        titles = [row for row in others if row not in dated[:1]]
        if "started" not in self.data and dated:
            self._set(dated[0], "started", others.pop(dated[0]))
        if "title" not in self.data and titles:
            self.data["title"] = a_title(others.pop(titles[0]))
        self.date = (
            DateCell(self.data.pop("started"), self.rows["started"]) if "started" in self.data else None
        )
        self.numbers: Numbers | None = self.data.pop("numbers", None)
        self.notes = [SheetNote(NoteKind.UNUSED_ROW, row, text) for row, text in others.items()]

    def _take(self, row: int, cells: list[str]) -> bool:
        """False if the row is no setting."""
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
                tally = next(each for each in Start._fields if word_key(each) == word_key(start[1]))
                self._note(f"start.{start[2]}.{tally}", row)
                self.data["start"].setdefault(start[2], {})[tally] = a_number(text)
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
        self._note(name, row)
        (self.data["rules"] if name == "preset" or name in OPTIONS else self.data)[name] = value

    def _note(self, name: str, row: int) -> None:
        if self.rows.setdefault(name, row) != row:
            raise Refusal("setting_twice", value=name, other=self.rows[name])


def a_title(text: str) -> str:
    return "".join(filter(str.isprintable, text))[:LONGEST_TITLE]


def _is_miswritten_date(text: str) -> bool:
    """Such as 31.02.2019, which is to be refused and not to become the title."""
    return bool(IN_DIGITS.fullmatch(text))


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
