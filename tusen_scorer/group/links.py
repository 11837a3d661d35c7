"""An invitation and a guest's link as text, to follow the `#` of the offline app's address.

The text is `/join/VERSION-BODYCHECK` or `/guest/VERSION-BODYCHECK`. The body is URL-safe base64 of the keys
and then the relays' addresses, and the check is the CRC-32 of the rest in eight hex digits.
No refusal quotes a link, since it holds a secret.
"""

import base64
import binascii
import hmac
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from tusen_scorer.scoring.refusal import Refusal

JOIN, GUEST = "/join/", "/guest/"
SECRET_BYTES = 16
MOST_RELAYS = 8

_VERSION = 1
_PUBLIC_KEY_BYTES = 32
_PUBLIC_RELAYS = ("wss://relay.damus.io", "wss://nos.lol", "wss://relay.primal.net", "wss://nostr.mom")
_ADDRESS = re.compile(r"wss?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w./~-]*)?", re.ASCII | re.I)
_LONGEST_ADDRESS = 200
_SECURE = "wss://"


@dataclass(frozen=True)
class Invitation:
    """All that it takes to read and write a group."""

    secret: bytes = field(repr=False)
    relays: tuple[str, ...]

    @classmethod
    def new(cls, relays: Iterable[str] | None = None) -> Self:
        return cls(os.urandom(SECRET_BYTES), default_relays() if relays is None else checked_relays(relays))

    @classmethod
    def read(cls, text: str) -> Self:
        """The first invitation among the words of a text."""
        return cls(*_read(text, JOIN, SECRET_BYTES))

    def link(self, site: str = "") -> str:
        return _write(site, JOIN, self.secret, self.relays)

    def vouch_for(self, renewed: "Invitation") -> str:
        """A proof that the next invitation was made by a holder of this one."""
        return hmac.digest(self.secret, b"renewed as " + renewed.secret, "sha256")[:16].hex()


@dataclass(frozen=True)
class GuestLink:
    """All that it takes to read one table. `author` is the public half of its scorer's key."""

    secret: bytes = field(repr=False)
    author: bytes
    relays: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> Self:
        """The first guest's link among the words of a text."""
        keys, relays = _read(text, GUEST, SECRET_BYTES + _PUBLIC_KEY_BYTES)
        return cls(keys[:SECRET_BYTES], keys[SECRET_BYTES:], relays)

    def link(self, site: str = "") -> str:
        return _write(site, GUEST, self.secret + self.author, self.relays)


def named_relays() -> tuple[str, ...] | None:
    """The relays in TUSEN_RELAYS, if it is set."""
    named = os.environ.get("TUSEN_RELAYS", "")
    return checked_relays(named.split(",")) if named.strip() else None


def default_relays() -> tuple[str, ...]:
    """The relays of a new group or guest's link: those in TUSEN_RELAYS, or else four free public ones."""
    return named_relays() or _PUBLIC_RELAYS


def checked_relays(typed: Iterable[str]) -> tuple[str, ...]:
    """The addresses, each once. Only `wss:` is accepted, and `ws:` on this device's loopback."""
    relays = tuple(dict.fromkeys(_checked_relay(address.strip()) for address in typed if address.strip()))
    if not 1 <= len(relays) <= MOST_RELAYS:
        raise Refusal("relay_count", limit=MOST_RELAYS)
    return relays


def _checked_relay(address: str) -> str:
    try:
        parts = urlsplit(address)
        is_allowed = parts.port != 0 and (parts.scheme == "wss" or _is_loopback(parts.hostname or ""))
    except ValueError:
        is_allowed = False
    if not (is_allowed and len(address) <= _LONGEST_ADDRESS and _ADDRESS.fullmatch(address)):
        raise Refusal("not_a_relay", value=address)
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.removesuffix('/')}"


def _is_loopback(host: str) -> bool:
    return host == "localhost" or ip_address(host).is_loopback


def _write(site: str, prefix: str, keys: bytes, relays: tuple[str, ...]) -> str:
    body = keys + " ".join(relay.removeprefix(_SECURE) for relay in relays).encode()
    checked = f"{prefix}{_VERSION}-{base64.urlsafe_b64encode(body).decode().rstrip('=')}"
    return f"{site}{'#' if site else ''}{checked}{_check_of(checked)}"


def _read(text: str, prefix: str, key_bytes: int) -> tuple[bytes, tuple[str, ...]]:
    # A link ends in a hex digit, so a dash or an underscore after it belongs to the message around it.
    found = re.search(rf"{prefix}(?=[0-9])[A-Za-z0-9_-]*[A-Za-z0-9]", text)
    if found is None:
        raise Refusal("not_an_invitation" if prefix == JOIN else "not_a_guest_link")
    parts = re.fullmatch(rf"({prefix}([0-9]{{1,4}})-([\w-]*))([0-9a-f]{{8}})", found[0])
    if parts is None or parts[4] != _check_of(parts[1]):
        raise Refusal("invitation_damaged")
    if int(parts[2]) > _VERSION:
        raise Refusal("group_needs_update")
    try:
        body = base64.urlsafe_b64decode(parts[3] + "==")
        relays = body[key_bytes:].decode().split()
    except ValueError:
        raise Refusal("invitation_damaged") from None
    return body[:key_bytes], checked_relays(relay if "://" in relay else _SECURE + relay for relay in relays)


def _check_of(text: str) -> str:
    return f"{binascii.crc32(text.encode()):08x}"
