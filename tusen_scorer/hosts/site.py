"""Writes the offline app as a static site, with no network."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import Translator

from .bundle import APP_START, bundle, licences
from .web_page import FLET_CLIENT, content, files_in, index_page, media_type, page_files, web_source

CONTENTS = "tusen-site.json"
"""Lists the site's files, and so marks a folder as one that may be built into again."""

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")


def build_site(target: Path, t: Translator, start: Path | None = None) -> None:
    """Write into a new or empty folder, or over an earlier site, whose other files are left alone.

    `start` is a module with an `async def main(page)` to run in place of the app, as a benchmark's baseline.
    """
    try:
        earlier = _earlier_files(target)
        _write(target, _site(start), earlier)
    except OSError as error:
        raise Refusal("site_not_written", detail=error.strerror or str(error)).at(file=str(target)) from error
    print(t("The offline app is in {folder}", folder=target))
    print(t("Put that folder on a web host with https, open it on the phone, and add it to the home screen."))


def _site(start: Path | None) -> dict[str, bytes]:
    parts = page_files() | files_in(FLET_CLIENT, *(f"pyodide/{name}" for name in _PYODIDE))
    files = {name: content(file) for name, file in parts.items()}
    files |= {
        "app.bin": bundle(start),
        "licences.txt": licences(),
        "python.js": web_source("python.js").encode(),
    }
    worker = web_source("service-worker.js")

    def page(version: str) -> dict[str, bytes]:
        return {
            "index.html": index_page(
                "offline.js", "./", start=start.stem if start else APP_START, version=version
            )
        }

    version = _digest(f"{_listing(files | page(''))}{worker}".encode())[:16]
    files |= page(version)
    head = f'const version = "{version}";\nconst files = {_listing(files)};\n'
    return files | {"service-worker.js": (head + worker).encode()}


def _listing(files: dict[str, bytes]) -> str:
    return json.dumps(
        [
            {"name": name, "type": media_type(name), "size": len(file), "sha256": _digest(file)}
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
