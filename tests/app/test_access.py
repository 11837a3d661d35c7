"""Who may act, who is told, and what a failed flush leaves behind."""

import asyncio
import inspect
import pkgutil
import shutil
from asyncio import run
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest

from tests.app.scorer import Scorer, files_in, refused, stamped, started
from tests.files import ENGLISH, backup_of
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, set_totals, table
from tusen_scorer import app, open_archive
from tusen_scorer.app import (
    archives,
    backups,
    contest,
    corrections,
    earlier_exports,
    exporting,
    games,
    lineup,
    next_game,
    old_games,
    pacing,
    play,
    players,
    rounds,
    seats,
    settings,
    sheet_roles,
    tidying,
    versions,
)
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.importing import doubles, plan, read
from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.app.scorekeeper import Scorekeeper, stored_draft
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.merging import other_versions
from tusen_scorer.game.sheet_layout import Choices
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

GROUP, DAY = "0123456789abcdef", "2019-04-20"
NAMES = ["Eva", "Finn", "Gun"]
RESULT, ROW = set_totals(1000, 640, 455, final=True), set_totals(100, 20, 30)
FILES = [("results.csv", b"Date,Ida,Jon,Kim\n2018-01-06,1000,420,615\n")]

# Each function's arguments after the access, made from the `stored` fixture.
WRITES = {
    archives.copy_games: lambda s: ([s.game.id], s.group),
    archives.move_game: lambda s: (s.game.id, s.group),
    archives.rename_group: lambda s: ("Friday",),
    archives.take_in: lambda s: ([s.elsewhere],),
    backups.note_backup: lambda s: (s.backup,),
    backups.put_off_backup: lambda s: (),
    backups.restore_groups: lambda s: (s.backup_from_elsewhere, True),
    contest.change_contest: lambda s: (),
    contest.choose_phone_owner: lambda s: (s.game.players[0],),
    corrections.confirm: lambda s: (s.game, corrections.removing(s.game, 0)),
    doubles.answer_double: lambda s: (s.double, None),
    doubles.join_doubles: lambda s: (),
    games.delete_game: lambda s: (s.game.id,),
    games.describe: lambda s: (s.game.id,),
    games.restore_game: lambda s: (s.deleted.id,),
    games.start_game: lambda s: (NAMES, table()),
    games.start_once: lambda s: (s.game.id, partial(games.store_new_game, names=NAMES, table=table())),
    next_game.start_next_game: lambda s: (s.game, games.same_table(s.game), s.game.names),
    old_games.add_old_game: lambda s: (DAY, NAMES, table(), RESULT),
    old_games.add_row: lambda s: (s.typed, RESULT),
    old_games.take_back_row: lambda s: (s.typed,),
    plan.carry_out: lambda s: (s.plan,),
    play.keep_draft: lambda s: (s.game.id, Draft(player=0)),
    play.redo: lambda s: (s.game.id,),
    play.save_entry: lambda s: (s.game.id, stamped(A_MAKES_100), s.game.revision),
    play.undo: lambda s: (s.game.id, s.game.entries[-1].id),
    players.forget_spelling: lambda s: ("Ulla",),
    players.merge_players: lambda s: (s.game.players[0].id, s.deleted.players[0].id),
    players.rename_player: lambda s: (s.game.players[0].id, "Hanna"),
    players.unmerge_player: lambda s: (s.merged.id,),
    rounds.draw_round: lambda s: ([*NAMES, *s.game.names], Rules(), "{}:{}".format),
    seats.carry_over: lambda s: (s.game, seats.as_it_stands(s.game).seated("Eva")),
    settings.choose_rules: lambda s: (Rules(zeros="off"),),
    settings.forget_rules: lambda s: ("Cabin",),
    settings.save_rules: lambda s: ("Town", Rules()),
    sheet_roles.remember_roles: lambda s: (s.sheet,),
    tidying.dismiss_damage: lambda s: (),
    tidying.remove_for_good: lambda s: (s.deleted.id,),
    tidying.remove_player: lambda s: (s.unseated.id,),
    versions.choose_version: lambda s: (s.disputed, next(other_versions(s.disputed)).choice),
    Archives.create: lambda s: ("Friday",),
    Scorekeeper.redeal: lambda s: (),
    Scorekeeper.redo: lambda s: (),
    Scorekeeper.save: lambda s: (stamped(B_MAKES_100),),
    Scorekeeper.undo: lambda s: (),
}
KEYWORDS = {games.describe: {"title": "Cabin"}, contest.change_contest: {"first_month": 9}}
READS = {
    **dict.fromkeys(
        [
            backups.backup_is_due,
            backups.games_at_risk,
            backups.last_backup,
            backups.make_backup,
            contest.contest_of,
            contest.phone_name,
            contest.phone_owner,
            doubles.open_doubles,
            games.deleted_games,
            games.summaries,
            games.troubles,
            players.known_players,
            rounds.last_round,
            settings.settings,
            sheet_roles.remembered_choices,
            tidying.may_remove_for_good,
            tidying.players_without_games,
            Archives.of,
            ImportRequest.plan,
        ],
        lambda s: (),
    ),
    doubles.doubles_among: lambda s: ([s.double.first, s.double.second],),
    earlier_exports.is_earlier_export: lambda s: FILES[0],
    exporting.export_game: lambda s: (s.typed.id, "json", ENGLISH),
    exporting.export_results: lambda s: ("csv", ENGLISH),
    games.following_game: lambda s: (s.game.id,),
    games.last_table_of: lambda s: (s.game.names,),
    lineup.roster_places: lambda s: (NAMES,),
    old_games.has_twin: lambda s: (s.typed,),
    old_games.was_there_already: lambda s: (s.typed,),
    plan.plan_import: lambda s: (FILES,),
    play.deal_in_play: lambda s: (s.typed,),
    play.kept_draft: lambda s: (s.game,),
    players.check_merge: WRITES[players.merge_players],
    players.games_of: lambda s: (s.game.players[0].id,),
    players.merged_players: lambda s: (s.game.players[0].id,),
    players.merged_with_games: lambda s: (s.game.players[0].id,),
    players.spellings_of: lambda s: (s.game.players[0].id,),
    settings.usual_rules: lambda s: ("pl",),
}
# What the screen of a watched game asks: the arguments, and all that the watcher is told.
WATCHED = {
    contest.news_of_win: lambda s: ((s.game.id,), None),
    games.running_game: lambda s: ((), None),
    next_game.evening_around: lambda s: ((s.game.id,), None),
    next_game.everyone_present: lambda s: ((s.game,), tuple(s.game.names)),
    next_game.games_so_far: lambda s: ((s.game,), []),
    stored_draft: lambda s: ((s.game, ""), None),
    versions.own_device: lambda s: ((), s.game.changes[0].device),
    versions.phone_names: lambda s: ((), {}),
}
WITHOUT_AN_ARCHIVE = {pacing.Pace.finish, pacing.Pace.reached, read.read_file}


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """An archive in which every action has something to do."""
    access, other = (open_archive(tmp_path_factory.mktemp(name)) for name in ("here", "there"))
    run(Archives.of(access).create("Thursday", GROUP))
    run(Archives.of(other).create("Sunday", GROUP[::-1]))
    run(settings.save_rules(access, "Cabin", Rules()))
    deleted = started(access, ["Dan", "Ebba"], mode="draw").game
    run(games.delete_game(access, deleted.id))

    forgotten = started(access, ["Ulla", "Ylva", "Zoe"]).game
    run(games.delete_game(access, forgotten.id))
    run(tidying.remove_for_good(access, forgotten.id))
    run(players.rename_player(access, forgotten.players[0].id, "Ullis"))
    run(players.merge_players(access, forgotten.players[1].id, forgotten.players[0].id))

    disputed = started(access).id
    run(archives.take_in(other, [access.game(disputed)]))
    Scorer(access, disputed).save(A_MAKES_100)
    Scorer(other, disputed).save(B_MAKES_100)
    names = access.game(disputed).names
    typed_twice = [
        run(old_games.add_old_game(phone, DAY, names, table(), RESULT)) for phone in (access, other)
    ]
    run(archives.take_in(access, [other.game(disputed), typed_twice[1]]))

    (access.archive.root / "games" / "damaged.json").write_text("{")
    games.summaries(access)
    assert games.troubles(access)
    return SimpleNamespace(
        root=access.archive.root,
        game=started(access).save(A_MAKES_100, B_MAKES_100).undo(),
        typed=run(old_games.add_old_game(access, DAY, NAMES, table(), ROW)),
        deleted=deleted,
        disputed=access.game(disputed),
        double=doubles.open_doubles(access)[0],
        merged=forgotten.players[1],
        unseated=forgotten.players[2],
        backup=run(backups.make_backup(access)),
        plan=run(plan.plan_import(access, FILES)),
        sheet=read_games(*FILES[0], choices=Choices(players=("Ida", "Jon"))).sheet,
        elsewhere=started(other).game,
        backup_from_elsewhere=backup_of(other),
    )


@pytest.fixture
def stored(prepared, data_dir):
    shutil.copytree(prepared.root, data_dir, dirs_exist_ok=True)
    return prepared


def call(action, access, stored):
    """Call a function with the access, or a method on what the access gives."""
    group = access.shared.group(GROUP)
    arguments = (WRITES | READS)[action](SimpleNamespace(**vars(stored), group=group))
    receivers = {
        "Archives": lambda: [] if action == Archives.of else [Archives.of(access)],
        "ImportRequest": lambda: [ImportRequest(FILES)],
        "Scorekeeper": lambda: [Scorekeeper(access, stored.game.id, lambda replay: None, lambda: False)],
    }

    async def called():
        receiver = receivers.get(action.__qualname__.split(".")[0], list)()
        result = action(
            *receiver, *[access] * takes_an_access(action), *arguments, **KEYWORDS.get(action, {})
        )
        return await result if inspect.isawaitable(result) else result

    return run(called())


def takes_an_access(function):
    return any("ArchiveAccess" in str(given) for given in inspect.signature(function).parameters.values())


def public_functions():
    """Every function and method that a module in `app` defines under a public name."""
    for found in pkgutil.walk_packages(app.__path__, f"{app.__name__}."):
        module = import_module(found.name)
        classes = [owner for name, owner in inspect.getmembers(module, inspect.isclass) if name[0] != "_"]
        for owner in (module, *classes):
            for name, function in inspect.getmembers(owner, inspect.isroutine):
                if name[0] != "_" and getattr(function, "__module__", "") == module.__name__:
                    yield function


def test_every_function_that_takes_an_access_or_could_write_is_listed_here():
    """A write waits for its turn, so only a coroutine can begin one."""
    found = {
        function
        for function in public_functions()
        if takes_an_access(function) or inspect.iscoroutinefunction(function)
    }
    assert found == {*WRITES, *READS, *WATCHED, *WITHOUT_AN_ARCHIVE}


def test_a_watcher_and_an_expired_link_are_refused_by_every_action(stored, access, data_dir):
    before = files_in(data_dir)
    for holder, code in [
        (ArchiveAccess(access.shared, watching=stored.game.id), "watching_only"),
        (ArchiveAccess(access.shared, is_key_valid=lambda: False), "link_expired"),
        (ArchiveAccess(access.shared, stored.game.id, lambda: False), "link_expired"),
    ]:
        for action in WRITES | READS:
            with refused(code):
                call(action, holder, stored)
        assert games.running_game(holder) is None
    assert files_in(data_dir) == before


def test_what_is_not_listed_as_a_write_stores_nothing_and_tells_a_watcher_of_no_other_game(
    stored, access, data_dir
):
    before = files_in(data_dir)
    for action in READS:
        call(action, access, stored)
    for action, case in WATCHED.items():
        arguments, told = case(stored)
        action(access, *arguments)
        assert action(ArchiveAccess(access.shared, watching=stored.game.id), *arguments) == told, action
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


@pytest.mark.parametrize("action", WRITES, ids=lambda action: action.__qualname__)
def test_a_failed_flush_takes_the_write_back(stored, access, data_dir, action):
    async def flush():
        raise Refusal("storage_full")

    def seen():
        return (
            files_in(data_dir),
            games.summaries(access),
            players.known_players(access),
            access.game(stored.game.id),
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
            *(play.save_entry(ArchiveAccess(shared), scorer.id, A_MAKES_100, 0) for scorer in scorers)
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
