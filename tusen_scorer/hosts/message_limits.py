"""How much a page may send in one message, so that no link can use up the server's memory."""

from collections.abc import Sized

import msgpack

from tusen_scorer.formats.limits import MEGABYTE

LARGEST_MESSAGE = 16 * MEGABYTE
"""In bytes. The most that a page sends is a picture to share, or pasted cells. Files go by `uploads`."""

_MOST_VALUES = 1000


def within_limits(packet: bytes) -> bool:
    """Whether a packet from Flet's client can be unpacked in about its own size.

    In msgpack one byte can stand for a value of 70, so the values are counted. A page sends a few dozen.
    """
    values = 0

    def count(container: Sized) -> None:
        nonlocal values
        if (values := values + len(container)) > _MOST_VALUES:
            raise ValueError("Too many values")

    if packet[:1] != b"\0":  # Flet unpacks no other kind.
        return True
    try:
        msgpack.unpackb(  # type: ignore[attr-defined, no-untyped-call]
            memoryview(packet)[1:],
            list_hook=count,
            object_hook=count,
            max_array_len=_MOST_VALUES,
            max_map_len=_MOST_VALUES,
        )
    except ValueError:
        return False
    return True
