"""When one of these fails after an English text has changed, see docs/developers/contributing.md."""

import ast
import shutil
import subprocess
import sys
import tomllib
import zipfile
from string import Formatter

import pytest
from fontTools.ttLib import TTFont

from tools.catalogues import TRANSLATED, catalogue_path, form_text, forms_of, read_catalogue, update
from tools.source_texts import PACKAGE, Text, source_calls, source_texts, text_of, translator_method
from tusen_scorer.text.translator import LANGUAGES, LOCALE_FOLDER

ROOT = PACKAGE.parent
PLURAL_FORMS = {"sv": 2, "pl": 3, "ru": 3, "uk": 3}


def placeholders(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


def call(source):
    return ast.parse(source, mode="eval").body


@pytest.fixture(scope="module")
def texts():
    return source_texts()


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    return read_catalogue(request.param)


@pytest.fixture
def translations(catalogue, texts):
    """Every form of every text that the catalogue has."""
    found = {text: catalogue.get(text.english, text.context) for text in texts}
    return [(text, form) for text, message in found.items() if message for form in forms_of(message)]


def test_every_text_is_translated(catalogue, texts):
    messages = {text: catalogue.get(text.english, text.context) for text in texts}
    lacking = [
        text.english
        for text, message in messages.items()
        if not message or message.fuzzy or not all(form.strip() for form in forms_of(message))
    ]
    assert lacking == []


def test_no_translation_is_left_over(catalogue, texts):
    kept = {(message.id, message.context) for message in catalogue if message.id}
    wanted = {((text.english, text.plural) if text.plural else text.english, text.context) for text in texts}
    assert kept - wanted == set()


def test_the_placeholders_are_the_same(translations):
    assert [
        form for text, form in translations if form and placeholders(form) != placeholders(text.english)
    ] == []


def test_each_plural_has_the_forms_of_its_language(catalogue):
    # Read from the file, since Babel pads or cuts the forms to fit the header.
    entries = catalogue_path(str(catalogue.locale)).read_text(encoding="utf-8").split("\n\n")
    counts = {entry.count("\nmsgstr[") for entry in entries if "\nmsgid_plural " in entry}
    assert counts == {catalogue.num_plurals} == {PLURAL_FORMS[str(catalogue.locale)]}


def test_a_list_of_words_keeps_its_length(translations):
    starts = ("Jan Feb ", "Mon Tue ", "A 10 K ")
    lists = [(text.english, form) for text, form in translations if text.english.startswith(starts)]
    assert len(lists) == len(starts)
    assert [form for english, form in lists if len(set(form.split())) != len(english.split())] == []


@pytest.mark.parametrize("weight", ["Regular", "Medium", "Bold"])
def test_the_fonts_have_every_character(translations, weight):
    with TTFont(ROOT / "assets" / "fonts" / f"Tusen-{weight}.ttf") as font:
        drawn = set(map(chr, font.getBestCmap()))
    written = [*LANGUAGES.values(), *(text.english + form for text, form in translations)]
    assert set("".join(written)) - drawn == set()


def test_each_call_gives_the_facts_that_its_text_needs():
    unfilled = []
    for file, each in source_calls():
        given = {keyword.arg for keyword in each.keywords}
        if (text := text_of(each)) and translator_method(each) != "later" and None not in given:
            needed = {name for name, _, _ in placeholders(text.english + (text.plural or ""))}
            if needed - given - ({"n"} if text.plural else set()):
                unfilled.append((file, text.english))
    assert unfilled == []


def test_no_text_is_built_where_the_catalogues_cannot_find_it():
    def hidden(each):
        if translator_method(each) == "t":
            return isinstance(each.args[0], ast.JoinedStr | ast.BinOp | ast.IfExp)
        return translator_method(each) and not text_of(each)

    assert [(file, ast.unparse(each)) for file, each in source_calls() if hidden(each)] == []


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("t('Deal')", Text("Deal")),
        ("later('Deal')", Text("Deal")),
        ("self.ui.t('Deal {number}', number=1)", Text("Deal {number}")),
        ("look.t.plural('{n} deal', '{n} deals', 2)", Text("{n} deal", plural="{n} deals")),
        ("t.within('theme', 'Dark')", Text("Dark", context="theme")),
        ("t(name)", None),
        ("other.within('theme', 'Dark')", None),
    ],
)
def test_texts_are_found_however_the_translator_is_reached(source, text):
    assert text_of(call(source)) == text


def test_a_form_tops_up_every_language_and_unused_texts_go(tmp_path):
    folder = shutil.copytree(LOCALE_FOLDER, tmp_path / "locale")
    texts = {
        Text("Hearts"): ["a.py"],
        Text("Hearts", context='a "key"'): ["a.py"],
        Text("{n} pen", "{n} pens"): ["b.py"],
    }
    key, pens = form = tomllib.loads(form_text(update(texts, [], folder)))["text"]
    assert (key["context"], key["uk"], pens["sv"], pens["pl"]) == ('a "key"', "", ["", ""], ["", "", ""])

    key |= dict.fromkeys(TRANSLATED, "♥")
    pens["sv"] = ["{n} penna", "{n} pennor"]
    [left] = update(texts, form, folder)
    assert left.keys() & set(TRANSLATED) == set(TRANSLATED) - {"sv"}
    strings = [message.string for message in read_catalogue("sv", folder) if message.id]
    assert strings == ["Hjärter", "♥", ("{n} penna", "{n} pennor")]

    written = catalogue_path("sv", folder).read_bytes()
    update(texts, [], folder)
    assert catalogue_path("sv", folder).read_bytes() == written
    with pytest.raises(ValueError, match="no such text"):
        update(texts, [{"en": "Heart", "sv": "Hjärter"}], folder)


def test_a_wheel_built_from_a_clean_checkout_speaks_every_language(tmp_path):
    for folder in ("tusen_scorer", "assets", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.mo", "*.pyc"))
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, tmp_path)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        for language in TRANSLATED:
            compiled = catalogue_path(language).with_suffix(".mo")
            assert wheel.read(compiled.relative_to(ROOT).as_posix()) == compiled.read_bytes()
