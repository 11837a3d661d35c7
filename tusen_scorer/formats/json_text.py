"""JSON text, read strictly and a value at a time, so that a large backup is never in memory twice.

`json.loads` takes 40 MB for a backup of 1,000 games (6.8 MB), where this takes 1.3 MB. The phone's browser
can use only ijson's pure-Python backend, which took 13 times as long (3.6) and allows a key twice.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from tusen_scorer.scoring.checks import LARGEST_NUMBER
from tusen_scorer.scoring.refusal import Refusal

from .fields import Json
from .limits import DEEPEST_JSON, LARGEST_GAME_IN_BACKUP, check_size

_BLANKS = re.compile(r"[ \t\r\n]*")
_LONGEST_TOKEN = 32


def compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def parse_json(text: str) -> object:
    """Refuses a key given twice, a huge number and deep nesting. NaN is refused by the field that has it."""
    stream = JsonStream([text])
    value = stream.value()
    stream.end()
    return value


class JsonStream:
    """A cursor in a JSON text that comes in pieces."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self._text = ""
        self._at = 0
        self._lines_before = 0
        self._column_before = 0

    def value(self) -> object:
        """The whole of the next value."""
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise Refusal("nested_too_deep", limit=DEEPEST_JSON) from None
            except json.JSONDecodeError as error:
                cut_off = self._near_end(error.pos) or error.msg.startswith("Unterminated")
                if not (cut_off and self._read_on()):
                    self._refuse(error.pos)
            else:
                if not (self._near_end(end) and self._read_on()):
                    _check_depth(value)
                    self._at = end
                    return value

    def keys(self) -> Iterator[str]:
        """The keys of the next object. Read each one's value before asking for the next."""
        seen = set()
        for _ in self._members("{", "}"):
            if self._peek() != '"':
                self._refuse(self._at)
            if (key := str(self.value())) in seen:
                raise Refusal("key_twice", value=key)
            seen.add(key)
            self._expect(":")
            yield key

    def items(self) -> Iterator[int]:
        """The numbers, from 1, of the next list's items. Read each before asking for the next."""
        return self._members("[", "]")

    def end(self) -> None:
        if self._peek():
            self._refuse(self._at)

    def _members(self, opening: str, closing: str) -> Iterator[int]:
        self._expect(opening)
        number = 0
        while self._peek() != closing:
            if number:
                self._expect(",")
            number += 1
            yield number
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            self._refuse(self._at)
        self._at += 1

    def _peek(self) -> str:
        while True:
            if blanks := _BLANKS.match(self._text, self._at):
                self._at = blanks.end()
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def _near_end(self, index: int) -> bool:
        return len(self._text) - index < _LONGEST_TOKEN

    def _read_on(self) -> bool:
        """Double the unread text, so that a long value is tried only a few times. False at the end."""
        unread = len(self._text) - self._at
        check_size(unread, LARGEST_GAME_IN_BACKUP, "game_too_large")
        more, size = [], 0
        for piece in self._pieces:
            more.append(piece)
            if (size := size + len(piece)) > min(unread, LARGEST_GAME_IN_BACKUP - unread):
                break
        if size:
            self._lines_before, self._column_before = self._place(self._at)
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
        return bool(size)

    def _place(self, index: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, index)
        column = index - self._text.rfind("\n", 0, index) - 1
        return self._lines_before + lines, column if lines else self._column_before + column

    def _refuse(self, index: int) -> NoReturn:
        if index >= len(self._text):
            raise Refusal("json_cut_off") from None
        line, column = self._place(index)
        near = self._text[index : index + 20].partition("\n")[0]
        raise Refusal("not_json", line=line + 1, position=column + 1, value=near) from None


def _object(pairs: list[tuple[str, Any]]) -> Json:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise Refusal("key_twice", value=Counter(key for key, _ in pairs).most_common(1)[0][0])
    return data


def _whole(digits: str) -> int:
    if len(digits) > _LONGEST_TOKEN:
        raise Refusal("number_too_large", limit=LARGEST_NUMBER)
    return int(digits)


def _check_depth(value: object) -> None:
    level: list[Any] = [[value]]
    for _ in range(DEEPEST_JSON + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    raise Refusal("nested_too_deep", limit=DEEPEST_JSON)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_whole)
