"""Compiles the offline app in the browser, whose Python is not the one that built the site."""

import io
import marshal
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path

from .tar import tar_of

_APP = Path(__file__).parents[2]
_UNCHECKED = (1).to_bytes(4, "little")


def compile_sources(loaded: str) -> list[bytes]:
    """The standard library's zip with bytecode for the `loaded` files, and a tar of the app's bytecode."""
    files = {*map(Path, loaded.splitlines()), *Path(__file__).parents[1].rglob("*.py")}
    stdlib = next(parent for parent in Path(zipfile.__file__).parents if parent.suffix == ".zip")
    compiled = io.BytesIO(stdlib.read_bytes())
    with zipfile.ZipFile(compiled, "a") as archive:
        for file in files:
            if file.is_relative_to(stdlib):
                name = file.relative_to(stdlib).as_posix()
                archive.writestr(f"{name}c", _bytecode(archive.read(name), file))
    app = {
        cache_from_source(str(file.relative_to(_APP))): _bytecode(file.read_bytes(), file)
        for file in files
        if file.is_relative_to(_APP)
    }
    return [compiled.getvalue(), tar_of(app)]


def _bytecode(source: bytes, file: Path) -> bytes:
    code = compile(source, file, "exec", dont_inherit=True)
    return MAGIC_NUMBER + _UNCHECKED + source_hash(source) + marshal.dumps(code)
