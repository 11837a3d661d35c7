"""Files to feed the readers."""

import asyncio
import csv
import io
import json

from openpyxl import Workbook

from tusen_scorer.app.backups import make_backup
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.formats.reading import read_games
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

from .examples import GAMES

SHEET = (GAMES / "sheet.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(SHEET)))
ENGLISH = translator("en")


def as_csv(rows, **layout):
    text = io.StringIO()
    csv.writer(text, **layout).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def as_bytes(content):
    content = json.dumps(content) if isinstance(content, dict) else content
    return content.encode() if isinstance(content, str) else content


def read(content, name="file", **options):
    return read_games(name, as_bytes(content), **options).only_game()


def refusal_of(action, *arguments, **options):
    """The refusal that a call ends in, after checking that it can be worded."""
    try:
        action(*arguments, **options)
    except Refusal as refusal:
        assert refusal_text(ENGLISH, refusal)
        return refusal
    raise AssertionError("Nothing was refused")


def backup_of(access):
    return asyncio.run(make_backup(access)).content


def take_in(access, *contents, **options):
    """Import files, and check that what was done is what was planned."""

    async def run():
        files = [(f"file{number}", as_bytes(content)) for number, content in enumerate(contents, start=1)]
        plan = await plan_import(access, files, **options)
        done = await carry_out(access, plan)
        assert done == plan
        return done

    return asyncio.run(run())
