"""Starting a group, inviting others to it, and joining one by its invitation."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from tusen_scorer.app.contest import phone_name
from tusen_scorer.group.invitations import Preview
from tusen_scorer.group.links import JOIN
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.translator import later
from tusen_scorer.ui.screens.common.game_cards import date_text, state_text
from tusen_scorer.ui.screens.common.handing_on import HandedLink, site_of
from tusen_scorer.ui.screens.importing.job import Job
from tusen_scorer.ui.screens.install import copy_for_icon, install_first
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.routes import GROUP
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import text_field
from tusen_scorer.ui.widgets.figures import games_text
from tusen_scorer.ui.widgets.frame import card, column, frame, warning
from tusen_scorer.ui.widgets.text import muted, text

from .settling_in import ask_whose_phone, offer_to_bring_games

_WHAT_LEAVES = later(
    "The group's games and players leave this phone encrypted, through free relays on the internet. "
    "Only those who hold the invitation can read them, and your own games stay here."
)
_WIDEST_CODE = 300
_NEWEST_SHOWN = 4


class NewGroupScreen(Screen):
    parent = GROUP

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._groups, self._name = ui.groups, ""

    def view(self) -> ft.Control:
        ui, t, start = self.ui, self.t, self.ui.on(self._start)
        field = text_field(
            t("Name of the group"), self._name, partial(setattr, self, "_name"), on_submit=start
        )
        return frame(
            ui, t("Start a group"), [text(t(_WHAT_LEAVES)), field], footer=button(t("Start the group"), start)
        )

    async def _start(self) -> None:
        ui = self.ui
        ui.switch_to((await self._groups.start(self._name)).shared, GROUP)
        ui.go("/group/invite")
        offer_to_bring_games(ui, then=partial(ask_whose_phone, ui))


class InviteScreen(Screen):
    parent = GROUP
    _link: HandedLink

    def load(self) -> None:
        if (member := self.ui.member) is None:
            raise Refusal("group_not_joined", value=self.ui.access.archive.name)
        self._is_alone, link = not member.is_held_elsewhere, member.invitation(site_of(self.ui))
        if not hasattr(self, "_link") or link != self._link.link:
            self._link = HandedLink(self.ui, link)

    def view(self) -> ft.Control:
        t = self.t
        keep = t(
            "Send this link off the phone, even if only to yourself. With it a new phone gets every game."
        )
        body = [
            *self._link.view(t("QR code of the invitation"), _WIDEST_CODE),
            *([warning(keep)] if self._is_alone else []),
            muted(t("Whoever holds the invitation can read and change all the group's games.")),
        ]
        return frame(self.ui, t("Invitation"), body)


class PasteInvitationScreen(Screen):
    """For an invitation that did not open in the app by itself."""

    parent = GROUP

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._typed = ""

    def view(self) -> ft.Control:
        ui, t, go_on = self.ui, self.t, self.ui.on(self._open)
        field = text_field(t("Invitation"), self._typed, partial(setattr, self, "_typed"), on_submit=go_on)
        advice = text(t("Scan a member's code with the camera, or paste the invitation here."))
        return frame(ui, t("Join a group"), [advice, field, button(t("Open it"), go_on)])

    def _open(self) -> None:
        if JOIN not in self._typed:
            raise Refusal("not_an_invitation")
        self.ui.push(JoinScreen(self.ui, self._typed.partition(JOIN)[2]))


class JoinScreen(Screen):
    """The group behind an invitation. Nothing is stored until Join. `payload` is what follows `/join/`."""

    def __init__(self, ui: Session, payload: str) -> None:
        super().__init__(ui)
        self._groups, self._link, self._job = ui.groups, JOIN + payload, Job(ui)
        self._preview: Preview | None = None
        self._trouble = ""
        self._count: tuple[int, int] = (0, 0)
        self._newest: Sequence[Summary] = ()
        in_background(ui.run, self._look_up)

    async def _look_up(self) -> None:
        self._trouble = ""
        self.ui.redraw()
        try:
            self._preview = await self._groups.preview(self._link)
        except Refusal as refusal:
            self._trouble = self.ui.error_text(refusal)

    def view(self) -> ft.Control:
        ui, t, preview, title = self.ui, self.t, self._preview, self.t("Join a group")
        if self._trouble:
            return frame(
                ui, title, [warning(self._trouble), button(t("Try again"), ui.on(self._look_up), "outlined")]
            )
        if preview is None:
            return frame(ui, title, [text(t("Looking for the group…")), ft.ProgressBar()])
        centre = ft.TextAlign.CENTER
        lines = [
            ft.Icon(ft.Icons.GROUPS, theme.BRASS, 48),
            text(preview.name, 26, theme.ON_FELT, theme.BOLD, text_align=centre),
            text(games_text(t, preview.games), 16, theme.MUTED_ON_FELT, text_align=centre),
        ]
        banner = ft.Container(column(lines, 4), padding=20, bgcolor=theme.FELT, border_radius=16)
        if self._job.name:
            return frame(ui, title, [banner, self._fetching()])
        body = [banner, text(t(_WHAT_LEAVES), 15), *copy_for_icon(ui, f"{ui.host.site}#{self._link}")]
        return frame(ui, title, body, footer=button(t("Join"), ui.on(install_first, ui, self._join)))

    def _fetching(self) -> ft.Control:
        t, (have, of) = self.t, self._count
        newest = [muted(f"{date_text(t, game)} · {state_text(t, game)}") for game in self._newest]
        return card([self._job.view(), text(t("{part} of {whole}", part=have, whole=of), 15), *newest])

    async def _join(self) -> None:
        ui, groups, preview = self.ui, self._groups, self._preview
        if preview is None or self._job.name:
            return
        is_new = not groups.archives.has(preview.id)

        async def progress(have: int, of: int) -> None:
            self._count = have, of
            self._newest = groups.archives.open(preview.id).archive.summaries()[:_NEWEST_SHOWN]
            await self._job.progress(have, of)

        with self._job.running(self.t("Fetching the games")):
            await self._job.progress(0, 1)
            member = await groups.join(self._link, progress)
        if ui.screen is not self:
            return
        ui.address.link_kept()
        ui.switch_to(member.shared)
        if not phone_name(ui.access):
            ask_whose_phone(ui, then=partial(offer_to_bring_games, ui) if is_new else lambda: None)
