"""Prints all that a page is sent during some deals. Run as a program, `plain` leaves Flet as it comes."""

import asyncio
import json
import re
import sys
import time
from pathlib import Path

import flet as ft
import msgpack
from flet.controls.object_patch import ObjectPatch
from flet.messaging.protocol import configure_encode_object_for_msgpack

from tests.browser.harness import store
from tests.ui import unseen
from tests.ui.table import Clock
from tusen_scorer import open_archive
from tusen_scorer.formats.game_file import read_game

TAPS = [
    *("Anna", "Bid 100", "Hearts", "2", "3", "3", "7", "Save"),
    *("Björn", "Bid 120", "Switch to scores as said", "Score 25", "Score 35", "Failed"),
    *("Menu", "Redeal", "Deal 1", "Back", "Undo", "Back", "New game"),
]
_RANDOM = r'(screen|dialog)-+\d+|"uid": "\w+"|"_i": \d+|/game/[\w-]+|\d\d?:\d\d'


def _print_patches():
    """One line a patch. Its steps and their fields are sorted, and what is random is left out."""
    to_message, encode = ObjectPatch.to_message, configure_encode_object_for_msgpack(ft.BaseControl)

    def printing(patch):
        steps = msgpack.unpackb(msgpack.packb(patch.patch, default=encode))
        lines = (json.dumps(step, sort_keys=True, default=str) for step in steps)
        if steps:
            print(sorted(re.sub(_RANDOM, "", line) for line in lines))
        return to_message(patch)

    ObjectPatch.to_message = printing


async def _play(folder):
    """The clock moves only between taps, so that timers fire in the same order on a busy machine."""
    clock = time.monotonic = Clock()
    game_id = store(folder, read_game({"players": ["Anna", "Björn", "Celina"], "entries": []}))
    phone = await unseen.UnseenPhone(open_archive(folder), route=f"/game/{game_id}").open()
    for label in TAPS:
        await phone.tap(label)
        for _ in range(3):
            clock.now += 1
            await phone.settle()
        print("After", label, re.sub(_RANDOM, "", str(phone.words())))


if __name__ == "__main__":
    if sys.argv[2] == "plain":
        unseen.take_shortcuts = lambda: None
    _print_patches()
    asyncio.run(_play(Path(sys.argv[1])))
