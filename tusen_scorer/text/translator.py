"""One translator a session, and nothing global. Source texts are English; the catalogues are in `locale/`."""

import gettext
from datetime import datetime
from functools import cache
from pathlib import Path

LANGUAGES = {"sv": "Svenska", "en": "English", "pl": "Polski", "ru": "Русский", "uk": "Українська"}
LOCALE_FOLDER = Path(__file__).parent / "locale"
DOMAIN = "tusen"


def later(text: str) -> str:
    """Mark a text for the catalogue, where it is declared in one place and translated in another."""
    return text


class Translator:
    """Call it `t`, and give it literal texts: that is how they are found for the catalogue.

    Placeholders are filled once, so a name that holds braces stays as it is.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = gettext.translation(DOMAIN, LOCALE_FOLDER, [language], fallback=True)

    def __call__(self, text: str, /, **facts: object) -> str:
        return self._catalogue.gettext(text).format_map(facts)

    def plural(self, one: str, many: str, n: int, /, **facts: object) -> str:
        """The form that fits `n`, which the texts have as `{n}`."""
        return self._catalogue.ngettext(one, many, abs(n)).format_map({"n": n, **facts})

    def within(self, context: str, text: str, /, **facts: object) -> str:
        """For an English text that other languages say differently in different places."""
        return self._catalogue.pgettext(context, text).format_map(facts)

    def quoted(self, text: str) -> str:
        t = self
        return t("“{text}”", text=text)

    def date(self, time: str) -> str:
        """The day of an ISO 8601 time, as it was where the game was played."""
        day = datetime.fromisoformat(time)
        t = self
        months = t.within("in a date", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
        return t("{day} {month} {year}", day=day.day, month=months[day.month - 1], year=day.year)

    def date_and_time(self, time: str) -> str:
        return f"{self.date(time)}, {datetime.fromisoformat(time):%H:%M}"


def language_among(*wishes: str | None) -> str:
    """The first of the app's languages among tags such as `sv-SE` or `uk_UA.UTF-8`, or else English."""
    codes = ((wish or "").lower().replace("_", "-").replace(".", "-").split("-")[0] for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


@cache
def translator(language: str) -> Translator:
    return Translator(language_among(language))
