import asyncio
from dataclasses import replace

import pytest

from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.settings import choose_rules, save_rules, settings
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Start, Table

THREE = Lineup(Rules(), ("Anna", "Björn", "Celina"))


def test_the_first_deal_and_the_start_follow_a_player_to_another_seat():
    lineup = replace(THREE, dealer="Celina").bringing("Celina", total=-40).moved_up("Celina").moved_up("Anna")
    assert lineup.names == ("Anna", "Celina", "Björn")
    assert lineup.table() == Table(Mode.THREE, Rules(), 1, (Start(), Start(-40), Start()))
    assert lineup.without("Celina").table() == Table(Mode.AUCTION, Rules(), 0, (Start(), Start()))


def test_the_wished_mode_holds_only_for_its_number_of_players():
    lineup = replace(THREE, wished_mode=Mode.DRAW)
    modes = [each.mode for each in (lineup.without("Anna"), lineup, lineup.seated("Dag"))]
    assert modes == [Mode.DRAW, Mode.THREE, Mode.FOUR]


@pytest.mark.parametrize(
    ("act", "code"),
    [
        (lambda: THREE.seated(" BJÖRN "), "name_twice"),
        (lambda: THREE.seated("x" * 41), "name_too_long"),
        (lambda: THREE.seated("Dag").seated("Eva"), "player_count"),
        (lambda: Lineup(Rules(), ("Anna",)).table(), "player_count"),
    ],
)
def test_a_table_that_cannot_play_is_refused(act, code):
    with pytest.raises(Refusal, match=code):
        act()


@pytest.mark.parametrize(
    ("preset", "mode", "total", "start"),
    [
        ("swedish", Mode.AUCTION, 500, Start(500, 0, 2, 4, 0)),
        ("swedish", Mode.AUCTION, 880, Start(880, 1, 2, 4, 0)),
        ("russian", Mode.AUCTION, 880, Start(880, 1, 2, 4, 5)),
        ("russian", Mode.DRAW, 880, Start(880, 0, 2, 0, 0)),
        ("polish", Mode.AUCTION, 800, Start(800, 0, 0, 4, 0)),
    ],
)
def test_only_the_figures_that_the_rules_use_are_brought_from_paper(preset, mode, total, start):
    lineup = Lineup(PRESETS[preset], ("Anna", "Björn"), wished_mode=mode)
    brought = lineup.bringing("Anna", total=total, tries=1, zeros=2, write_offs=4, falls=5)
    assert brought.table().start[0] == start


def test_choosing_the_rules_for_new_games_keeps_the_saved_ones(access):
    async def choose():
        await save_rules(access, "Cabin", Rules(zeros="off"))
        await choose_rules(access, PRESETS["polish"])

    asyncio.run(choose())
    assert settings(access).last_rules == PRESETS["polish"]
    assert settings(access).saved_rules == {"Cabin": Rules(zeros="off")}


def test_a_pair_brings_one_start_from_paper():
    pairs = (
        replace(THREE.seated("Dag"), wished_mode=Mode.PAIRS)
        .bringing("Dag", total=300)
        .bringing("Björn", zeros=1)
    )
    assert pairs.sides == {"Anna": "Anna & Celina", "Björn": "Björn & Dag"}
    assert pairs.table().start == (Start(), Start(300, zeros=1))


def test_write_offs_are_brought_where_only_their_limit_counts_them():
    rules = Rules(write_off_fine=False)
    assert "write_offs" not in replace(THREE, rules=rules).figures_of("Anna")
    assert "write_offs" in replace(THREE, rules=replace(rules, write_off_limit=2)).figures_of("Anna")
