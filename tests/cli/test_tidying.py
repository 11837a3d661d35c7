"""`tusen tidy`, the notice of damage after every command, and `tusen history` for pairs."""

import json
from asyncio import run

import pytest

from tests.app.scorer import files_in, started
from tests.examples import load
from tests.scoring.shorthand import set_totals
from tusen_scorer.app.games import delete_game


@pytest.mark.parametrize("name", ["facts.json", "game"])
def test_a_dry_run_moves_nothing_and_every_command_tells_of_damage_until_it_is_dismissed(
    tusen, saved, access, data_dir, name
):
    game_id, file = started(access).id, saved(load("evening.json"))
    started(access)
    path = data_dir / (f"games/{game_id}.json" if name == "game" else name)
    path.write_bytes(path.read_bytes()[:40])
    before = files_in(data_dir)
    assert f"{path.name}: This file is damaged" in tusen("import", "--dry-run", file).err
    assert files_in(data_dir) == before
    commands = [["history"], ["stats"], ["score", file], ["import", file], ["tidy"], ["link", "nothing"]]
    for command in commands:
        err = tusen(*command).err
        assert (err.count(path.name), "tusen tidy --dismiss" in err) == (1, True), command
    assert tusen("tidy", "--dismiss") == (0, "", "")
    assert not any("damaged" in tusen(*command).err for command in commands)


def test_tidy_lists_and_removes_a_deleted_game_and_then_its_player(tusen, access):
    game_id = started(access, ["Anna", "Bjron"], mode="draw").id
    assert tusen("tidy").out == "There is no deleted game, and no player without games.\n"
    assert tusen("tidy", "--game", game_id).status == 1
    run(delete_game(access, game_id))
    assert game_id in tusen("tidy").out
    assert "Bjron is in a game or a deleted game" in tusen("tidy", "--player", "bjron").err
    assert tusen("tidy", "--game", game_id, "--player", "bjron").status == 0
    assert tusen("tidy").out == "Players with no games\nAnna\n"


def test_history_has_all_four_of_a_game_in_pairs(tusen, access):
    started(access, ["Anna", "Bo", "Cia", "Dan"], mode="pairs").save(set_totals(300, 1000, final=True))
    (game,) = json.loads(tusen("history", "--json").out)
    assert game["totals"] == {"Anna": 300, "Bo": 1000, "Cia": 300, "Dan": 1000}
    assert (game["players"], game["winners"]) == (["Anna", "Bo", "Cia", "Dan"], ["Bo", "Dan"])
    assert "Anna & Cia 300 · Bo & Dan 1000" in tusen("history").out
