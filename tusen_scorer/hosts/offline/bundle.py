"""Packs the Python that the offline app carries: the app, its libraries and the standard library."""

import ast
import gzip
import io
import tarfile
import zipfile
from functools import cache
from pathlib import Path

import tusen_scorer
from tusen_scorer.hosts.libraries import EVERYWHERE, installed_files
from tusen_scorer.hosts.web_page import FLET_CLIENT

_KINDS = (".py", ".json", ".mo", ".bin", ".txt")
"""Source and data. A compiled extension is left out, so its Python source is used."""
_HOSTS_IN_BROWSER = tuple(
    f"tusen_scorer/hosts/{name}.py"
    for name in (
        "__init__",
        "flet_shortcuts",
        "offline/__init__",
        "offline/boot",
        "offline/group_network",
        "offline/in_browser",
    )
)
_LEFT_OUT = (
    *(
        f"embit/{part}"
        for part in ("bip", "descriptor", "liquid", "psbt", "slip", "util/ctypes", "wordlists")
    ),
    "flet/testing/",
    "tusen_scorer/__main__",
    "tusen_scorer/assets",
    "tusen_scorer/cli/",
    "tusen_scorer/hosts/",
)
_UNUSED_STANDARD_MODULES = tuple(
    """
    _pydatetime _pyio _pyrepl bdb dbm doctest ftplib http/cookiejar http/server imaplib mailbox
    multiprocessing optparse pdb pickletools poplib pydoc smtplib unittest wsgiref xmlrpc
    """.split()  # noqa: SIM905
)
"""Tools for a terminal or a server. Without them a phone downloads half a megabyte less."""


def app_bundle(start: Path | None = None) -> bytes:
    """A gzipped tar of the app and its libraries, with any other start module at the root."""
    package = Path(tusen_scorer.__file__).parent
    own = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*")}
    files = _library_files() | {name: path.read_bytes() for name, path in own.items() if _is_bundled(name)}
    if start:
        files[start.name] = start.read_bytes()
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), 6, mtime=0)


@cache
def standard_library() -> bytes:
    """Pyodide's standard library as a gzipped zip, which is smaller than one that compresses each file."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(FLET_CLIENT / "pyodide" / "python_stdlib.zip") as whole,
        zipfile.ZipFile(packed, "w") as kept,
    ):
        for name in whole.namelist():
            if not name.startswith(_UNUSED_STANDARD_MODULES):
                kept.writestr(zipfile.ZipInfo(name), whole.read(name))
    return gzip.compress(packed.getvalue(), 6, mtime=0)


def licences() -> bytes:
    """The terms that the bundled libraries come with."""
    return "\n\n".join(
        f"{library}\n\n{path.read_text(encoding='utf-8')}"
        for library in EVERYWHERE
        for path in installed_files(library).values()
        if path.name.upper().startswith(("LICEN", "COPYING"))
    ).encode()


def _is_bundled(name: str) -> bool:
    wanted = name.endswith(_KINDS) and ".dist-info/" not in name and not name.startswith(_LEFT_OUT)
    return wanted or name in _HOSTS_IN_BROWSER


@cache
def _library_files() -> dict[str, bytes]:
    found = {name: path for library in EVERYWHERE for name, path in installed_files(library).items()}
    return {
        name: _without_docstrings(path)
        if name.startswith("flet") and name.endswith(".py")
        else path.read_bytes()
        for name, path in found.items()
        if _is_bundled(name)
    }


def _without_docstrings(source: Path) -> bytes:
    """Two thirds of Flet's source is its manual."""
    tree = ast.parse(source.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree).encode()
