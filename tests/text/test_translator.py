import pytest

from tests.examples import GAMES
from tusen_scorer.cli import main
from tusen_scorer.formats.sheets.vocabulary import HEADINGS, PRESETS, RESULTS
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.rules import PRESETS as RULES
from tusen_scorer.text.terms import preset_name, suit_name, talon_text
from tusen_scorer.text.translator import LANGUAGES, language_among, translator


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "games game games games games games games"),
        ("sv", "partier parti partier partier partier partier partier"),
        ("pl", "partii partia partie partii partii partii partie"),
        ("ru", "партий партия партии партий партий партия партии"),
        ("uk", "партій партія партії партій партій партія партії"),
    ],
)
def test_plurals(language, words):
    t = translator(language)
    for n, word in zip((0, 1, 2, 5, 11, 21, 22), words.split(), strict=True):
        assert t.plural("{n} game", "{n} games", n) == f"{n} {word}"


@pytest.mark.parametrize(
    ("language", "may", "december"),
    [
        ("en", "3 May 2026", "24 Dec 2026, 23:30"),
        ("sv", "3 maj 2026", "24 dec. 2026, 23:30"),
        ("pl", "3 maj 2026", "24 gru 2026, 23:30"),
        ("ru", "3 мая 2026", "24 дек. 2026, 23:30"),
        ("uk", "3 трав. 2026", "24 груд. 2026, 23:30"),
    ],
)
def test_dates(language, may, december):
    t = translator(language)
    assert (t.date("2026-05-03"), t.date_and_time("2026-12-24T23:30:00-05:00")) == (may, december)


@pytest.mark.parametrize(
    ("wishes", "language"),
    [(["sv-SE"], "sv"), (["uk_UA.UTF-8"], "uk"), ([None, "de", "PL", "ru"], "pl"), (["de-DE", ""], "en")],
)
def test_the_first_known_language_is_taken(wishes, language):
    assert language_among(*wishes) == language


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_can_use_the_words_of_the_screens(language):
    t = translator(language)
    headings = {"bid": t("Bid"), "talon": t("Talon"), "note": t("Note"), "dark": t("Dark bid")}
    headings |= {suit: suit_name(t, suit) for suit in MARRIAGE_POINTS}
    results = {"made": t("Made"), "failed": t("Failed"), "redeal": t("Redeal"), "adjustment": t("Adjustment")}
    presets = {preset: preset_name(t, preset) for preset in RULES}
    for vocabulary, words in ((HEADINGS, headings), (RESULTS, results), (PRESETS, presets)):
        assert {word: vocabulary.meaning(word) for word in words.values()} == {
            word: meaning for meaning, word in words.items()
        }


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["Marriage: Diamonds, worth 80.", "Bid made:", " wins"]),
        ("sv", ["Äktenskap: Ruter, värt 80.", "Klarat bud:", " vinner"]),
        ("pl", ["Meldunek: Karo, za 80.", "Kontrakt ugrany:", " wygrywa"]),
        ("ru", ["Марьяж: Бубны, даёт 80.", "Заказ сыгран:", " побеждает"]),
        ("uk", ["Мар’яж: Бубна, дає 80.", "Замовлення зіграно:", " перемагає"]),
    ],
)
def test_the_command_explains_a_game(capsys, language, phrases):
    with pytest.raises(SystemExit) as ending:
        main(["score", str(GAMES / "evening.json"), "--explain", "--lang", language])
    printed = capsys.readouterr().out
    assert not ending.value.code
    assert [phrase for phrase in phrases if phrase not in printed] == []


def test_cards_have_the_letters_of_each_countrys_pack():
    assert [talon_text(translator(language), ["AH", "QS", "JD"]) for language in LANGUAGES] == [
        "Talong: A♥ D♠ Kn♦",
        "Talon: A♥ Q♠ J♦",
        "Musik: A♥ D♠ W♦",
        "Прикуп: Т♥ Д♠ В♦",
        "Прикуп: Т♥ Д♠ В♦",
    ]
