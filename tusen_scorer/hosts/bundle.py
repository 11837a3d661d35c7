"""The Python that the offline app carries with it."""

import gzip
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from .tar import tar_of
from .web_page import content, files_in

APP_START = "tusen_scorer.hosts.in_browser"

_LIBRARIES = (
    "chardet",
    "dateutil",
    "et_xmlfile",
    "flet",
    "flet_charts",
    "msgpack",
    "openpyxl",
    "repath",
    "segno",
    "six",
    "tinydb",
)
_DISTRIBUTIONS = {"dateutil": "python-dateutil"}
_KINDS = ("py", "json", "mo", "bin")
"""Source and data. A compiled extension is left out, so its Python source is used."""
_IN_BROWSER = ("__init__", "browser_boot", "bytecode", "flet_shortcuts", "in_browser", "tar")
_LEFT_OUT = (
    "flet/testing/",
    "tusen_scorer/__main__",
    "tusen_scorer/assets",
    "tusen_scorer/cli",
    "tusen_scorer/hosts/",
)


def bundle(start: Path | None) -> bytes:
    """A gzipped tar of the app and its libraries, with any other start module at the root."""
    files = {start.name: start.read_bytes()} if start else {}
    for package in ("tusen_scorer", *_LIBRARIES):
        files |= _sources(package)
    return gzip.compress(tar_of(files), mtime=0)


def licences() -> bytes:
    """The terms that the bundled libraries come with."""
    return "\n\n".join(
        f"{library}\n\n{file.read_text(encoding='utf-8')}"
        for library in _LIBRARIES
        for file in distribution(_DISTRIBUTIONS.get(library, library)).files or ()
        if file.name.upper().startswith(("LICEN", "COPYING"))
    ).encode()


def _sources(package: str) -> dict[str, bytes]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        return {origin.name: origin.read_bytes()}
    found = files_in(origin.parents[1], *(f"{package}/**/*.{kind}" for kind in _KINDS))
    wanted = {f"tusen_scorer/hosts/{name}.py" for name in _IN_BROWSER}
    return {
        name: content(file)
        for name, file in found.items()
        if name in wanted or not name.startswith(_LEFT_OUT)
    }
