"""What the server answers: the page, its files, its WebSocket and uploads, and nothing to a stranger."""

import secrets
import zlib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePosixPath

from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from tusen_scorer.hosts.flet_patches import number_controls_afresh
from tusen_scorer.hosts.flet_shortcuts import take_shortcuts
from tusen_scorer.hosts.web_page import (
    BUILDS,
    FLET_CLIENT,
    files_in,
    index_page,
    media_type,
    notice_page,
    page_files,
)
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import language_among, translator

from .admission import Admission, Guest
from .connection import SILENCE_SECONDS, TAPS_REFUSED, keep_connection
from .uploads import Uploads

_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_WAIT_FOR_GAME = {"Refresh": "3"}


class WebApp:
    """An ASGI application. It takes only the uploads that it has asked for. Downloads use the WebSocket."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        # On plain HTTP Chromium lends the page no image decoder, so Flutter takes a renderer with its own.
        self._files = page_files() | files_in(
            FLET_CLIENT, "canvaskit/skwasm_heavy.js", "canvaskit/skwasm_heavy.wasm"
        )
        self._uploads = Uploads()
        self._one_time_paths: dict[str, str] = {}
        number_controls_afresh()
        take_shortcuts()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if scope["type"] == "http":
            response = await self._answer(Request(scope, receive))
            response.headers.update(_HEADERS)
            await response(scope, receive, send)
            return
        try:
            guest = self._admit(request)
        except Refusal:
            await send({"type": "websocket.close"})
        else:
            await keep_connection(self._admission, self._with_uploads(guest), scope, receive, send)

    def one_time_path(self, target: str) -> str:
        """A path that leads to `target` for the first request only."""
        self._one_time_paths[path := f"/open/{secrets.token_urlsafe()}"] = target
        return path

    def _with_uploads(self, guest: Guest) -> Guest:
        if guest.access.watching is not None:
            return guest
        return guest._replace(host=replace(guest.host, fetch_files=partial(self._uploads.fetch, guest.base)))

    def _admit(self, request: HTTPConnection) -> Guest:
        """The guest who asks. Refused if another site sent the browser here, by any name or address."""
        host = request.headers.get("host", "").lower()
        name = host.rpartition(":")[0] or host
        own_origin = f"http://{host}"
        own_names = ("localhost", request.scope["server"][0])
        if name not in own_names or request.headers.get("origin", own_origin) != own_origin:
            raise Refusal("wrong_address")
        return self._admission.guest_at(request.scope["path"])

    async def _answer(self, request: Request) -> Response:
        if target := self._one_time_paths.pop(request.scope["path"], None):
            return RedirectResponse(target, 303)
        try:
            guest = self._admit(request)
        except Refusal as refusal:
            return _turned_away(request, refusal)
        if request.method == "PUT" and self._uploads.expects(request.scope["path"]):
            return await self._uploads.answer(request)
        if request.method not in ("GET", "HEAD"):
            return Response(status_code=405, headers={"Allow": "GET, HEAD"})
        name = request.scope["path"][len(guest.base) :]
        if name in self._files:
            return _file(request, name, self._files[name])
        if PurePosixPath(name).suffix and "text/html" not in request.headers.get("accept", ""):
            return Response(status_code=404)
        settings = {
            "builds": list(BUILDS),
            "rememberKey": guest.base != "/" and not (guest.host.sharing or guest.host.watched),
            "silenceMs": SILENCE_SECONDS * 1000,
            "tapsRefused": TAPS_REFUSED,
        }
        return HTMLResponse(index_page(["served.js"], guest.base, **settings))


def _turned_away(request: HTTPConnection, refusal: Refusal) -> Response:
    wishes = request.headers.get("accept-language", "").split(",")
    t = translator(language_among(*(wish.partition(";")[0].strip() for wish in wishes)))
    page = notice_page(t, refusal_text(t, refusal))
    if refusal.code == "no_game_yet":
        return HTMLResponse(page, headers=_WAIT_FOR_GAME)
    return HTMLResponse(page, 403)


def _file(request: HTTPConnection, name: str, file: Path | bytes) -> Response:
    headers = {"ETag": _tag(file)}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    if isinstance(file, bytes):
        return Response(file, headers=headers, media_type=media_type(name))
    return FileResponse(file, headers=headers, media_type=media_type(name))


@cache
def _tag(file: Path | bytes) -> str:
    return f'"{zlib.crc32(file) if isinstance(file, bytes) else file.stat().st_mtime_ns:x}"'
