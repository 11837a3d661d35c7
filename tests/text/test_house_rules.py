import re

import pytest

from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import OPTIONS, PRESETS, Rules
from tusen_scorer.scoring.table import Table
from tusen_scorer.text import house_rules
from tusen_scorer.text.house_rules import agreed_lines
from tusen_scorer.text.option_words import WORDS
from tusen_scorer.text.reference import section, topics_of
from tusen_scorer.text.translator import LANGUAGES, translator

t = translator("en")


def test_the_words_cover_the_declaration_and_no_more():
    assert list(WORDS) == list(OPTIONS)
    for name, option in OPTIONS.items():
        labelled = set(WORDS[name].labels)
        assert {value for value in option.values if type(value) is not int} <= labelled <= set(option.values)


@pytest.mark.parametrize("language", LANGUAGES)
def test_options_values_groups_and_presets_can_be_told_apart(language):
    t = translator(language)
    groups = {option.group for option in OPTIONS.values()}
    assert len({house_rules.group_title(t, group) for group in groups}) == len(groups)
    assert len({house_rules.preset_line(t, preset) for preset in PRESETS}) == len(PRESETS)
    assert len({house_rules.option_title(t, name) for name in OPTIONS}) == len(OPTIONS)
    for name, option in OPTIONS.items():
        assert len({house_rules.value_label(t, name, value) for value in option.values}) == len(option.values)
        assert house_rules.option_sentence(t, name).endswith(".")
        assert house_rules.option_example(t, name, Rules()).endswith(".")


def test_an_example_has_the_tables_own_barrel():
    example = house_rules.option_example(t, "barrel_failed_bid", Rules(threshold=900))
    assert example == "A failed bid of 120 leaves the total at 900, or takes it down to 780."


def test_a_change_that_cannot_affect_the_mode_is_left_out_when_the_mode_is_known():
    rules = Rules(sitter="cards", barrel_deals=0)
    assert house_rules.differences_text(t, rules, Rules()) == [
        "Tries on the barrel: No limit",
        "Talon for the dealer: Card points",
    ]
    assert house_rules.rules_name(t, rules) == "Swedish, with 2 changes"
    assert house_rules.rules_name(t, rules, Mode.THREE) == "Swedish, with 1 change"
    assert house_rules.rules_name(t, rules, Mode.DRAW) == "Swedish"


def test_examples_have_the_tables_own_fine_and_marriages():
    rules = Rules(fine=100, marriage_order="CSHD")
    examples = {name: house_rules.option_example(t, name, rules) for name in OPTIONS}
    assert examples["write_off_fine"] == "The third, the sixth and the ninth each cost 100 more."
    assert examples["barrel_deals"].endswith("a fall to 780.")
    assert examples["barrel_failed_bid"].endswith("down to 760.")
    assert examples["marriage_needs_points"].endswith("a zero, not 60.")
    assert "80 as a marriage" in examples["sitter"]
    assert not [name for name in OPTIONS if "120" in house_rules.option_sentence(t, name)]


def test_the_standard_game_reads_as_one_short_card():
    assert agreed_lines(t, Rules(), Mode.THREE) == [
        "Bids go up by 5. Scores are rounded to 5. Marriages: ♥\xa0100, ♦\xa080, ♣\xa060, ♠\xa040.",
        "First to 1000 wins. Barrel at 880. A fall comes after 3 tries.",
        "Every third zero is fined. A fine is 120.",
        "A write-off is free. Every third write-off is fined. Defenders get 60.",
    ]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_card_tells_apart_exactly_the_values_that_can_affect_the_game(preset, mode):
    rules = PRESETS[preset]
    for name, option in OPTIONS.items():
        cards = {tuple(agreed_lines(t, rules.changed({name: value}), mode)) for value in option.values}
        assert len(cards) == (len(option.values) if option.applies(rules, mode) else 1), name


@pytest.mark.parametrize("endgame", OPTIONS["endgame"].values)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_speaks_only_of_its_own_endgame(preset, endgame):
    rules = PRESETS[preset].changed({"endgame": endgame, "threshold": 900})
    table = Table(Mode.THREE, rules)
    lines = [
        house_rules.preset_line(t, preset),
        *house_rules.differences_text(t, rules, PRESETS[preset], table.mode),
        *agreed_lines(t, rules, table.mode),
        *(line for topic in topics_of(table) for part in section(t, table, topic) for line in part),
    ]
    assert set(re.findall(r"\b(barrel|lock|cap)(?:ed)?\b", " ".join(lines).lower())) == {endgame} - {"none"}
