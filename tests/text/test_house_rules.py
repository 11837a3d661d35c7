import pytest

from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import OPTIONS, PRESETS, Rules
from tusen_scorer.text import house_rules
from tusen_scorer.text.option_words import WORDS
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
