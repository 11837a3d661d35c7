"""Keeps the catalogues in step with the source. Run it as `python -m tools.catalogues [FILLED.toml]`.

It adds new texts, drops unused ones, takes in the translations of a filled form, compiles the catalogues,
and prints a form for whatever is still untranslated.
"""

import argparse
import io
import json
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from tools.hatch_build import compile_catalogues
from tools.source_texts import Text, source_texts
from tusen_scorer.text.translator import DOMAIN, LANGUAGES, LOCALE_FOLDER

TRANSLATED = [language for language in LANGUAGES if language != "en"]
Form = list[dict[str, Any]]


def catalogue_path(language: str, folder: Path = LOCALE_FOLDER) -> Path:
    return folder / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalogue(language: str, folder: Path = LOCALE_FOLDER) -> Catalog:
    path = catalogue_path(language, folder)
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), language, abort_invalid=True)


def forms_of(message: Message | None) -> tuple[str, ...]:
    string = message.string or "" if message else ""
    return (string,) if isinstance(string, str) else tuple(string)


def update(texts: Mapping[Text, list[str]], filled: Form, folder: Path = LOCALE_FOLDER) -> Form:
    """Rewrite every catalogue to hold just `texts`, and give the form for what they lack."""
    given = {(entry["en"], entry.get("context")): entry for entry in filled}
    if unknown := given.keys() - {(text.english, text.context) for text in texts}:
        raise ValueError(f"The source has no such text: {sorted(unknown, key=str)}")
    lacking: dict[Text, dict[str, Any]] = {text: {} for text in texts}
    for language in TRANSLATED:
        old, new = read_catalogue(language, folder), Catalog(language)
        for text, files in texts.items():
            blank = [""] * new.num_plurals if text.plural else ""
            message = _message(text, old, given.get((text.english, text.context), {}).get(language))
            message.string, message.locations = message.string or blank, [(file, None) for file in files]
            new[message.id] = message
            if message.fuzzy or not all(forms_of(message)):
                lacking[text][language] = blank
        _write(new, catalogue_path(language, folder))
    compile_catalogues(folder)
    return [
        {"files": texts[text], "context": text.context, "en": text.english, "plural": text.plural, **blanks}
        for text, blanks in lacking.items()
        if blanks
    ]


def form_text(form: Form) -> str:
    def lines(entry: dict[str, Any]) -> list[str]:
        values = {key: value for key, value in entry.items() if value is not None}
        return [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items()]

    return "\n".join("".join(["[[text]]\n", *lines(entry)]) for entry in form)


def _message(text: Text, old: Catalog, given: str | list[str] | None) -> Message:
    message = Message((text.english, text.plural) if text.plural else text.english, context=text.context)
    message.flags = set()
    if (kept := old.get(text.english, text.context)) and kept.pluralizable == message.pluralizable:
        message.string, message.user_comments = kept.string, kept.user_comments
        message.flags = kept.flags & {"fuzzy"}
    if given and any(given):
        message.string, message.flags = given, set()
    return message


def _write(catalogue: Catalog, path: Path) -> None:
    """With a header that has no dates, so that the file changes only when a text does."""
    header = (
        f"# Tusen Scorer in {catalogue.locale.english_name}. The translations are model-written.\n"
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalogue.locale}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    entries = io.BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(header.encode() + entries.getvalue().rstrip() + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.catalogues", description=__doc__)
    parser.add_argument("filled", nargs="?", type=Path, help="a form that this command printed, filled in")
    path = parser.parse_args().filled
    try:
        filled = tomllib.loads(path.read_text(encoding="utf-8")).get("text", []) if path else []
        form = update(source_texts(), filled)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    sys.stdout.buffer.write(form_text(form).encode())
    print(f"Untranslated texts: {len(form)}", file=sys.stderr)


if __name__ == "__main__":
    main()
