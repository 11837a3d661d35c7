"""A group in words: what has been sent, and when."""

from datetime import date, datetime
from typing import NamedTuple

from .translator import Translator, later

_NEEDS_ATTENTION = {
    "incomplete": later("Some changes have not arrived"),
    "update": later("Update the app to get everything"),
    "renewed": later("Ask for the group's new invitation"),
}


class StatusLine(NamedTuple):
    words: str
    warns: bool = False
    """Whether it will not get better without somebody doing something."""


def when_text(t: Translator, seconds: float) -> str:
    """The time of day, with the date unless it is today."""
    moment = datetime.fromtimestamp(seconds)
    return f"{moment:%H:%M}" if moment.date() == date.today() else t.date_and_time(moment.isoformat())


def status_line(
    t: Translator, state: str, waiting: int, since: float | None, is_online: bool, in_step_at: float | None
) -> StatusLine:
    """One line for a member's `Status`. `in_step_at` is when the phone last had all that a relay had."""
    if state in _NEEDS_ATTENTION:
        unsent = [t.plural("{n} change not sent", "{n} changes not sent", waiting)] if waiting else []
        return StatusLine(" · ".join([t(_NEEDS_ATTENTION[state]), *unsent]), warns=True)
    if state == "waiting" and since:
        return StatusLine(
            t.plural(
                "{n} change waiting since {time}",
                "{n} changes waiting since {time}",
                waiting,
                time=when_text(t, since),
            )
        )
    if not is_online:
        heard = in_step_at and t("Offline. Last in step at {time}", time=when_text(t, in_step_at))
        return StatusLine(heard or t("Offline"))
    if state == "receiving":
        return StatusLine(t("Fetching the games") + "…")
    return StatusLine(t("All is sent") if state == "sent" else t("Sending…"))
