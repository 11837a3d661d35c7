"""Renaming and merging players."""

from asyncio import run

from tests.app.scorer import files_in, refused, reopened, started
from tests.scoring.shorthand import A_MAKES_100
from tusen_scorer.app import games, players


def ids(access):
    return {player.name: player.id for player in players.known_players(access)}


def test_those_who_played_last_come_first(access):
    old = started(access, ["Anna", "Bo", "Cleo"])
    run(games.describe(access, old.id, started="2019-07-01"))
    started(access, ["Dan", "BO"], mode="auction")
    assert list(ids(access)) == ["Dan", "Bo", "Anna", "Cleo"]


def test_a_rename_shows_everywhere_and_touches_no_game(access, data_dir):
    scorer, other = started(access, ["Ana", "Bo", "Cleo"]).save(A_MAKES_100), reopened(access)
    before, ana = files_in(data_dir / "games"), ids(other)["Ana"]
    run(players.rename_player(access, ana, "ANA"))
    run(players.rename_player(access, ana, " Anna"))
    assert other.game(scorer.id).names == games.summaries(other)[0].names == ("Anna", "Bo", "Cleo")
    assert files_in(data_dir / "games") == before


def test_a_rename_cannot_make_two_names_equal(access):
    started(access, ["Anna", "Bo", "Cleo"])
    with refused("name_taken"):
        run(players.rename_player(access, ids(access)["Bo"], "anna"))
    with refused("no_such_player"):
        run(players.rename_player(access, "nobody", "Dan"))


def test_a_freed_name_is_a_new_person(access):
    old = started(access, ["Anna", "Bo"], mode="auction")
    run(players.rename_player(access, ids(access)["Anna"], "Annika"))
    new = started(access, ["Anna", "Bo"], mode="auction")
    assert [each.id for each in players.games_of(access, ids(access)["Anna"])] == [new.id]
    assert old.game.names == ("Annika", "Bo")


def test_merged_spellings_are_one_player_in_all_their_games(access):
    scorers = [started(access, [name, "Bo", "Cleo"]).save(A_MAKES_100) for name in ("Ana", "Anja", "Anna")]
    known = ids(access)
    run(players.merge_players(access, known["Ana"], known["Anja"]))
    run(players.merge_players(access, known["Anja"], known["Anna"]))
    run(players.rename_player(access, known["Anna"], "Anna K"))
    again = reopened(access)
    assert {again.game(scorer.id).players[0] for scorer in scorers} == {(known["Anna"], "Anna K")}
    assert (set(ids(again)), len(players.games_of(again, known["Anna"]))) == ({"Anna K", "Bo", "Cleo"}, 3)
    assert {scorer.totals for scorer in scorers} == {(100, 10, 10)}


def test_two_who_shared_a_game_cannot_be_merged_even_through_a_third_or_a_deleted_game(access):
    shared = started(access, ["Anna", "Bo"], mode="auction")
    started(access, ["Ana", "Cleo"], mode="auction")
    known = ids(access)
    run(games.delete_game(access, shared.id))
    run(players.merge_players(access, known["Anna"], known["Ana"]))
    for name in ("Anna", "Ana"):
        with refused("merge_deleted_game"):
            run(players.merge_players(access, known["Bo"], known[name]))
    run(games.restore_game(access, shared.id))
    with refused("merge_shared_game"):
        run(players.merge_players(access, known["Bo"], known["Anna"]))
