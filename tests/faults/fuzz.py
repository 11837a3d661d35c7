"""Spoils good files in seeded ways and reads them: `python -m tests.faults.fuzz KIND ROUNDS`."""

import io
import json
import random
import re
import signal
import sys
import zipfile
from dataclasses import replace

from tests.examples import random_game
from tusen_scorer.app.corrections import adopting, removing
from tusen_scorer.archive.settings import rules_as_values
from tusen_scorer.formats.backup import BackupReader, Contents, is_backup, write_backup
from tusen_scorer.formats.fingerprint import fingerprint
from tusen_scorer.formats.game_file import game_file_text, write_game
from tusen_scorer.formats.page import write_page
from tusen_scorer.formats.reading import read_games
from tusen_scorer.formats.sheets.write import write_csv, write_sheet, write_xlsx
from tusen_scorer.game.facts import NAME, RULES, Fact
from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import first_slip
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

KINDS = ("json", "logged", "csv", "xlsx", "backup")
CPU_SECONDS_A_FILE = 20
SCRAPS = [
    *(
        b"",
        b'"',
        b",",
        b";",
        b"\t",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"\xef\xbb\xbf",
        b"{",
        b"]",
        b"\\",
        b"'",
        b"-",
    ),
    *(
        b"NaN",
        b"1e999",
        b"-1",
        b"0",
        b"1,000",
        b"999999999",
        b"9" * 5000,
        b"[" * 5000,
        b'" ' * 5000,
        b" " * 50000,
    ),
    *(
        b"Anna",
        b"Bid",
        b"Total",
        b"Anna total",
        b"redeal",
        b"adjustment",
        b"mode,draw\n",
        b"sep=^\n",
        "²٣".encode(),
    ),
]
VALUES = [
    None,
    True,
    -1,
    0,
    3,
    10**12,
    1.5,
    "",
    "Anna",
    "four",
    "undo",
    "rules",
    "pairs",
    "totals",
    "seats",
    "?",
    "\ud800",
    "0001-01-01",
    [],
    {},
    [[]],
]


def spoil_bytes(dice, content):
    parts = re.split(rb"(\w+)", content)
    for _ in range(dice.choice([1, 1, 2, 5])):
        at = dice.randrange(len(parts))
        parts[at] = dice.choice([*SCRAPS, dice.randbytes(3), *dice.choices(parts, k=20)])
    content = b"".join(parts)
    return content[: dice.randrange(len(content))] if dice.random() < 0.05 else content


def spoil_json(dice, content):
    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    data = json.loads(content)
    everywhere = list(places(data))
    (node, key), (other, other_key) = dice.sample(everywhere, 2)
    node[key] = json.loads(json.dumps(dice.choice([*VALUES, *[other[other_key]] * 5])))
    if dice.random() < 0.2:
        del node[key]
    return json.dumps(data).encode()


def spoil_workbook(dice, content):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        spoilt = dice.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 20])
        for name in old.namelist():
            data = old.read(name)
            if name == spoilt and dice.random() < 0.5:
                word = dice.choice([b"x", b"-5", b"1.5", b"", b"Bid", b"95", b"Anna"])
                data = re.sub(
                    rb">[^<>]+<", lambda old, by=word: b">%s<" % by if dice.random() < 0.02 else old[0], data
                )
            elif name == spoilt:
                data = spoil_bytes(dice, data)
            new.writestr(name, data)
    return file.getvalue()


def facts_about(game):
    stated = [(NAME, f"{seat:016}", name) for seat, name in enumerate(game.names)]
    stated += [(RULES, *saved) for saved in rules_as_values({"Ours": game.table.rules}).items()]
    return [Fact(f"{number:016}", 0, "", "", *fact) for number, fact in enumerate(stated)]


def spoilt_file(kind, seed):
    dice, game = random.Random(seed), replace(random_game(seed, entries=6, later=seed % 2 == 1), id="game")
    if kind == "csv":
        return spoil_bytes(dice, write_csv(write_sheet(game, dice.choice(["en", "uk"]))))
    if kind == "xlsx":
        return dice.choice([spoil_bytes, *[spoil_workbook] * 5])(dice, write_xlsx(write_sheet(game)))
    logged = game.changed([removing(game, 1), adopting(game, game.table.rules.changed({"zeros": "off"}))])
    content = {
        "json": json.dumps(write_game(game) | {"changes": []}).encode(),
        "logged": game_file_text(logged).encode(),
        "backup": b"".join(write_backup(Contents(facts_about(game), [logged]))),
    }[kind]
    return dice.choice([spoil_bytes, spoil_json])(dice, content)


def use(content, t):
    """Read a file, and do with its games what the app would."""
    if is_backup(content):
        games = [each for each in BackupReader(content) if isinstance(each, Game)]
    else:
        reading = read_games("file", content).only_game()
        first_slip(reading.game.replay(), reading.paper)
        games = [reading.game]
    for game in games:
        summarise(game, game.replay())
        write_page(t, game).encode()
        write_csv(write_sheet(game))
        assert fingerprint(read_games("again", game_file_text(game).encode()).game(0).game) == fingerprint(
            game
        )


def main(kind, rounds):
    t, results, codes = translator("en"), 0, set()
    for seed in range(rounds):
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_FILE)
        print("seed", seed, end="\r", file=sys.stderr, flush=True)
        try:
            use(spoilt_file(kind, seed), t)
            results += 1
        except Refusal as refusal:
            refusal_text(t, refusal).encode()
            codes.add(refusal.code)
    print(results, len(codes))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
