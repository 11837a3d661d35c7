"""The package's own names: few, documented, and light to import."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import tusen_scorer

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def loaded_by(code):
    """The modules that a new Python has after running the code."""
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_the_page_lists_just_the_names_that_the_package_offers():
    listed = re.findall(r"^\| `(\w+)", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(tusen_scorer.__all__)


def test_importing_the_package_loads_no_part_of_it():
    own = {name for name in loaded_by("import tusen_scorer") if name.startswith("tusen_scorer.")}
    assert own == set()


def test_no_name_loads_flet():
    modules = loaded_by("from tusen_scorer import *")
    assert "tusen_scorer.scoring.replay" in modules and "flet" not in modules


def test_each_name_takes_its_arguments_by_the_keywords_that_the_page_shows():
    calls = re.findall(r"^\| `(\w+)\((.+?)\)`", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    assert len(calls) > 15
    for name, arguments in calls:
        keywords = {argument.partition("=")[0]: None for argument in arguments.split(", ")}
        inspect.signature(getattr(tusen_scorer, name)).bind(**keywords)
    inspect.signature(tusen_scorer.open_archive().game).bind(id=None)
