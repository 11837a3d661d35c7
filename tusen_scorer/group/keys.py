"""The keys that derive from a secret, and the Nostr events (NIP-01) that they sign."""

import base64
import hashlib
import hmac
import os
from contextlib import suppress
from typing import Self

from embit.ec import PrivateKey, PublicKey, SchnorrSig

from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.json_text import compact

from .links import GuestLink, Invitation
from .network import Network

KIND = 30078
"""An app's own data (NIP-78). A later event with the same author and `d` tag replaces an earlier one."""

_NONCE_BYTES = 12


class Keys:
    """Encrypts, signs, and turns names into tags that say nothing to a relay. A guest's cannot sign."""

    def __init__(self, network: Network, secret: bytes, signer: PrivateKey | None, author: bytes) -> None:
        self.author = author.hex()
        self._network = network
        self._signer = signer
        self._cipher_key = _derived(secret, "cipher")
        self._tag_key = _derived(secret, "tags")

    @classmethod
    def of_group(cls, network: Network, invitation: Invitation) -> Self:
        signer = PrivateKey(_derived(invitation.secret, "signature"))
        return cls(network, invitation.secret, signer, signer.xonly())

    @classmethod
    def of_scorer(cls, network: Network, invitation: Invitation) -> tuple[Self, GuestLink]:
        """A table's keys and its guests' link, from a secret that never leaves the scorer's phone."""
        signer = PrivateKey(_derived(invitation.secret, "signature"))
        reading = _derived(invitation.secret, "guests")[: len(invitation.secret)]
        link = GuestLink(reading, signer.xonly(), invitation.relays)
        return cls(network, link.secret, signer, link.author), link

    @classmethod
    def of_guest(cls, network: Network, link: GuestLink) -> Self:
        return cls(network, link.secret, None, link.author)

    def tag(self, name: str) -> str:
        return _derived(self._tag_key, name)[:16].hex()

    async def seal(self, plain: bytes, tag: str) -> str:
        """An event's content. It opens only under the same tag, so a relay cannot pass one off as another."""
        nonce = os.urandom(_NONCE_BYTES)
        sealed = await self._network.encrypt(self._cipher_key, nonce, plain, tag.encode())
        return base64.b64encode(nonce + sealed).decode()

    async def open(self, content: str, tag: str) -> bytes | None:
        """What was sealed, or None if it was altered or is not ours."""
        try:
            sealed = base64.b64decode(content, validate=True)
        except ValueError:
            return None
        if len(sealed) <= _NONCE_BYTES:
            return None
        nonce, body = sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:]
        return await self._network.decrypt(self._cipher_key, nonce, body, tag.encode())

    def signed(self, tags: list[list[str]], content: str, created_at: int) -> Json:
        assert self._signer, "a guest cannot write"
        event = {
            "pubkey": self.author,
            "created_at": created_at,
            "kind": KIND,
            "tags": tags,
            "content": content,
        }
        digest = _digest(event)
        return event | {"id": digest.hex(), "sig": self._signer.schnorr_sign(digest).serialize().hex()}

    def is_authentic(self, event: Json) -> bool:
        """Whether an event that opened is the author's.

        Members all hold the signing key, so for them it is enough that it opened. Guests can encrypt
        too, so a guest checks the signature.
        """
        if self._signer:
            return True
        # embit reports a malformed key or signature by several kinds of exception, `Exception` among them.
        with suppress(Exception):
            author = PublicKey.from_xonly(bytes.fromhex(self.author))
            return bool(author.schnorr_verify(SchnorrSig(bytes.fromhex(event["sig"])), _digest(event)))
        return False


def _derived(secret: bytes, purpose: str) -> bytes:
    return hmac.digest(secret, f"tusen-scorer {purpose}".encode(), "sha256")


def _digest(event: Json) -> bytes:
    fields = [0, *(event[key] for key in ("pubkey", "created_at", "kind", "tags", "content"))]
    return hashlib.sha256(compact(fields).encode()).digest()
