"""The libraries that the app needs on a phone, by their names on PyPI, with all that they need in turn.

The offline site and the native builds both read this list. `tests/hosts/test_libraries.py` imports every
screen with nothing else at hand.
"""

from importlib.metadata import distribution
from pathlib import Path

EVERYWHERE = (
    "chardet",
    "embit",
    "et-xmlfile",
    "flet",
    "flet-charts",
    "msgpack",
    "openpyxl",
    "python-dateutil",
    "repath",
    "segno",
    "six",
    "tinydb",
)
"""These run in the browser too, so each must work as pure Python."""

NATIVE_ONLY = ("cffi", "cryptography", "filelock", "platformdirs", "pycparser", "websockets")
"""A browser has its own means for these."""


def installed_files(library: str) -> dict[str, Path]:
    """The files of a library in this environment, by their paths under `site-packages`."""
    files = distribution(library).files or ()
    return {file.as_posix(): Path(str(file.locate())) for file in files if file.parts[0] != ".."}
