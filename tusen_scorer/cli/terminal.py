"""Results to standard output, all else to standard error. People's text is never markup or a control code."""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager

from tusen_scorer.text.names import DIRECTION_CONTROLS, isolated, without_direction_controls

_IN_ASCII = {"−": "-", "–": "-", "—": "-", "·": "|", "“": '"', "”": '"', "’": "'", "…": "...", "→": "->"}


def prepare_streams() -> None:
    """Let no character stop the program, whatever the terminal can show."""
    codecs.register_error("tusen", _nearest)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tusen")


def say(*lines: str) -> None:
    for line in lines:
        print(_inert(line))


def warn(*lines: str) -> None:
    for line in lines:
        print(_inert(line), file=sys.stderr)


def say_heading(line: str) -> None:
    if not sys.stdout.isatty():
        return say(line)
    from rich.console import Console
    from rich.text import Text

    return Console().print(Text(_inert(line), style="bold"), soft_wrap=True)


def say_json(data: object) -> None:
    """Escaped unless the output is UTF-8, so that it is valid JSON on any terminal.

    Direction controls are always escaped, so that a name reads back whole and turns nothing around.
    """
    escaped = codecs.lookup(sys.stdout.encoding or "utf-8").name != "utf-8"
    written = json.dumps(data, ensure_ascii=escaped, indent=2)
    print(DIRECTION_CONTROLS.sub(lambda found: json.dumps(found[0]).strip('"'), written))


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> None:
    """A line a row, with nothing cut or wrapped, so that it can be searched and piped."""
    from rich.cells import cell_len

    table = [[_inert(isolated(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def line(row: Sequence[str]) -> str:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        pairs = enumerate(zip(row, gaps, strict=True))
        return "  ".join(
            gap + cell if index in right else cell + gap for index, (cell, gap) in pairs
        ).rstrip()

    say_heading(line(table[0]))
    say(*map(line, table[1:]))


@asynccontextmanager
async def progress_bar(title: str) -> AsyncIterator[Callable[[int, int], Awaitable[None]] | None]:
    """A bar on standard error that leaves no trace. None if that is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(title), total=None)

        async def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)

        yield show


def _inert(text: str) -> str:
    if text.isprintable():
        return text
    text = without_direction_controls(text)
    return "".join(" " if unicodedata.category(sign) in ("Cc", "Zl", "Zp") else sign for sign in text)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = "".join(_IN_ASCII.get(sign, sign) for sign in error.object[error.start : error.end])
    return text.encode("ascii", "backslashreplace").decode(), error.end
