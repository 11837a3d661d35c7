import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.examples import evening, load, random_game
from tests.files import read, refusal_of
from tusen_scorer.app.corrections import adopting, removing
from tusen_scorer.formats.backup import BackupReader, Contents, Records, is_backup, write_backup
from tusen_scorer.formats.game_file import FORMAT, write_game
from tusen_scorer.formats.json_text import JsonStream
from tusen_scorer.scoring.rules import PRESETS

TEXT = json.dumps(load("evening.json"), ensure_ascii=False)
GAMES = [replace(random_game(seed), id=f"game-{seed}") for seed in range(60)]
BACKUP = b"".join(write_backup(Contents(games=GAMES)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_game_file_in_any_encoding(encoding):
    game = read(TEXT.encode(encoding)).game
    assert (game.names, game.replay().position.totals) == (("Celina", "Anna", "Björn"), (1000, 175, 785))


@pytest.mark.parametrize(
    ("bid", "code"),
    [
        ('100, "bid": 105', "key_twice"),
        ("NaN", "not_whole_number"),
        ("-Infinity", "not_whole_number"),
        ("100.0", "not_whole_number"),
        ("1e999", "not_whole_number"),
        ("9" * 5000, "number_too_large"),
        ("[" * 9 + "]" * 9, "nested_too_deep"),
        ("[" * 100_000, "nested_too_deep"),
        ("100,", "not_json"),
        ('100, "note": "\\ud800"', "control_character"),
    ],
    ids=range(10),
)
def test_what_json_lets_through_is_refused(bid, code):
    assert refusal_of(read, TEXT.replace('"bid": 100', f'"bid": {bid}', 1)).code == code


def test_a_fault_is_placed_by_line_whatever_the_pieces():
    text = '{"a": [1,\n 2,\n  x' + " " * 50 + "]}"
    for pieces in ([text], list(text)):
        assert refusal_of(JsonStream(pieces).value).facts | {"value": ""} == {
            "line": 3,
            "position": 3,
            "value": "",
        }


@given(st.integers(1, 90))
def test_the_size_of_the_pieces_changes_nothing(size):
    text = json.dumps(
        [123456789, -1.5e10, True, None, "é\\" * 30, {"a": [False]}, *load("evening.json")["entries"]]
    )
    stream = JsonStream(text[start : start + size] for start in range(0, len(text), size))
    assert [stream.value() for _ in stream.items()] == json.loads(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_has_saved(encoding):
    content = json.dumps(json.loads(BACKUP), indent=2, sort_keys=True, ensure_ascii=False).encode(encoding)
    assert is_backup(content)
    assert list(BackupReader(content)) == [Records([]), *GAMES]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (BACKUP[:-3], "json_cut_off"),
        (BACKUP + b"{}", "not_json"),
        (BACKUP.replace(b'"backup":%d' % FORMAT, b'"backup":%d' % (FORMAT + 1)), "newer_format"),
        (BACKUP.replace(b'"games"', b'"gaems"'), "unknown_key"),
        (BACKUP.replace(b"game-59", b"game-58"), "id_twice"),
        (BACKUP.replace("ö".encode(), b"\xf6"), "backup_garbled"),
        (b'{"backup": 1}', "missing"),
        (b'{"backup": 1, "games": ["' + b"x" * 27_000_000 + b'"]}', "game_too_large"),
    ],
    ids=range(8),
)
def test_a_bad_backup_is_refused(content, code):
    assert refusal_of(lambda: list(BackupReader(content))).code == code


def test_a_file_that_contradicts_its_log_is_refused():
    game = evening()
    data = write_game(game.changed([adopting(game, PRESETS["classic"])]))
    assert refusal_of(read, data | {"rules": {"preset": "russian"}}).code == "log_disagrees"
    assert refusal_of(read, data | {"entries": data["entries"][1:]}).code == "log_disagrees"


def test_a_senseless_entry_cannot_hide_in_the_log():
    game = evening()
    data = write_game(game.changed([removing(game, 0)]))
    data["changes"][0]["after"]["bid"] = data["changes"][-1]["before"]["bid"] = 5
    refusal = refusal_of(read, data)
    assert (refusal.code, refusal.place["change"]) == ("bid_too_low", 1)


def test_other_rules_apply_though_the_log_changed_them():
    game = evening()
    data = write_game(game.changed([adopting(game, PRESETS["classic"])]))
    first, second = (read(data, rules=lambda own: PRESETS["russian"]) for _ in range(2))
    assert (first.game.table.rules, first.rescored) == (PRESETS["russian"], True)
    assert first == second
