"""A whole game with its log as one line of text, to follow the `#` of the offline app's address.

The line is `/link/VERSION-BODYCHECK`. The body is the packed game in URL-safe base64, and the check is the
CRC-32 of all that is between `/link/` and itself, in eight hex digits. docs/formats.md describes it.

Ids, times and places in the list are what zlib does worst on. Each is replaced by a mark that starts with a
control character, which JSON text never holds. The rest is deflated, and the ids follow as raw bytes.
Nothing here knows the kinds of entry, so a new kind needs no change.

Links that have been sent must always open: the packing and its dictionary change only with `VERSION`.
The JSON inside has a format of its own, and `game_file` upgrades an older one.
"""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import unquote

from tusen_scorer.game.game import Game
from tusen_scorer.scoring.refusal import Refusal

from .fields import an_object
from .game_file import read_logged_game, write_logged_game
from .json_text import compact, parse_json
from .limits import LARGEST_FILE, check_size

_NEW_ID, _EARLIER_ID, _TIME, _INDEX = b"\x01", b"\x02", b"\x03", b"\x04"
_ID_BYTES = 8
_FIRST_TIME = datetime(2026, 1, 1)
_SECOND = timedelta(seconds=1)
_INDEX_KEY = b'"index":'
_RAW_DEFLATE = -15

_LONG_FORM = re.compile(
    rb'"(?:(?P<id>[0-9a-f]{16})"|(?P<time>\d{4}-\d\d-\d\dT(?!24)\d\d:\d\d:\d\d)|index":(?P<index>[1-9]\d{0,8}|0))'
)
_MARK = re.compile(rb"\x01|([\x02-\x04])(-?\d{1,12});")

_COMMON_TEXT = (
    b'"of":"seat","seat":"name":"of":"start","total":"zeros":"tries":"write_offs":"falls":"of":"rules",'
    b'"of":"details","title":"note":"set_aside":true,"reason":"reverts":"act":"take_back","act":"redo",'
    b'"act":"undo","act":"correct","before":{"type":"seats","order":["type":"totals","totals":{"final":true,'
    b'"winner":"type":"adjustment","player":"type":"redeal","dealer":"dark":true,"talon":["mode":"four",'
    b'"mode":"pairs","preset":"polish","preset":"russian","rounding":"ten",'
    b'{"format":1,"id":\x01,"started":\x03;+01:00","players":["],"mode":"three","rules":{"preset":"swedish",'
    b'"bid_step":5,"rounding":"five","round_declarer":false,"made_scores":"bid","target":1000,'
    b'"endgame":"barrel","threshold":880,"jump_wins":false,"barrel_deals":3,"barrel_failed_bid":"uses_try",'
    b'"barrel_shared":true,"third_fall_resets":false,"zeros":"total","declarer_zeros":true,"write_off":true,'
    b'"write_off_cost":"nothing","write_off_fine":true,"write_off_pay":"sixty","sitter":"nothing",'
    b'"dump_truck":"off","dark_bid":false,"golden_round":false,"ace_marriage":false},"first_dealer":"'
    b'","changes":[{"id":\x01,"time":\x03;+02:00","act":"add",\x041;,"after":{"type":"write_off","declarer":"'
    b'","bid":120,"scores":{"},"made":false,"made":true,"id":\x01,"time":\x030;+03:00"}},'
    b'"marriages":{"spades":"clubs":"diamonds":"hearts":"},"id":\x01,"time":\x030;+01:00"}},'
    b'{"id":\x01,"time":\x03;+01:00","act":"add",\x041;,"after":{"type":"deal","declarer":"","bid":100,"points":{"'
)
"""zlib's preset dictionary: what most games say, so that a link need not."""

VERSION = 1
PREFIX = "/link/"

_BREAK = r"[\s>\u00ad\u200b]"
"""What a messenger puts in a long line: a break, a mail's quoting, a soft hyphen or a zero-width space."""
_LINK = re.compile(rf"(?<![^\W_])(?<![/.]){f'{_BREAK}*'.join(PREFIX)}((?:[A-Za-z0-9_-]|{_BREAK})*)")
_PIECE = re.compile(r"[A-Za-z0-9_-]+")
_CHECK_DIGITS = 8
_PARTS = re.compile(rf"{PREFIX}(([0-9]{{1,4}})-([A-Za-z0-9_-]*))([0-9a-f]{{8}})")
_SITE = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::[0-9]+)?(?:[/?]\S*)?", re.IGNORECASE)


def pack(text: bytes) -> bytes:
    marker, deflater = _Marker(), zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON_TEXT)
    deflated = deflater.compress(_LONG_FORM.sub(marker.mark, text)) + deflater.flush()
    return deflated + b"".join(map(bytes.fromhex, marker.ids))


def unpack(packed: bytes) -> str:
    """The text that was packed. No more is unpacked than it takes to see that it is over a file's limit."""
    inflater = zlib.decompressobj(_RAW_DEFLATE, _COMMON_TEXT)
    try:
        marked = inflater.decompress(packed, LARGEST_FILE + 1)
        check_size(len(marked), LARGEST_FILE, "link_too_large")
        filler = _Filler(inflater.unused_data, len(marked))
        text = _MARK.sub(filler.fill, marked).decode()
    except (zlib.error, UnicodeDecodeError, OverflowError):
        raise Refusal("link_damaged") from None
    if not (inflater.eof and filler.used_every_id):
        raise Refusal("link_damaged")
    return text


class _Marker:
    """Gives the mark for each id, time and index of one text, in order."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = {}
        self._time, self._index = _FIRST_TIME, 0

    def mark(self, found: re.Match[bytes]) -> bytes:
        if found["id"]:
            if (name := found["id"].decode()) in self.ids:
                return b"%b%d;" % (_EARLIER_ID, len(self.ids) - self.ids[name])
            self.ids[name] = len(self.ids)
            return _NEW_ID
        if found["index"]:
            before, self._index = self._index, int(found["index"])
            return b"%b%d;" % (_INDEX, self._index - before)
        try:
            earlier, self._time = self._time, datetime.fromisoformat(found["time"].decode())
        except ValueError:
            return found[0]
        return b"%b%d;" % (_TIME, (self._time - earlier) // _SECOND)


class _Filler:
    """Gives what each mark of one text stands for, in order, and refuses a text that grows too large."""

    def __init__(self, ids: bytes, size: int) -> None:
        self._ids, self._ids_used, self._size = ids, 0, size
        self._time, self._index = _FIRST_TIME, 0

    @property
    def used_every_id(self) -> bool:
        return self._ids_used * _ID_BYTES == len(self._ids)

    def fill(self, mark: re.Match[bytes]) -> bytes:
        long_form = self._long_form(mark[1] or _NEW_ID, int(mark[2] or 1))
        self._size += len(long_form) - len(mark[0])
        check_size(self._size, LARGEST_FILE, "link_too_large")
        return long_form

    def _long_form(self, kind: bytes, number: int) -> bytes:
        if kind == _TIME:
            self._time += number * _SECOND
            return b'"' + self._time.isoformat().encode()
        if kind == _INDEX:
            self._index += number
            return b"%b%d" % (_INDEX_KEY, self._index)
        self._ids_used += kind == _NEW_ID
        start = (self._ids_used - number) * _ID_BYTES
        if not 0 < number <= self._ids_used or start + _ID_BYTES > len(self._ids):
            raise Refusal("link_damaged")
        return b'"%b"' % self._ids[start : start + _ID_BYTES].hex().encode()


def write_link(game: Game, site: str = "") -> str:
    """The site's address, `#` and the game. With no site, only what would follow the `#`."""
    text = compact(write_logged_game(game)).encode()
    check_size(len(text), LARGEST_FILE, "too_long_for_link")
    link = sealed(pack(text))
    return f"{site_address(site)}#{link}" if site else link


def sealed(packed: bytes, version: int = VERSION) -> str:
    """A packed game as a link, with its version and its check."""
    checked = f"{version}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return f"{PREFIX}{checked}{_check_of(checked)}"


def find_links(text: str) -> list[str]:
    """Every different link among the words of a text, without its site. They are not yet checked."""
    return list(dict.fromkeys(_links_in(text)))


def find_link(text: str) -> str | None:
    """The first link among the words of a text, without its site. It is not yet checked."""
    return next(_links_in(text), None)


def _links_in(text: str) -> Iterator[str]:
    # A link that has passed through two redirecting services is percent-encoded twice.
    return (PREFIX + _unwrapped(found[1]) for found in _LINK.finditer(unquote(unquote(text))))


def _unwrapped(words: str) -> str:
    """As many words, joined, as it takes for the check at their end to hold. If it never does, the first."""
    pieces, tail, checked = _PIECE.findall(words), "", 0
    for count, piece in enumerate(pieces, start=1):
        # A link ends in a hex digit, so a dash or an underscore after it belongs to the message around it.
        tail += piece
        ending = tail.rstrip("_-")
        checked = binascii.crc32(ending[:-_CHECK_DIGITS].encode(), checked)
        if ending[-_CHECK_DIGITS:] == f"{checked:08x}":
            return "".join(pieces[:count]).rstrip("_-")
        tail = tail[max(len(ending) - _CHECK_DIGITS, 0) :]
    return pieces[0].rstrip("_-") if pieces else ""


def read_link(text: str) -> Game:
    """The game of the first link in a text, checked as a game file is. Its players have no ids.

    The game has no id if it had none when it was sent, as when it came straight from a file.
    """
    check_size(len(text), LARGEST_FILE, "link_too_large")
    if (link := find_link(text)) is None:
        raise Refusal("no_link")
    data = an_object(parse_json(unpack(_unsealed(link))))
    if "id" in data:
        return read_logged_game(data)
    return replace(read_logged_game(data | {"id": "none"}), id="")


def site_address(typed: str, as_folder: bool = False) -> str:
    """The offline app's address as a link begins, from what a person typed or pasted.

    With `as_folder` it is given the last `/` that people leave out, without which it needs the network.
    """
    site = typed.strip().partition("#")[0]
    site = site if "://" in site else f"https://{site}"
    if not (_SITE.fullmatch(site) and site.isprintable()):
        raise Refusal("not_a_site", value=typed)
    return f"{site}/" if as_folder and "?" not in site and not site.endswith(("/", ".html")) else site


def _unsealed(link: str) -> bytes:
    parts = _PARTS.fullmatch(link)
    if parts is None or parts[4] != _check_of(parts[1]):
        raise Refusal("link_damaged")
    if (version := int(parts[2])) != VERSION:
        raise Refusal("link_newer" if version > VERSION else "link_damaged")
    try:
        return base64.urlsafe_b64decode(parts[3] + "==")
    except binascii.Error:
        raise Refusal("link_damaged") from None


def _check_of(text: str) -> str:
    return f"{binascii.crc32(text.encode()):08x}"
