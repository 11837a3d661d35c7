"""Telling whoever has asked that something has changed."""

import logging
from collections.abc import Callable

Listener = Callable[[], None]


class Listeners:
    def __init__(self) -> None:
        self._listeners: dict[object, Listener] = {}

    def add(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` at every `tell`, until the returned function is called."""
        key = object()
        self._listeners[key] = listener

        def stop() -> None:
            self._listeners.pop(key, None)

        return stop

    def tell(self) -> None:
        """Call the listeners. One that fails neither stops the rest nor makes a save look failed."""
        for listener in list(self._listeners.values()):
            try:
                listener()
            except Exception:
                logging.getLogger(__name__).exception("A listener failed")
