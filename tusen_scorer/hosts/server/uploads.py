"""Files chosen in a served page. They are streamed to disk, so that a large backup is never in memory.

The page's session asks for one file at a time, at an address that is made for that file and works once.
This is not Flet's own upload route, which knows nothing of keys and leaves its files in a folder.
"""

import asyncio
import secrets
import weakref
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import flet as ft
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from tusen_scorer.app.pacing import Pace, Progress
from tusen_scorer.archive.folder import write_refusal
from tusen_scorer.formats.limits import LARGEST_BACKUP, check_size
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.scoring.refusal import Refusal, refusals_at

LARGEST_CHOICE = 2 * LARGEST_BACKUP
"""In bytes, for all the files that are chosen at once."""
SILENCE_SECONDS = 60
"""How long to wait for the next piece of a file. A browser reads all of it before sending any."""

_LARGEST_IN_MEMORY = 2**18


class UploadedFile:
    """A `FileContent` in a temporary file, which goes when nothing uses it or the process ends."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_LARGEST_IN_MEMORY)  # noqa: SIM115
        self._size = 0
        self.discard = weakref.finalize(self, _close, self._file)

    def append(self, piece: bytes) -> None:
        self._file.seek(self._size)
        self._size += self._file.write(piece)
        self._file.flush()

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, part: slice, /) -> bytes:
        start, stop, _ = part.indices(self._size)
        self._file.seek(start)
        return self._file.read(max(stop - start, 0))


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk it closes, but fails to write what was left.
        file.close()


class _Arrival(NamedTuple):
    request: Request
    answer: asyncio.Future[Response]


class Uploads:
    """Where a session that wants a file meets the request that brings it."""

    def __init__(self) -> None:
        self._expected: dict[str, asyncio.Future[_Arrival]] = {}

    def expects(self, path: str) -> bool:
        return path in self._expected and not self._expected[path].done()

    async def answer(self, request: Request) -> Response:
        """Hand an expected request to its session, and answer once that has read or refused the file."""
        arrival = _Arrival(request, asyncio.get_running_loop().create_future())
        self._expected[request.scope["path"]].set_result(arrival)
        return await arrival.answer

    async def fetch(
        self, base: str, picker: ft.FilePicker, files: Sequence[ft.FilePickerFile], progress: Progress
    ) -> list[FileContent]:
        """The contents of the picker's files, sent to addresses under `base`. All arrive, or none is kept."""
        for file in files:
            with refusals_at(file=file.name):
                check_size(file.size, LARGEST_BACKUP, "backup_too_large")
        check_size(total := sum(file.size for file in files), LARGEST_CHOICE, "choice_too_large")
        contents = [UploadedFile() for _ in files]
        pace, received = Pace(total, progress), 0
        try:
            # Flet's ids are places in a list that each sent file leaves, so the last file goes first.
            for file, content in reversed(list(zip(files, contents, strict=True))):
                with refusals_at(file=file.name), _failures_in_words():
                    async with self._sent(base, picker, file) as pieces:
                        async for piece in pieces:
                            if len(content) + len(piece) > file.size:
                                raise Refusal("upload_failed")
                            content.append(piece)
                            await pace.reached(received := received + len(piece))
                        if len(content) < file.size:
                            raise Refusal("upload_failed")
        except BaseException:
            for content in contents:
                content.discard()
            raise
        return list(contents)

    @asynccontextmanager
    async def _sent(
        self, base: str, picker: ft.FilePicker, file: ft.FilePickerFile
    ) -> AsyncIterator[AsyncIterator[bytes]]:
        """Ask the page for a file, and give its pieces. The request is answered on leaving."""
        path = f"{base}upload/{secrets.token_urlsafe()}"
        arrival = self._expected[path] = asyncio.get_running_loop().create_future()
        status = 400
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await picker.upload([ft.FilePickerUploadFile(path, id=file.id)])
                await arrival
            yield _pieces(arrival.result().request)
            status = 204
        finally:
            del self._expected[path]
            if arrival.done() and not arrival.cancelled() and not (answer := arrival.result().answer).done():
                answer.set_result(Response(status_code=status, headers={"Connection": "close"}))


async def _pieces(request: Request) -> AsyncIterator[bytes]:
    stream = request.stream()
    while piece := await asyncio.wait_for(anext(stream), SILENCE_SECONDS):
        yield piece


@contextmanager
def _failures_in_words() -> Iterator[None]:
    try:
        yield
    except (ClientDisconnect, TimeoutError):
        raise Refusal("upload_failed") from None
    except OSError as error:
        raise write_refusal(error) from error
