"""The one quiet line that says what a group's other phones have been sent."""

from tusen_scorer.text.groups import StatusLine, status_line
from tusen_scorer.ui.shell.session import Session


def group_status(ui: Session) -> StatusLine | None:
    """None in the phone's own archive."""
    if member := ui.member:
        state, waiting, since, _, is_online = member.status
        return status_line(ui.t, state, waiting, since, is_online, member.in_step_at)
    if ui.access.shared is ui.access.shared.own or not ui.may_write:
        return None
    return StatusLine(ui.t("On this device alone"))
