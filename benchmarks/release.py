"""An earlier release, taken from git, whose app and bare counter are the browser benchmarks' baselines."""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

RELEASE = "e1a14df"
_ROOT = Path(__file__).parents[1]
_BUILD = """
import sys
from pathlib import Path
from tusen_scorer.hosts.site import build_site
from tusen_scorer.text.translator import translator
build_site(Path(sys.argv[1]), translator("en"), *map(Path, sys.argv[2:]))
"""
_STORE = """
import sys
from pathlib import Path
from benchmarks.archives import running_game
from tests.browser.harness import store
print(store(Path(sys.argv[1]), running_game(int(sys.argv[2]))))
"""


class Release:
    """Its source in a folder. It runs with this environment's libraries."""

    def __init__(self, folder):
        self.folder = folder / RELEASE
        if not self.folder.exists():
            packed = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
            with tarfile.open(fileobj=BytesIO(packed)) as tar:
                tar.extractall(self.folder, filter="data")
            self.run("-c", "from tools.hatch_build import compile_catalogues; compile_catalogues()")

    @property
    def options(self):
        """What `subprocess` needs to run the release's Python in place of the checkout's."""
        return {"cwd": self.folder, "env": os.environ | {"PYTHONPATH": str(self.folder)}}

    def run(self, *arguments):
        return subprocess.check_output([sys.executable, *arguments], **self.options)

    def build_site(self, target, start=None):
        self.run("-c", _BUILD, target, *([start] if start else []))

    def store_running_game(self, data_dir, entries):
        """Put the benchmarks' running game in a data folder of the release's format, and give its id."""
        return self.run("-c", _STORE, data_dir, str(entries)).decode().strip()
