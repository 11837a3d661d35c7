"""Parts that are kept built, so that they are drawn again only when what they show has changed."""

import logging
from collections.abc import Callable, Sequence
from functools import wraps
from typing import ParamSpec, cast

import flet as ft

P = ParamSpec("P")
_log = logging.getLogger(__name__)

_APART = 16


def painted_apart(content: ft.Control) -> ft.Control:
    """Flutter keeps its picture while other parts change. Flet's only control with a layer of its own."""
    return ft.Screenshot(content)


def memoised(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """Skip `draw` while its arguments compare equal: pass values and bound methods, never a fresh lambda.

    Flet calls it after the screen's `view` has returned, where an exception would stop the page for good.
    """

    @wraps(draw)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        try:
            return draw(*args, **kwargs)
        except Exception:
            _log.exception("Unexpected error")
            return ft.Text("⚠")

    return cast("Callable[P, ft.Control]", ft.memo(ft.component(guarded)))


def reel(frames: Sequence[ft.Control], shown: int, width: float, height: float) -> ft.Control:
    """Show `frames[shown]`. Each is `width` wide, and the others are not drawn, tapped or read aloud.

    Only a spacer changes, so Flutter rebuilds no frame, and one that a finger is on still gets its tap.
    """
    spacer = _spacer((len(frames) - 1 - shown) * (width + _APART))
    left = width - len(frames) * (width + _APART)
    frames = [painted_apart(frame) for frame in frames]
    strip = ft.Row([spacer, *frames], spacing=_APART, tight=True, left=left, top=0, data=frames[shown])
    return ft.Stack([strip], width=width, height=height, clip_behavior=ft.ClipBehavior.HARD_EDGE)


@memoised
def _spacer(width: float) -> ft.Control:
    return ft.Container(width=width, height=0)
