import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from tests.examples import GAMES
from tusen_scorer import __version__
from tusen_scorer.cli.options import system_language
from tusen_scorer.cli.program import app

SCORE = ["-m", "tusen_scorer", "score", str(GAMES / "evening.json")]


def python(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


def test_version_and_help(tusen):
    assert tusen("--version") == (0, f"Tusen Scorer {__version__}\n", "")
    for command in app.registered_commands:
        assert command.name in tusen("--help").out
        assert "--data-dir" in tusen(command.name, "--help").out
    assert tusen("scroe").status == 2


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "sv_SE.UTF-8"}, "sv"),
        ({"LANG": "sv_SE", "LC_ALL": "de_DE"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "de:uk"}, "uk"),
        ({"LANG": "C", "LANGUAGE": "pl"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, language):
    for name in ("LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("Ukrainian_Ukraine.1251", "uk"),
        ("Swedish_Sweden.1252", "sv"),
        ("Polish_Poland.1250", "pl"),
        ("Russian_Russia.1251", "ru"),
        ("uk-UA", "uk"),
        ("English_United Kingdom.1252", "en"),
    ],
)
def test_windows_names_of_locales_are_understood(monkeypatch, name, language):
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("locale.setlocale", lambda _: name)
    assert system_language() == language


def test_score_imports_nothing_heavy():
    lines = python("-X", "importtime", *SCORE).stderr.decode().splitlines()
    modules = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in modules
    assert not modules & {"flet", "openpyxl", "tinydb"}


def test_a_terminal_that_has_only_ascii():
    ran = python(*SCORE, "--explain", PYTHONIOENCODING="ascii")
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"Bj\\xf6rn: 880 -> 760" in ran.stdout
    assert json.loads(python(*SCORE, "--json", PYTHONIOENCODING="ascii").stdout)["totals"]["Björn"] == 785


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(options):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert python(*SCORE, *options, stdout=pipe).stderr == b""


def test_the_manual_has_every_command_and_option():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(app).commands
    runnable = [*commands.values(), *commands["group"].commands.values()]
    options = {flag for command in runnable for option in command.params for flag in option.opts}
    assert set(re.findall(r"^\| `tusen group (\w+)", manual, re.MULTILINE)) == set(commands["group"].commands)
    assert set(re.findall(r"^\| `tusen ([a-z][\w-]*)", manual, re.MULTILINE)) == set(commands)
    assert set(re.findall(r"--[a-z][\w-]*", manual)) - {"--help", "--version"} == {
        flag for flag in options if flag.startswith("--")
    }
