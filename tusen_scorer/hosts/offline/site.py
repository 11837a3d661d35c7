"""Writes the offline app as a static site, with no network."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from tusen_scorer.hosts.web_page import (
    BUILDS,
    FLET_CLIENT,
    content,
    files_in,
    index_page,
    manifest,
    media_type,
    page_files,
    web_source,
)
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import Translator

from .bundle import app_bundle, licences, standard_library

CONTENTS = "tusen-site.json"
"""Lists the site's files, and so marks a folder as one that may be built into again."""

_APP_START = "tusen_scorer.hosts.offline.in_browser"
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_BAKED_IN = ("TUSEN_RELAYS",)
"""Environment variables that the site keeps as they were when it was built."""
_OPENS = {
    "application/json": [".json"],
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": [".xlsx"],
    "text/csv": [".csv"],
    "text/comma-separated-values": [".csv"],
    "text/tab-separated-values": [".tsv"],
    "text/plain": [".txt"],
}
"""The files that the installed app offers to import."""


def build_site(target: Path, t: Translator) -> None:
    """Write into a new or empty folder, or over an earlier site, whose other files are left alone."""
    write_site(target, site_files)
    print(t("The offline app is in {folder}", folder=target))
    print(t("Put that folder on a web host with https, open it on the phone, and add it to the home screen."))


def write_site(target: Path, make_files: Callable[[], dict[str, bytes]]) -> None:
    try:
        earlier = _earlier_files(target)
        _write(target, make_files(), earlier)
    except OSError as error:
        raise Refusal("site_not_written", detail=error.strerror or str(error)).at(file=str(target)) from error


def site_files(start: Path | None = None, builds: Sequence[str] = tuple(BUILDS)) -> dict[str, bytes]:
    """Every file of the site, by its address.

    The arguments are for benchmarks: `start` is a start module to run in place of the app (see `boot`),
    and `builds` names the builds of Flet's client to offer.
    """
    parts = page_files(builds) | files_in(FLET_CLIENT, *(f"pyodide/{name}" for name in _PYODIDE))
    stored = {name: content(file) for name, file in parts.items()} | _manifests()
    stored |= {
        "app.bin": app_bundle(start),
        "pyodide/stdlib.bin": standard_library(),
        "python.js": web_source("python.js").encode(),
    }
    environment = {name: os.environ[name] for name in _BAKED_IN if os.environ.get(name)}
    settings = {"start": start.stem if start else _APP_START, "environment": environment, "builds": builds}
    worker = web_source("builds.js") + web_source("service-worker.js")

    def page(version: str) -> dict[str, bytes]:
        return {"index.html": index_page(("install.js", "offline.js"), "./", version=version, **settings)}

    version = _digest(f"{_listing(stored | page(''))}{worker}".encode())[:16]
    stored |= page(version)
    head = f'const version = "{version}";\nconst files = {_listing(stored)};\n'
    return stored | {
        "service-worker.js": (head + worker).encode(),
        "licences.txt": licences() + b"\n\n" + (FLET_CLIENT / "assets" / "NOTICES").read_bytes(),
    }


def _manifests() -> dict[str, bytes]:
    accepted = [*_OPENS, *sorted({suffix for suffixes in _OPENS.values() for suffix in suffixes})]
    installable = manifest() | {
        # An id is read against the host name, which is also what the games belong to.
        "id": "tusen-scorer",
        "launch_handler": {"client_mode": "navigate-existing"},
        "file_handlers": [{"action": "./", "accept": _OPENS}],
        "share_target": {
            "action": "./shared",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"text": "text", "url": "url", "files": [{"name": "files", "accept": accepted}]},
        },
    }
    # With no `start_url`, an icon opens the address that it was made at: see `install.js`.
    for_ios = {key: value for key, value in manifest().items() if key != "start_url"}
    return {
        "manifest.json": json.dumps(installable).encode(),
        "manifest-ios.json": json.dumps(for_ios).encode(),
    }


def _listing(files: dict[str, bytes]) -> str:
    """What the service worker stores. A file that only one build needs names that build."""
    build_of = {name: build for build, names in BUILDS.items() for name in names}
    return json.dumps(
        [
            {
                "name": name,
                "type": media_type(name),
                "size": len(file),
                "sha256": _digest(file),
                "build": build_of.get(name),
            }
            for name, file in files.items()
        ]
    )


def _digest(file: bytes) -> str:
    return hashlib.sha256(file).hexdigest()


def _earlier_files(target: Path) -> list[Path]:
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return []
    with suppress(FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        listed = [target / name for name in json.loads((target / CONTENTS).read_bytes())["files"]]
        if all(path.resolve().is_relative_to(target.resolve()) for path in listed):
            return listed
    raise Refusal("site_folder_taken").at(file=str(target))


def _write(target: Path, files: dict[str, bytes], earlier: list[Path]) -> None:
    """The list comes first, so that a build that was cut off can be run again."""
    for path in earlier:
        path.unlink(missing_ok=True)
    for name, file in ({CONTENTS: json.dumps({"files": list(files)}, indent=1).encode()} | files).items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(file)
