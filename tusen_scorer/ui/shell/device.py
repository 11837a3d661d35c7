"""What each phone or browser keeps for itself, so that two people on one server can differ."""

import asyncio
import json
from contextlib import suppress
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.game.stamps import new_id
from tusen_scorer.text.translator import language_among

from .background import in_background

_KEY = "tusen.preferences"
_PATIENCE_SECONDS = 10
_SERVICE_ERRORS = (RuntimeError, TimeoutError)


class Preferences(NamedTuple):
    language: str = ""
    """Empty to follow the device."""
    theme: str = "system"
    """`system`, `light` or `dark`."""
    text_size: str = "normal"
    """Of the sheet's rows: a key of `theme.TEXT_SIZES`."""
    keep_awake: bool = True
    pad: str = ""
    """`said` for the quick pad, `cards` for card points, or empty until the device has been asked."""
    lessons: str = ""
    """The rules that have been explained on this device, with spaces between."""
    site: str = ""
    """The address of the offline app, for links that are made elsewhere than in it."""
    archive: str = ""
    """The id of the group whose archive is shown, or empty for the device's own."""
    period: str = ""
    """The period that the standings last showed, or empty for the present season."""
    scorer_id: str = ""
    """Tells this device's half-entered deals from those of other scorers on the same server."""


class Device:
    """The device's preferences, language and wake lock. The app works on if a browser refuses them."""

    def __init__(self, page: ft.Page) -> None:
        self.preferences = Preferences()
        self.own_language = "en"
        self._page = page
        self._store = ft.SharedPreferences()
        self._wakelock = ft.Wakelock()
        self._awake = False

    @property
    def language(self) -> str:
        return language_among(self.preferences.language, self.own_language)

    async def load(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS), asyncio.TaskGroup() as both:
                both.create_task(self._load_preferences())
                both.create_task(self._load_language())

    async def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        await self._store_preferences()

    def note(self, **preferences: Any) -> None:
        """Change preferences that no screen has to be redrawn for, and store them soon."""
        self.preferences = self.preferences._replace(**preferences)
        in_background(self._store_preferences)

    def stay_awake(self, wanted: bool, afresh: bool = False) -> None:
        """`afresh` asks again, since a browser drops the lock when its page is hidden or reloaded."""
        wanted = wanted and self.preferences.keep_awake
        if wanted != self._awake or (wanted and afresh):
            self._awake = wanted
            in_background(self._set_wakelock, wanted)

    async def _set_wakelock(self, wanted: bool) -> None:
        with suppress(*_SERVICE_ERRORS):
            await asyncio.wait_for(
                self._wakelock.enable() if wanted else self._wakelock.disable(), _PATIENCE_SECONDS
            )

    async def _load_preferences(self) -> None:
        """A device whose storage does not answer gets no id, which it would have lost at the next start."""
        with suppress(*_SERVICE_ERRORS):
            text = str(await self._store.get(_KEY))
            with suppress(ValueError, TypeError):
                stored = json.loads(text)
                self.preferences = Preferences(
                    **{name: stored[name] for name in Preferences._fields if name in stored}
                )
            if not self.preferences.scorer_id:
                self.note(scorer_id=new_id())

    async def _store_preferences(self) -> None:
        with suppress(*_SERVICE_ERRORS):
            text = json.dumps(self.preferences._asdict())
            await asyncio.wait_for(self._store.set(_KEY, text), _PATIENCE_SECONDS)

    async def _load_language(self) -> None:
        with suppress(*_SERVICE_ERRORS):
            if info := await self._page.get_device_info():
                self.own_language = language_among(*(locale.language_code for locale in info.locales))
