"""The web page around the app, for the server and the offline site: Flet's client and our scripts."""

import html
import json
from collections.abc import Iterable
from pathlib import Path
from string import Template

from flet_web import get_package_web_dir

from tusen_scorer.assets_folder import assets_folder
from tusen_scorer.text.translator import LANGUAGES, Translator, translator
from tusen_scorer.ui.shell import theme

Files = dict[str, Path | bytes]
"""Each file's address within the site, and where it is or what it holds."""

FLET_CLIENT = Path(get_package_web_dir())

BUILDS = {
    "wasm": ("main.dart.mjs", "main.dart.wasm", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "js": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
"""The files of each build of Flet's client. `builds.js` says which browser gets which."""

_CLIENT_PARTS = (
    "flutter.js",
    "assets/AssetManifest.*",
    "assets/fonts/*",
    "assets/shaders/*",
    "assets/packages/wakelock_plus/assets/*",
)
_FONTS = {"MaterialIcons": "fonts/MaterialIcons-Regular.otf", "Roboto": "fonts/roboto.woff2", **theme.FONTS}
_FALLBACK_FONT = "assets/fonts/Fallback.woff2"
"""A browser lends Flutter no fonts, so the emoji and scripts that people type in names come with the app."""
# Not from `mimetypes`, which on Windows reads a registry that can be wrong.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
}
_COLOURS = {
    "felt": theme.PALETTE[theme.FELT][0],
    "on_felt": theme.PALETTE[theme.ON_FELT][0],
    "muted": theme.PALETTE[theme.MUTED_ON_FELT][0],
    "brass": theme.PALETTE[theme.BRASS][0],
    "on_brass": theme.PALETTE[theme.ON_BRASS][0],
}


def page_files(builds: Iterable[str] = BUILDS) -> Files:
    """All that the page loads, so that it needs no other host."""
    fonts = [{"family": family, "fonts": [{"asset": file}]} for family, file in _FONTS.items()]
    return {
        **files_in(FLET_CLIENT, *_CLIENT_PARTS, *(name for build in builds for name in BUILDS[build])),
        **files_in(assets_folder(), "favicon.png", "icons/*"),
        **{f"assets/{name}": font for name, font in files_in(assets_folder(), "fonts/*").items()},
        "assets/FontManifest.json": json.dumps(fonts).encode(),
        "manifest.json": json.dumps(manifest()).encode(),
    }


def files_in(folder: Path, *patterns: str) -> Files:
    found = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in found}


def content(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def media_type(name: str) -> str:
    return _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")


def index_page(scripts: Iterable[str], base: str, **settings: object) -> bytes:
    """The page that runs these scripts of `assets/web`, which find `settings` under that name."""
    settings["texts"] = {language: _texts(translator(language)) for language in LANGUAGES}
    settings["fallbackFont"] = _FALLBACK_FONT
    source = "".join(map(web_source, ("cover.js", "builds.js", "flet_patches.js", "press.js", *scripts)))
    as_script = json.dumps(settings).replace("<", "\\u003c")
    return _filled("index.html", base=html.escape(base), settings=as_script, scripts=source)


def notice_page(t: Translator, words: str) -> bytes:
    """A page that loads nothing else."""
    return _filled("notice.html", language=t.language, words=html.escape(words))


def web_source(name: str) -> str:
    return (assets_folder() / "web" / name).read_text(encoding="utf-8")


def _filled(name: str, **parts: str) -> bytes:
    style = Template(web_source("cover.css")).substitute(_COLOURS)
    return Template(web_source(name)).substitute(_COLOURS, style=style, **parts).encode()


def manifest() -> dict[str, object]:
    icons = [
        {"src": f"icons/{name}-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for name, use in (("icon", "any"), ("icon-maskable", "maskable"))
        for size in (192, 512)
    ]
    return {
        "name": "Tusen Scorer",
        "short_name": "Tusen",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _COLOURS["felt"],
        "background_color": _COLOURS["felt"],
        "icons": icons,
    }


def _texts(t: Translator) -> dict[str, str]:
    """What the page says while Python is not there to say it."""
    return {
        "starting": t("Starting…"),
        "reconnecting": t("No contact with the computer that runs Tusen. Trying again…"),
        "taps_refused": t("Contact was lost, so your last taps did not count. Check the sheet."),
        "downloading": t("Fetching the app, so that it works with no network…"),
        "upgrading": t("Bringing your games up to date. This happens only once…"),
        "not_kept": t("The app could not be stored on this device, so for now it needs the network."),
        "elsewhere": t("Tusen is open in another tab or window."),
        "insecure": t("The app needs an address that begins with https, and an up-to-date browser."),
        "refused": t("This browser does not let the app store games. Allow site data for this page."),
        "failed": t("The app could not start. What was saved is safe."),
        "again": t("Try again"),
        "go_on": t("Continue"),
        "take_over": t("Use it here"),
    }
