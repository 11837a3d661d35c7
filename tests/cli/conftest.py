from typing import NamedTuple

import pytest

from tests.files import as_bytes
from tusen_scorer.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)


@pytest.fixture
def tusen(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([str(each) for each in arguments])
        return Ran(ending.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    def save(content, name="game.json"):
        (tmp_path / name).write_bytes(as_bytes(content))
        return tmp_path / name

    return save
