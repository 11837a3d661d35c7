import random

import pytest

from tests.examples import random_game, random_table
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import OPTIONS, PRESETS, Rules
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.reasons import topic_of
from tusen_scorer.text.reference import section, topics_of
from tusen_scorer.text.terms import Topic
from tusen_scorer.text.translator import LANGUAGES, translator

t = translator("en")


def paragraphs(table, t=t):
    return tuple(line for topic in topics_of(table) for line in section(t, table, topic).paragraphs)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("preset", PRESETS)
def test_each_value_reads_differently_exactly_where_the_option_applies(preset, mode):
    rules = PRESETS[preset]
    for name, option in OPTIONS.items():
        values = [*option.values[:5], option.values[-1]]
        texts = {paragraphs(Table(mode, rules.changed({name: value}))) for value in values}
        assert len(texts) == (len(set(values)) if option.applies(rules, mode) else 1), name


def test_every_reason_links_to_a_topic_of_its_own_game():
    linked = set()
    for seed in range(120):
        game = random_game(seed, entries=30, later=seed % 2)
        topics = {topic_of(reason) for row in game.replay().rows for each in row.reasons for reason in each}
        assert topics <= set(topics_of(game.table)), seed
        linked |= topics
    assert linked == set(Topic) - {Topic.BIDDING, Topic.PLAY, Topic.PAIRS, Topic.SEATS}


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_topic_can_be_opened_in_any_game(language):
    for seed in range(100):
        table = random_table(random.Random(seed), later=True)
        for topic in Topic:
            assert section(translator(language), table, topic).paragraphs, (seed, topic)


def test_a_write_off_from_before_the_rules_forbade_it_is_still_explained():
    lead, *rest = section(t, Table(Mode.THREE, Rules(write_off=False)), Topic.WRITE_OFFS).paragraphs
    assert lead.startswith("These rules do not allow this.")
    assert "Each defender gets 60." in rest


@pytest.mark.parametrize(
    ("mode", "changes", "topic", "example"),
    [
        ("three", {}, "declarer", "A bid of 120 with a count of 118: −120."),
        ("three", {"golden_round": True}, "declarer", "A bid of 120 with a count of 143: +120."),
        ("auction", {"round_declarer": True}, "declarer", "A bid of 120 with a count of 118: +120."),
        ("four", {"made_scores": "points"}, "declarer", "A bid of 120 with a count of 143: +145."),
        ("draw", {}, "rounding", "23 in cards and 40 for a marriage: +65."),
        ("three", {"rounding": "ten_down"}, "rounding", "42 → 40, 43 → 40, 45 → 40, 46 → 50"),
        ("four", {"sitter": "aces_and_marriage"}, "sitter", "A talon of A♦ K♠ Q♠ gives the dealer +90."),
        ("three", {"dark_bid": True}, "dark_bid", "A dark bid of 120: +240 if made, −240 if not."),
        ("draw", {"golden_round": True}, "golden_round", "A count of 30: +60."),
        (
            "three",
            {"write_off_cost": "bid", "write_off_pay": "half_bid"},
            "write_offs",
            "A player's second write-off, of a bid of 130: −130 for the declarer, +65 for a defender.",
        ),
        ("three", {}, "barrel", "A defender on 870 with a count of 30 ends on 880."),
        ("three", {}, "barrel", "From 880, a made bid of 120 wins."),
        ("four", {"target": 1001, "bid_step": 10}, "barrel", "From 880, a made bid of 130 wins."),
        ("three", {"endgame": "lock"}, "lock", "A defender on 880 with a count of 30 ends on 880."),
        ("pairs", {}, "declarer", "A bid of 120 with a count of 118: −120."),
        ("pairs", {}, "barrel", "From 880, a made bid of 120 wins."),
        ("three", {"marriage_order": "CSHD"}, "declarer", "A bid of 120 with a count of 118: −120."),
        (
            "three",
            {"endgame": "cap", "threshold": 990},
            "cap",
            "A defender on 980 with a count of 30 ends on 990.",
        ),
        (
            "three",
            {"write_off_limit": 1, "write_off_pay": "half_bid_or_sixty"},
            "write_offs",
            "A write-off of a bid of 130: 0 for the declarer, +65 for a defender.",
        ),
        ("draw", {"dump_truck": "plus"}, "dump_truck", "A player on 525 with a count of 30 ends on 0."),
    ],
)
def test_examples_are_scored_by_the_games_own_rules(mode, changes, topic, example):
    assert example in section(t, Table(Mode(mode), Rules().changed(changes)), Topic(topic)).examples


def test_dra_1000_never_speaks_of_bids_or_the_barrel():
    for rules in (*PRESETS.values(), Rules(golden_round=True)):
        words = " ".join(paragraphs(Table(Mode.DRAW, rules)))
        assert not [word for word in ("bid", "declarer", "defender", "barrel", "talon") if word in words]


def test_the_fine_and_the_marriages_are_the_games_own():
    words = paragraphs(Table(Mode.THREE, Rules(fine=100, marriage_order="CSHD")))
    assert {
        "Hearts are worth 60, diamonds 40, clubs 100 and spades 80.",
        "Every third write-off by the same player brings a fine of 100.",
        "Every third zero brings a fine of 100, however far apart they come.",
        "A fall costs 100, which leaves 780.",
    } <= set(words)
