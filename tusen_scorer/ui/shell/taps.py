"""Keeps a double tap, or a tap on a screen that has just gone, from doing anything twice."""

import asyncio
from collections.abc import Awaitable, Callable

Handler = Callable[[], Awaitable[None]]

DOUBLE_TAP_SECONDS = 0.3


class TapGuard:
    """Decides which taps count. `layers` gives the present screen, and its dialog or None."""

    def __init__(self, layers: Callable[[], tuple[object, object]], redraw: Callable[[], None]) -> None:
        self._layers, self._redraw = layers, redraw
        self._running: list[object] = []
        self._last_move: object = None
        """The handler that last led to another screen or dialog, and where it led."""
        self.shield: object | None = None
        """Set while the screen or its dialog is so new that a tap on it would be half of a double tap."""

    @property
    def top(self) -> object:
        """The dialog, or else the screen."""
        screen, dialog = self._layers()
        return dialog or screen

    def guarded(self, action: object, run: Handler) -> Handler:
        """A handler that calls `run`, unless the tap comes late or for the second time.

        It is dropped if its screen has gone, while an equal `action` is running, and once the same handler
        has led to another screen or dialog.
        """
        screen, _ = self._layers()

        async def handler() -> None:
            before = self.top
            is_repeat = action in self._running or self._last_move == (handler, before)
            if is_repeat or self._layers()[0] is not screen:
                return
            self._running.append(action)
            try:
                await run()
            finally:
                self._running.remove(action)
            self._last_move = None if self.top is before else (handler, self.top)

        return handler

    def raise_shield(self) -> None:
        self.shield = object()
        asyncio.get_running_loop().call_later(DOUBLE_TAP_SECONDS, self._lower, self.shield)

    def _lower(self, shield: object) -> None:
        if self.shield is shield:
            self.shield = None
            self._redraw()
