"""The options that several commands share."""

import locale
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tusen_scorer.formats.sheets.settings import option_value
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import PRESETS, Rules, preset_named
from tusen_scorer.text.translator import LANGUAGES, Translator, language_among, later, translator

if TYPE_CHECKING:
    from tusen_scorer.app.access import ArchiveAccess
    from tusen_scorer.app.archives import Archives

DataDir = Annotated[
    Path | None,
    typer.Option(
        "--data-dir", metavar="DIR", help=later("The archive's folder. TUSEN_DATA_DIR also sets it.")
    ),
]
Group = Annotated[
    str | None,
    typer.Option("--group", metavar="NAME", help=later("Work on this group's games, and not on your own.")),
]
Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="|".join(LANGUAGES), help=later("The language, if not the system's.")),
]
AsJson = Annotated[bool, typer.Option("--json", help=later("Print JSON."))]
Preset = Annotated[
    str | None,
    typer.Option("--rules", metavar="|".join(PRESETS), help=later("A preset in place of the file's rules.")),
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help=later("Set one house rule. It can be repeated.")),
]


def system_language() -> str:
    """As gettext chooses: the first locale variable that is set, with `LANGUAGE` before it."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if named is None:
        # Windows sets none, and has names such as Swedish_Sweden.
        name = locale.setlocale(locale.LC_CTYPE).partition("_")[0]
        # Python's table of such names lacks this one.
        named = "uk" if name == "Ukrainian" else locale.normalize(name)
    wishes = [] if named in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    return language_among(*wishes, named)


@dataclass
class Setup:
    """The options that can stand before the command or after it."""

    data_dir: Path | None = None
    language: str = field(default_factory=system_language)
    group: str | None = None

    @property
    def t(self) -> Translator:
        return translator(self.language)

    def archives(self) -> "Archives":
        from tusen_scorer.hosts.data_folder import open_archives, upgrade_line

        return open_archives(self.data_dir, upgrade_line(self.t))

    def access(self) -> "ArchiveAccess":
        from tusen_scorer.app.access import ArchiveAccess

        archives = self.archives()
        return ArchiveAccess(archives.own if self.group is None else archives.find(self.group))


def setup(context: typer.Context, data_dir: Path | None, lang: str | None, group: str | None = None) -> Setup:
    chosen: Setup = context.obj
    chosen.group = group
    chosen.data_dir = data_dir or chosen.data_dir
    if lang is not None:
        if language_among(lang) != lang[:2].lower():
            raise Refusal("unknown_language", value=lang, allowed=list(LANGUAGES))
        chosen.language = language_among(lang)
    return chosen


def chosen_rules(preset: str | None, assignments: Sequence[str] | None) -> Callable[[Rules], Rules]:
    """What `--rules` and `--set` make of a file's own rules. They are checked at once."""
    base = None if preset is None else preset_named(preset.lower())
    values = {}
    for assignment in assignments or ():
        name, equals, text = assignment.partition("=")
        if not equals:
            raise Refusal("not_an_assignment", value=assignment)
        values[name.strip()] = option_value(name.strip(), text.strip())
    return lambda own: (base or own).changed(values)
