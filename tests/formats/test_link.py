import json
import random
import re
import tracemalloc
import zlib
from dataclasses import replace
from textwrap import fill
from typing import get_args
from urllib.parse import quote

import pytest

from tests.examples import GAMES, LONG, evening, load
from tests.faults.fuzz import spoil_bytes, spoil_json
from tests.formats.link_games import as_played, much_changed
from tusen_scorer.formats.game_file import read_game, write_logged_game
from tusen_scorer.formats.json_text import compact
from tusen_scorer.formats.limits import LARGEST_FILE
from tusen_scorer.formats.link import find_links, pack, read_link, sealed, site_address, unpack, write_link
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.change import Act
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

SITE = "https://example.org/tusen/"
PLAYED = as_played(evening())
LINK = write_link(PLAYED)


def refused(text):
    with pytest.raises(Refusal) as raised:
        read_link(text)
    assert refusal_text(translator("en"), raised.value)
    return raised.value.code


def deflated(*parts):
    deflater = zlib.compressobj(9, wbits=-15)
    return b"".join(map(deflater.compress, parts)) + deflater.flush()


def test_every_kind_of_entry_and_change_comes_back_as_it_was():
    games = [much_changed(seed) for seed in range(40)]
    assert {change.act for game in games for change in game.changes} == set(Act)
    assert {type(entry) for game in games for entry in game.entries} == set(get_args(Entry))
    for game in games:
        assert read_link(write_link(game, SITE)) == game


def test_a_game_with_no_id_is_given_none():
    game = evening()
    assert not game.id
    assert read_link(write_link(game)) == game


def test_a_link_of_version_1_opens_for_good():
    link = (GAMES / "link-1.txt").read_text(encoding="ascii")
    assert read_link(link) == read_game(load("link-1.json"))


@pytest.mark.parametrize("game", [evening(), *(as_played(evening(), seed) for seed in range(5))])
def test_the_evening_takes_at_most_1400_characters_that_no_chat_would_change(game):
    site, _, link = write_link(game, SITE).partition("#")
    assert site == SITE
    assert len(link) <= 1400
    assert re.fullmatch(r"/link/1-[A-Za-z0-9_-]+[0-9a-f]", link)


@pytest.mark.parametrize(
    "message",
    ["{}", "Here: #{}.", "_{}_", f"[i går]({SITE}#{{}})", f"Игра {SITE}#{{}}вот\n", '"{}"', "{0} - {0}"],
)
def test_a_link_is_found_among_other_words(message):
    assert find_links(message.format(LINK)) == [LINK]
    assert read_link(message.format(LINK)) == PLAYED


@pytest.mark.parametrize(
    "mangled",
    [
        *(fill(f"See {SITE}#{LINK} and more words", width) for width in (3, 31, 72, 76)),
        "\r\n> ".join(re.findall(".{1,60}", f"{SITE}#{LINK}")) + "\r\n> Thanks",
        "\u200b".join(re.findall(".{1,20}", LINK)),
        quote(f"{SITE}#{LINK}", safe=""),
        "https://mail.example/?url=" + quote(quote(f"{SITE}#{LINK}", safe=""), safe="") + "&data=1",
        f"{SITE}%23" + LINK.replace("-", "%2D").replace("_", "%5F"),
    ],
    ids=range(9),
)
def test_a_link_that_a_messenger_has_wrapped_or_percent_encoded_is_read(mangled):
    assert find_links(mangled) == [LINK]
    assert read_games("message.txt", mangled.encode()).game(0).game == PLAYED


def test_two_wrapped_links_are_told_apart_and_one_that_lacks_a_line_is_refused():
    other = write_link(as_played(evening(), 1))
    assert find_links(fill(f"{LINK} {other}", 70)) == [LINK, other]
    lines = fill(LINK, 70).splitlines()
    assert refused("\n".join(lines[:3] + lines[4:])) == "link_damaged"


def test_other_addresses_are_not_taken_for_a_game():
    assert refused("See https://example.org/link/1-abc, ./link/notes.csv and /links/") == "no_link"


def test_a_link_that_is_cut_or_altered_anywhere_is_refused():
    for at in range(len("/link/"), len(LINK)):
        other = "0" if LINK[at] != "0" else "1"
        for spoilt in (LINK[:at], LINK[:at] + other + LINK[at + 1 :], LINK[:at] + LINK[at + 1 :]):
            assert refused(spoilt) == "link_damaged"


def test_a_newer_link_or_game_is_called_newer():
    assert refused(sealed(b"unknown", version=2)) == "link_newer"
    assert (
        refused(sealed(pack(compact(write_logged_game(PLAYED) | {"format": 99}).encode()))) == "newer_format"
    )


def test_a_link_is_checked_as_a_file_is():
    text = compact(write_logged_game(PLAYED))
    for old, new, code in (
        ('"mode"', '"mood"', "unknown_key"),
        ('"declarer":"Anna"', '"declarer":"Nobody"', "unknown_player"),
        ('"parents":["', '"parents":["x', "change_out_of_step"),
        ('"Celina"', '"Ce\\u001blina"', "control_character"),
    ):
        assert refused(sealed(pack(text.replace(old, new).encode()))) == code


@pytest.mark.parametrize(
    "parts", [[b" " * 2**20] * 100, [b"\x030;" * (LARGEST_FILE // 10)]], ids=["by zlib", "by its marks"]
)
def test_a_link_that_unpacks_too_far_is_refused_before_it_has(parts):
    link = sealed(deflated(*parts))
    tracemalloc.start()
    try:
        assert refused(link) == "link_too_large"
        assert tracemalloc.get_traced_memory()[1] < 5 * LARGEST_FILE
    finally:
        tracemalloc.stop()


def test_no_link_is_written_that_could_not_be_read():
    entries = [replace(PLAYED.entries[0], id="", note="x" * 2000)] * 2600
    with pytest.raises(Refusal, match="too_long_for_link"):
        write_link(PLAYED.opened().with_entries(entries))


def test_whatever_a_link_holds_it_gives_a_game_or_a_refusal_in_words():
    """Each is sealed after it is spoilt, or the check alone would refuse nearly all."""
    dice, games, codes = random.Random(14), 0, set()
    texts = [compact(write_logged_game(much_changed(seed, 6))).encode() for seed in range(10)]
    marks = [b"\x01", b"\x020;", b"\x02-1;", b"\x0299;", b"\x03999999999999;", b"\x04-5;", b"\x03", b"\xff"]
    for _ in range(50_000 if LONG else 1000):
        text = dice.choice(texts)
        at = dice.randrange(len(packed := pack(text)))
        match dice.randrange(4):
            case 0:
                packed = pack(spoil_json(dice, text))
            case 1:
                packed = pack(spoil_bytes(dice, text))
            case 2:
                packed = pack(text[:at] + dice.choice(marks) + text[at:])
            case _:
                packed = packed[:at] + dice.randbytes(dice.randrange(3)) + packed[at + dice.randrange(3) :]
        try:
            game = read_link(sealed(packed))
        except Refusal as refusal:
            assert refusal_text(translator("en"), refusal)
            codes.add(refusal.code)
        else:
            assert summarise(game, game.replay()).entries == len(game.entries)
            assert read_link(write_link(game)) == game
            games += 1
    assert games > 20
    assert len(codes) > 10


def test_any_json_text_is_unpacked_as_it_was_packed():
    times = ["9999-12-31T23:59:59", "0001-01-01T00:00:00", "0000-01-01T00:00:00", "2026-03-14T24:00:00"]
    text = json.dumps([*times, {"index": 10**12}, {"index": -1}, "A" * 16, "a" * 16, "a" * 17, "a" * 16])
    assert unpack(pack(compact(json.loads(text)).encode())) == compact(json.loads(text))


@pytest.mark.parametrize(
    ("typed", "site"),
    [
        (" anna.github.io/tusen ", "https://anna.github.io/tusen/"),
        (f"{SITE}#/game/1", SITE),
        ("http://127.0.0.1:8000", "http://127.0.0.1:8000/"),
        (f"{SITE}index.html", f"{SITE}index.html"),
    ],
)
def test_a_site_is_taken_as_people_type_it(typed, site):
    assert site_address(typed, as_folder=True) == site


@pytest.mark.parametrize("typed", ["", "my site", "javascript:alert(1)", "ftp://a.se/", "https://a.se/\x1b"])
def test_what_is_not_a_site_is_refused(typed):
    with pytest.raises(Refusal, match="not_a_site"):
        site_address(typed)
