"""An archive in which every feature that touches a file has been used."""

from asyncio import run
from dataclasses import replace

from tests.app.scorer import Scorer, played, started
from tests.files import take_in
from tests.scoring.shorthand import (
    A_FAILS_100,
    A_MAKES_100,
    A_MAKES_120,
    B_MAKES_100,
    REST,
    A,
    deal,
    said,
    set_totals,
)
from tusen_scorer.app import corrections, games, players, seats, settings
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.change import Act, Change, Starts
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.cards import OTHER_CARD
from tusen_scorer.scoring.rules import OPTIONS, Rules
from tusen_scorer.scoring.table import Start

LATER_RULES = {
    name: value
    for name, option in OPTIONS.items()
    for value in option.values
    if option.format_of(value) > 1 and value != getattr(Rules(), name)
}
"""A value that the first release does not know, for each house rule that has one."""


def use(access):
    """Gives the ids by title of the games that the first release could hold, and of those it could not."""
    old = {
        "Evening": played(access),
        "Among four": started(access, mode="four", preset="polish").save(
            deal(A, 100, REST, 10, 10, None, talon=("AH", "KS", "QS"))
        ),
        "Two versions": _merged(access),
    }
    newer = {
        "Pairs": started(access, mode="pairs").save(said(A, 120, None, 40, made=True)),
        "As said": started(access).save(said(A, 120, None, 25, 35, made=True)),
        "Totals": started(access).save(set_totals(1000, 415, -60, final=True)),
        "Undone totals": started(access).save(A_MAKES_100, set_totals(5, 5, 5)),
        "Other talon card": started(access, mode="four", preset="polish").save(
            deal(A, 100, REST, 10, 10, None, talon=("AH", OTHER_CARD, OTHER_CARD))
        ),
        "Reseated": started(access).save(A_MAKES_100),
        "Substitute": started(access).save(A_MAKES_100),
        "From paper": started(access, start=(100,)),
        **{f"Rule {name}": started(access, **{name: value}) for name, value in LATER_RULES.items()},
    }
    newer["Undone totals"].undo()
    newer["Reseated"].correct(seats.reseating, (0, 2, 1), 2)
    newer["Substitute"].correct(seats.substituting, 1, "Eva")
    newer["From paper"].correct(
        lambda game: Change(Act.START, Starts(game.table.start), Starts((Start(200), Start(), Start())))
    )
    for title, scorer in (old | newer).items():
        run(games.describe(access, scorer.id, title=title))
    _use_the_other_files(access, old)
    return tuple({title: scorer.id for title, scorer in each.items()} for each in (old, newer))


def _merged(access):
    scorer = started(access).save(A_MAKES_100)
    other = scorer.game.with_entries([A_MAKES_120, B_MAKES_100])
    scorer.save(A_FAILS_100).correct(corrections.noting, 0, "Rain")
    take_in(access, write_link(other))
    return Scorer(access, scorer.id)


def _use_the_other_files(access, old):
    for scorer in (started(access, ["Anna", "Bjorn"], mode="draw"), started(access, mode="pairs")):
        run(games.delete_game(access, scorer.id))
    roster = access.archive.roster
    run(players.merge_players(access, roster.named("Bjorn").id, roster.named("Björn").id))
    run(players.rename_player(access, roster.named("Anna").id, "Annie"))
    run(settings.save_rules(access, "Cabin", Rules().changed(LATER_RULES)))
    with access.archive.writing():
        draft, drafts = Draft("0123456789abcdef", player=A), access.archive.drafts
        drafts.write(old["Two versions"].id, draft)
        drafts.write(old["Two versions"].id, replace(draft, bid=120), "00000000aaaaaaaa")
        drafts.write(old["Among four"].id, replace(draft, said=True))
        access.archive.games.mark_deleted(["fedcba9876543210"])
