"""Whatever a reader is given, it ends in a result or a worded refusal. TUSEN_LONG=1 tries more."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults.fuzz import KINDS

resource = pytest.importorskip("resource")

LONG = os.environ.get("TUSEN_LONG") == "1"
MEMORY = 2**30


@pytest.mark.parametrize("kind", KINDS)
def test_a_reader_gives_a_result_or_a_refusal(kind):
    rounds = (100 if kind == "xlsx" else 400) * (50 if LONG else 1)
    ran = subprocess.run(
        [sys.executable, "-m", "tests.faults.fuzz", kind, str(rounds)],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=3600 if LONG else 300,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
    )
    assert ran.returncode == 0, ran.stderr
    results, kinds_of_refusal = map(int, ran.stdout.split())
    assert results > 0
    assert kinds_of_refusal >= 5
