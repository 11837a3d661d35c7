"""Finds every text that the source gives to a translator."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import tusen_scorer

PACKAGE = Path(tusen_scorer.__file__).parent


class Text(NamedTuple):
    english: str
    plural: str | None = None
    context: str | None = None


def source_calls() -> Iterator[tuple[str, ast.Call]]:
    """Each call in the package with its file, in the order written."""
    for file in sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")):
        tree = ast.parse((PACKAGE / file).read_text(encoding="utf-8"))
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
            yield file, call


def source_texts() -> dict[Text, list[str]]:
    """Each text with the files that use it."""
    found: dict[Text, list[str]] = {}
    for file, call in source_calls():
        if (text := text_of(call)) and file not in found.setdefault(text, []):
            found[text].append(file)
    return found


def text_of(call: ast.Call) -> Text | None:
    """None for any other call, and for a text that is declared elsewhere with `later`."""
    match translator_method(call), call.args:
        case "t" | "later", [ast.Constant(str(english)), *_]:
            return Text(english)
        case "plural", [ast.Constant(str(english)), ast.Constant(str(plural)), *_]:
            return Text(english, plural=plural)
        case "within", [ast.Constant(str(context)), ast.Constant(str(english)), *_]:
            return Text(english, context=context)
    return None


def translator_method(call: ast.Call) -> str | None:
    match call.func:
        case ast.Name("t" | "later" as name) | ast.Attribute(attr="t" as name):
            return name
        case ast.Attribute(ast.Name("t") | ast.Attribute(attr="t"), "plural" | "within" as name):
            return name
    return None
