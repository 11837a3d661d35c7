"""The Group tab: what has been sent, the group's phones, its invitation, and leaving or renewing it."""

from collections.abc import Awaitable, Callable

import flet as ft

from tusen_scorer.app.archives import rename_group
from tusen_scorer.group.member import Member, Phone
from tusen_scorer.text.groups import StatusLine, when_text
from tusen_scorer.ui.screens.backups import take_backup
from tusen_scorer.ui.screens.common.archives import archive_chooser, archive_name, archives_of
from tusen_scorer.ui.screens.common.group_status import group_status
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import GROUP
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.widgets.buttons import button, icon_button, menu_row
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog, text_field
from tusen_scorer.ui.widgets.frame import card, column, frame, row_list, warning
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text

from .settling_in import ask_whose_phone, games_to_bring, offer_to_bring_games


class GroupScreen(Screen):
    def load(self) -> None:
        self.ui.access.check_scorer()
        self._archives = archives_of(self.ui)

    async def hear_group(self) -> bool:
        return True

    def view(self) -> ft.Control:
        ui, t, shared = self.ui, self.t, self.ui.access.shared
        chooser, actions = archive_chooser(ui, GROUP) if self._archives else None, []
        if shared is shared.own:
            return frame(
                ui,
                archive_name(t, shared) if chooser else t("Group"),
                self._no_group(),
                tab=GROUP,
                on_title=chooser,
            )
        if (member := ui.member) and (status := group_status(ui)):
            body = [self._status(member, status), *self._inviting(member), self._phones(member)]
            actions.append(
                icon_button(ft.Icons.MORE_VERT, t("Menu"), ui.on(ui.open, self._menu), theme.ON_FELT)
            )
        else:
            body = self._alone()
        return frame(ui, archive_name(t, shared), body, actions, tab=GROUP, on_title=chooser)

    def _no_group(self) -> list[ft.Control]:
        ui, t, centre = self.ui, self.t, ft.TextAlign.CENTER
        groups = [
            menu_row(ft.Icons.GROUPS_OUTLINED, archive_name(t, shared), ui.on(ui.switch_to, shared, GROUP))
            for shared in self._archives[1:]
        ]
        promise = [
            ft.Container(ft.Icon(ft.Icons.GROUPS, theme.GREEN, 72), padding=ft.Padding.only(top=24)),
            text(t("Every game on everyone's phone"), 22, font=theme.BOLD, text_align=centre),
            muted(t("Live, and with no account. A lost phone loses nothing."), 16, text_align=centre),
        ]
        return [
            *([row_list(groups)] if groups else promise),
            button(t("Start a group"), ui.on(ui.go, "/group/new")),
            button(t("Join a group"), ui.on(ui.go, "/group/join"), "outlined"),
        ]

    def _alone(self) -> list[ft.Control]:
        """For a group that was left, or restored from a backup."""
        ui, t = self.ui, self.t
        return [
            text(t("These games are on this device alone. Open the group's invitation to join it again.")),
            button(t("Join a group"), ui.on(ui.go, "/group/join")),
            button(t("Make a new invitation"), ui.on(self._ask_to_renew), "outlined"),
        ]

    def _status(self, member: Member, line: StatusLine) -> ft.Control:
        ui, t, status = self.ui, self.t, member.status
        is_well = status.state == "sent" and status.is_online
        icon = ft.Icons.CLOUD_DONE_OUTLINED if is_well else ft.Icons.CLOUD_SYNC_OUTLINED
        sign = ft.Icon(icon, theme.GREEN if is_well else theme.AMBER, 28)
        parts: list[ft.Control] = [
            ft.Row([sign, text(line.words, 16, font=theme.MEDIUM, expand=True)], spacing=12)
        ]
        if status.cause:
            parts.append(muted(ui.error_text(status.cause)))
        if status.state == "renewed":
            parts.append(button(t("Open the new invitation"), ui.on(ui.go, "/group/join")))
        elif status.cause:
            parts.append(button(t("Try again"), ui.on(ui.groups.recheck), "outlined"))
        return card(parts)

    def _inviting(self, member: Member) -> list[ft.Control]:
        ui, t = self.ui, self.t
        if member.status.state == "renewed":
            return []
        alone = t(
            "No other phone has these games. Send the invitation off this one, even if only to yourself."
        )
        invite = button(t("Invite"), ui.on(ui.go, "/group/invite"), icon=ft.Icons.QR_CODE_2)
        return [invite] if member.is_held_elsewhere else [warning(alone), invite]

    def _phones(self, member: Member) -> ft.Control:
        return card([heading(self.t("Phones")), *map(self._phone, member.phones())], 2)

    def _phone(self, phone: Phone) -> ft.Control:
        ui, t = self.ui, self.t
        if phone.has_everything:
            state = t("Has everything")
        elif phone.had_everything:
            state = t("Last had everything at {time}", time=when_text(t, phone.had_everything))
        else:
            state = t("Not heard from")
        if phone.is_this:
            name = phone.name or t("Which one are you?")
            return menu_row(
                ft.Icons.SMARTPHONE, name, ui.on(ask_whose_phone, ui), t("This phone"), theme.GREEN
            )
        name = phone.name or t("A phone with no name")
        icon = ft.Icon(ft.Icons.CHECK if phone.has_everything else ft.Icons.SCHEDULE, theme.MUTED, 22)
        row = ft.Row([icon, column([text(name), muted(state, 13)], 0, expand=True)], spacing=14)
        return labelled(
            ft.Container(row, padding=ft.Padding.symmetric(horizontal=8, vertical=6)), f"{name}. {state}"
        )

    def _menu(self) -> ft.Control:
        ui, t = self.ui, self.t
        rename = TextDialog(
            ui, t("Name of the group"), ui.access.archive.name, lambda name: rename_group(ui.access, name)
        )
        bring = ui.on(offer_to_bring_games, ui) if games_to_bring(ui) else None
        rows = [
            menu_row(ft.Icons.EDIT_OUTLINED, t("Name of the group"), ui.on(ui.open, rename)),
            menu_row(ft.Icons.LIBRARY_ADD_OUTLINED, t("Copy in my own games"), bring),
            menu_row(ft.Icons.DOWNLOAD, t("Back up only this group"), ui.on(self._back_up)),
            menu_row(ft.Icons.KEY, t("Make a new invitation"), ui.on(self._ask_to_renew)),
            menu_row(ft.Icons.LOGOUT, t("Leave the group"), ui.on(self._ask_to_leave), color=theme.RED),
        ]
        return dialog(ui, t("Menu"), rows, 0)

    async def _back_up(self) -> None:
        self.ui.close()
        await take_backup(self.ui, only_this=True)

    def _ask_to_renew(self) -> None:
        ui, t, member = self.ui, self.t, self.ui.member
        relays = ["\n".join(member.relays) if member else ""]

        async def renew() -> None:
            await ui.groups.renew(ui.access.shared, relays[0].replace(",", " ").split() or None)
            ui.go("/group/invite")

        def body() -> list[ft.Control]:
            return [
                text(t("The old one then gets nothing new. Each member opens the new one once.")),
                text_field(
                    t("Relays"), relays[0], lambda typed: relays.insert(0, typed), multiline=True, max_lines=4
                ),
            ]

        self._confirm(t("Make a new invitation"), body, renew)

    def _ask_to_leave(self) -> None:
        ui, t = self.ui, self.t

        async def leave() -> None:
            await ui.groups.leave(ui.access.shared)
            ui.close()

        def body() -> list[ft.Control]:
            waiting = member.status.waiting if (member := ui.member) else 0
            unsent = (
                [warning(t.plural("{n} change not sent", "{n} changes not sent", waiting))] if waiting else []
            )
            return [text(t("The games stay on this phone, and it gets no new ones.")), *unsent]

        self._confirm(t("Leave the group"), body, leave)

    def _confirm(
        self, title: str, body: Callable[[], list[ft.Control]], act: Callable[[], Awaitable[None]]
    ) -> None:
        """Both actions first try the relays for some seconds, and the button rests meanwhile."""
        ui, is_busy = self.ui, False

        async def confirmed() -> None:
            nonlocal is_busy
            is_busy = True
            ui.redraw()
            try:
                await act()
            finally:
                is_busy = False

        ui.open(
            lambda: dialog(
                ui, title, [*body(), button(title, None if is_busy else ui.on(confirmed), "danger")]
            )
        )
