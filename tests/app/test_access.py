"""Who may act, who is told, and what a failed flush leaves behind."""

import asyncio
import inspect
from asyncio import run
from functools import partial

import pytest

from tests.app.scorer import files_in, refused, stamped, started
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, table
from tusen_scorer.app import corrections, games, play, players, settings
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

# Each function's arguments after the access, from a running game and a deleted one.
WRITES = {
    games.start_game: lambda game, gone: (["Eva", "Finn", "Gun"], table()),
    games.rematch: lambda game, gone: (game,),
    games.start_once: lambda game, gone: (
        game.id,
        partial(games.store_new_game, names=game.names, table=table()),
    ),
    games.describe: lambda game, gone: (game.id,),
    games.delete_game: lambda game, gone: (game.id,),
    games.restore_game: lambda game, gone: (gone.id,),
    play.save_entry: lambda game, gone: (game.id, stamped(A_MAKES_100), game.revision),
    play.undo: lambda game, gone: (game.id, game.entries[-1].id),
    play.redo: lambda game, gone: (game.id,),
    play.keep_draft: lambda game, gone: (gone.id, Draft(player=0)),
    corrections.confirm: lambda game, gone: (game, corrections.removing(game, 0)),
    players.rename_player: lambda game, gone: (game.players[0].id, "Eva"),
    players.merge_players: lambda game, gone: (game.players[0].id, gone.players[0].id),
    settings.choose_rules: lambda game, gone: (Rules(zeros="off"),),
    settings.save_rules: lambda game, gone: ("Town", Rules()),
    settings.forget_rules: lambda game, gone: ("Cabin",),
}
READS = {
    **dict.fromkeys(
        [games.summaries, games.deleted_games, games.troubles, players.known_players, settings.settings],
        lambda game, gone: (),
    ),
    play.kept_draft: lambda game, gone: (game,),
    games.following_game: lambda game, gone: (game.id,),
    games.last_table_of: lambda game, gone: (game.names,),
    settings.usual_rules: lambda game, gone: ("pl",),
    players.games_of: lambda game, gone: (game.players[0].id,),
    players.check_merge: WRITES[players.merge_players],
}


@pytest.fixture
def stored(access):
    gone = started(access, ["Dan", "Ebba"], mode="draw").game
    run(games.delete_game(access, gone.id))
    run(settings.save_rules(access, "Cabin", Rules()))
    return started(access).save(A_MAKES_100, B_MAKES_100).undo(), gone


def call(action, access, stored):
    details = {"title": "Cabin"} if action is games.describe else {}
    result = action(access, *(WRITES | READS)[action](*stored), **details)
    return run(result) if action in WRITES else result


def test_every_function_that_takes_an_access_is_listed_here():
    found = {
        function
        for module in (corrections, games, play, players, settings)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if {"access", "archive"} & {*inspect.signature(function).parameters}
        and "ArchiveAccess" in str(inspect.signature(function))
        and not name.startswith("_")
    }
    assert found == {*WRITES, *READS, games.running_game, play.deal_in_play}


def test_a_watcher_and_an_expired_link_are_refused_by_every_action(access, data_dir, stored):
    before, game = files_in(data_dir), stored[0]
    for holder, code in [
        (ArchiveAccess(access.shared, watching=game.id), "watching_only"),
        (ArchiveAccess(access.shared, is_key_valid=lambda: False), "link_expired"),
        (ArchiveAccess(access.shared, game.id, lambda: False), "link_expired"),
    ]:
        for action in WRITES | READS:
            with refused(code):
                call(action, holder, stored)
        assert games.running_game(holder) is None
    assert files_in(data_dir) == before


def test_a_watcher_reads_one_game_until_the_link_is_renewed(access):
    shown, hidden, keys = started(access), started(access), {"first"}
    watcher = ArchiveAccess(access.shared, shown.id, lambda: "first" in keys)
    assert watcher.game(shown.id) == shown.game
    assert play.deal_in_play(watcher, shown.game) == (None, None)
    with refused("watching_only"):
        watcher.game(hidden.id)
    with refused("watching_only"):
        play.deal_in_play(watcher, hidden.game)
    keys.clear()
    with refused("link_expired"):
        watcher.game(shown.id)


@pytest.mark.parametrize("action", WRITES, ids=lambda action: action.__name__)
def test_a_failed_flush_takes_the_write_back(access, data_dir, stored, action):
    async def flush():
        raise Refusal("storage_full")

    def seen():
        return (
            files_in(data_dir),
            games.summaries(access),
            players.known_players(access),
            access.game(stored[0].id),
        )

    shared, before, told = SharedArchive(access.shared.archive, flush), seen(), []
    shared.listen(lambda: told.append(True))
    with refused("storage_full"):
        call(action, ArchiveAccess(shared), stored)
    assert (seen(), told) == (before, [])
    call(action, access, stored)
    assert files_in(data_dir) != before[0]


def test_an_action_is_flushed_and_told_before_the_next_begins(access):
    events, scorers = [], [started(access), started(access)]

    async def flush():
        events.append("flushing")
        await asyncio.sleep(0)
        events.append("flushed")

    async def both():
        await asyncio.gather(
            *(play.save_entry(ArchiveAccess(shared), each.id, A_MAKES_100, 0) for each in scorers)
        )

    shared = SharedArchive(access.shared.archive, flush)
    shared.listen(lambda: events.append("told"))
    run(both())
    assert events == ["flushing", "flushed", "told"] * 2


def test_listeners_hear_of_saves_but_not_of_drafts_until_they_stop(access):
    scorer, heard = started(access), []
    stop = access.shared.listen(lambda: heard.append(scorer.totals))
    run(play.keep_draft(access, scorer.id, Draft(player=0)))
    scorer.save(A_MAKES_100)
    stop()
    stop()
    scorer.save(A_MAKES_100)
    assert heard == [(100, 10, 10)]


def test_a_failing_listener_fails_no_save_and_silences_nobody(access, caplog):
    scorer, heard = started(access), []
    access.shared.listen(lambda: 1 / 0)
    access.shared.listen(lambda: heard.append(scorer.totals))
    scorer.save(A_MAKES_100)
    assert heard == [(100, 10, 10)] and "ZeroDivisionError" in caplog.text
