"""A group's archive on several phones, and games that go from one archive to another."""

import random
from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import Scorer, files_in, refused, started
from tests.examples import LONG
from tests.faults.children import outcome
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, A
from tusen_scorer import open_archive
from tusen_scorer.app import games, play, players, settings, tidying
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.archives import Archives, copy_games, move_game, take_in
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import PRESETS

GROUP = "0123456789abcdef"


def group_of(access):
    return replace(access, shared=run(Archives.of(access).create("Thursday", GROUP)))


@pytest.fixture
def phones(tmp_path):
    return [group_of(open_archive(tmp_path / name)) for name in "abc"]


def send(sender, receiver):
    stored = [sender.archive.games.read(game_id) for game_id in sender.archive.stamps()]
    run(take_in(receiver, stored, sender.archive.facts.all()))


def exchange(*phones):
    for _ in range(2):
        for sender in phones:
            for receiver in phones:
                send(sender, receiver)


def names(access):
    return sorted(player.name for player in players.known_players(access))


def id_of(access, name):
    return access.archive.roster.named(name).id


def two(access, *seated):
    return started(access, seated, mode="draw")


def test_a_rename_a_merge_a_deletion_and_saved_rules_reach_everyone_and_anyone_takes_them_back(phones):
    one, other, _ = phones
    kept, gone = two(one, "Anna", "Bo"), two(one, "Ana", "Bo")
    ana = id_of(one, "Ana")
    run(players.merge_players(one, ana, id_of(one, "Anna")))
    run(players.rename_player(one, id_of(one, "Bo"), "Bosse"))
    run(games.delete_game(one, gone.id))
    run(settings.save_rules(one, "Cabin", PRESETS["polish"]))
    exchange(one, other)
    assert (names(other), [game.id for game in games.summaries(other)]) == (["Anna", "Bosse"], [kept.id])
    assert settings.settings(other).saved_rules == {"Cabin": PRESETS["polish"]}
    run(players.unmerge_player(other, ana))
    run(players.rename_player(other, id_of(other, "Bosse"), "Bo"))
    run(games.restore_game(other, gone.id))
    run(settings.forget_rules(other, "cabin"))
    exchange(one, other)
    assert (gone.game.names, names(one), settings.settings(one).saved_rules) == (
        ("Ana", "Bo"),
        ["Ana", "Anna", "Bo"],
        {},
    )
    assert players.spellings_of(one, id_of(one, "Bo")) == ["Bosse"]
    run(players.forget_spelling(one, "BOSSE"))
    exchange(one, other)
    assert other.archive.roster.spellings() == {}


def test_a_deletion_yields_to_a_deal_that_it_had_not_seen_and_not_to_a_title(phones):
    one, other, _ = phones
    played, titled = (started(one).save(A_MAKES_100) for _ in range(2))
    exchange(one, other)
    for scorer in (played, titled):
        run(games.delete_game(one, scorer.id))
    Scorer(other, played.id).save(B_MAKES_100)
    run(games.describe(other, titled.id, title="Cabin"))
    exchange(one, other)
    assert [[game.totals for game in games.summaries(phone)] for phone in (one, other)] == [
        [(110, 110, 20)]
    ] * 2
    run(games.delete_game(one, played.id))
    exchange(one, other)
    assert games.summaries(other) == []


def test_the_same_new_name_on_two_phones_is_one_player_until_that_is_undone(phones):
    one, other, _ = phones
    two(one, "Dan", "Bo"), two(other, "dan", "Cia")
    exchange(one, other)
    dan = id_of(one, "Dan")
    assert (len(names(one)), len(players.games_of(other, dan))) == (3, 2)
    (twin,) = players.merged_players(other, dan)
    run(players.unmerge_player(other, twin.id))
    exchange(one, other)
    assert [name.lower() for name in names(one) if "an" in name] in (["dan", "dan (2)"], ["dan (2)", "dan"])
    assert len(players.games_of(one, dan)) == len(players.games_of(one, twin.id)) == 1


def test_players_who_are_one_by_their_name_stay_one_through_a_rename(phones):
    one, other, _ = phones
    two(one, "Dan", "Bo"), two(other, "Dan", "Cia")
    exchange(one, other)
    run(players.rename_player(one, id_of(one, "Dan"), "Daniel"))
    exchange(one, other)
    assert names(other) == ["Bo", "Cia", "Daniel"]


def test_a_merge_gives_way_to_a_game_that_the_two_shared_elsewhere(phones):
    one, other, _ = phones
    two(one, "Anna", "Bo"), two(one, "Ana", "Bo")
    exchange(one, other)
    run(players.merge_players(one, id_of(one, "Ana"), id_of(one, "Anna")))
    shared = two(other, "Anna", "Ana")
    exchange(one, other)
    assert one.game(shared.id).names == shared.game.names == ("Anna", "Ana")


def test_two_who_share_a_game_stay_two_when_renames_give_them_one_name(phones):
    one, other, _ = phones
    scorer = two(one, "Anna", "Bo")
    exchange(one, other)
    run(players.rename_player(one, id_of(one, "Anna"), "Dan"))
    run(players.rename_player(other, id_of(other, "Bo"), "Dan"))
    exchange(one, other)
    assert sorted(scorer.game.names) == ["Dan", "Dan (2)"] == names(other)


@pytest.mark.parametrize("seed", range(100 if LONG else 4))
def test_phones_that_do_anything_apart_agree_and_seat_nobody_twice(phones, seed):
    dice, pool, begun = random.Random(seed), ["Anna", "Bo", "Cia", "Dan", "Eva"], 0
    for _ in range(60):
        phone = dice.choice(phones)
        known = [player.id for player in sorted(players.known_players(phone), key=lambda player: player.name)]
        listed, deleted = games.summaries(phone), games.deleted_games(phone)
        merged = [player.id for key in known for player in players.merged_players(phone, key)]
        action = dice.randrange(8)
        if action == 0 or not known:
            begun += bool(two(phone, *dice.sample(pool, 2)))
        elif action == 1:
            outcome(
                run, players.rename_player(phone, dice.choice(known), dice.choice([*pool, "Finn", "Gun"]))
            )
        elif action == 2:
            outcome(run, players.merge_players(phone, dice.choice(known), dice.choice(known)))
        elif action == 3 and merged:
            run(players.unmerge_player(phone, dice.choice(merged)))
        elif action == 4 and listed:
            run(games.delete_game(phone, dice.choice(listed).id))
        elif action == 5 and deleted:
            run(games.restore_game(phone, dice.choice(deleted).id))
        else:
            send(dice.choice(phones), phone)
        assert all(len({*game.players}) == 2 for game in games.summaries(phone) + games.deleted_games(phone))
    exchange(*phones)
    states = [(games.summaries(phone), games.deleted_games(phone), names(phone)) for phone in phones]
    assert states[0] == states[1] == states[2]
    assert len(states[0][0] + states[0][1]) == begun
    assert len(set(states[0][2])) == len(states[0][2])


def test_a_groups_game_cannot_be_removed_for_good_until_the_group_is_left(phones):
    access = phones[0]
    (membership := access.archive.root / "membership.json").write_text("{}")
    run(games.delete_game(access, game_id := started(access).id))
    with refused("group_game_stays"):
        run(tidying.remove_for_good(access, game_id))
    membership.unlink()
    run(tidying.remove_for_good(access, game_id))
    assert games.deleted_games(access) == []


def test_copied_games_bring_only_their_own_players_and_count_once(access):
    group, copied = group_of(access), started(access).save(A_MAKES_100)
    two(access, "Private", "Anna"), two(group, "Anna", "Eva")
    assert [run(copy_games(access, [copied.id], group.shared)) for _ in range(2)] == [1, 0]
    assert (names(group), len(games.summaries(access))) == (["Anna", "Björn", "Celina", "Eva"], 2)
    assert len(players.games_of(group, id_of(group, "Anna"))) == 2


def test_a_game_moves_with_its_draft_and_can_move_back(access):
    group, scorer, told = group_of(access), started(access).save(A_MAKES_100), []
    run(play.keep_draft(access, scorer.id, draft := Draft(revision=1, player=A)))
    for phone in (access, group):
        phone.shared.listen(lambda phone=phone: told.append(phone))
    run(move_game(access, scorer.id, group.shared))
    assert (games.summaries(access), games.running_game(group).id, told) == ([], scorer.id, [access, group])
    assert play.kept_draft(group, group.game(scorer.id)) == draft
    Scorer(group, scorer.id).save(B_MAKES_100)
    run(move_game(group, scorer.id, access.shared))
    assert (games.summaries(group), scorer.totals) == ([], (110, 110, 20))


def test_a_move_whose_flush_fails_leaves_both_archives_as_they_were(access, data_dir):
    async def flush():
        raise Refusal("browser_storage_full")

    group_of(access)
    game_id, before = started(access).id, files_in(data_dir)
    failing = ArchiveAccess(SharedArchive(access.archive, flush))
    with refused("browser_storage_full"):
        run(move_game(failing, game_id, Archives.of(failing).open(GROUP)))
    assert (files_in(data_dir), len(games.summaries(failing))) == (before, 1)
