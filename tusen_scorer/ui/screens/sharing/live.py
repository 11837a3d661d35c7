"""The two QR codes that let other phones watch a game or keep score."""

from functools import partial
from urllib.parse import urljoin, urlsplit

import flet as ft

from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.host import Link, Sharing
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import card, content_width, frame, warning
from tusen_scorer.ui.widgets.qr_code import png_image
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text

_CODE_SIZE = 280


class LiveScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        if ui.host.sharing is None:
            raise Refusal("not_shared" if ui.may_write else "watching_only")
        self.parent = game_route(game_id)
        self._sharing: Sharing = ui.host.sharing
        self._game_id = game_id
        self._scorers_shown = False
        self._launcher = ft.UrlLauncher()

    def load(self) -> None:
        self._check_key()
        self._watchers, self._scorers = self._sharing.link(self._game_id), self._sharing.link(None)

    def view(self) -> ft.Control:
        t, ui = self.t, self.ui
        watching = [
            heading(t("Watch this game")),
            muted(t("For the other players or a TV. It shows this game live, and can change nothing.")),
            *self._code(
                self._watchers, t("QR code for watching"), t("Renew the link for watching"), self._game_id
            ),
        ]
        scoring = [
            heading(t("Keep score")),
            muted(t("Whoever has this link can read and change every game, also those of your groups.")),
        ]
        # Hidden at first, so that a phone held up for watchers does not hand out both.
        if self._scorers_shown:
            scoring += self._code(
                self._scorers, t("QR code for keeping score"), t("Renew the link for keeping score"), None
            )
        else:
            scoring.append(
                button(t("Show the code"), ui.on(setattr, self, "_scorers_shown", True), "outlined")
            )
        caution = warning(t("The connection is not encrypted. Use it only on a home network that you trust."))
        return frame(
            ui, t("Show on other phones"), [card(watching), card(self._following()), card(scoring), caution]
        )

    def _following(self) -> list[ft.Control]:
        t, now = self.t, self._sharing.follows(self._game_id)
        ways = {False: t("Stay with this game"), True: t("Follow the table")}
        chips = [choice(name, way == now, self.ui.on(self._let_follow, way)) for way, name in ways.items()]
        return [
            heading(t("When the next game begins")),
            muted(t("Phones that follow the table go on to each next game, with no new code to scan.")),
            choices(chips),
        ]

    def _let_follow(self, allowed: bool) -> None:
        self._check_key()
        self._sharing.let_follow(self._game_id, allowed)

    def _code(self, link: Link, label: str, renewal: str, game_id: str | None) -> list[ft.Control]:
        ui = self.ui
        size = min(_CODE_SIZE, content_width(ui) - 32)
        picture = png_image(link.code, size, fit=ft.BoxFit.CONTAIN, border_radius=theme.RADIUS)
        return [
            ft.Container(labelled(picture, label, image=True), alignment=ft.Alignment.CENTER),
            labelled(muted(link.url, 13, selectable=True, text_align=ft.TextAlign.CENTER), link.url),
            button(renewal, ui.on(ui.open, partial(self._confirmation, renewal, game_id)), "plain"),
        ]

    def _confirmation(self, title: str, game_id: str | None) -> ft.Control:
        words = text(self.t("The old link stops working at once. Other phones must scan the new code."))
        return dialog(self.ui, title, [words, button(self.t("Renew"), self.ui.on(self._renew, game_id))])

    async def _renew(self, game_id: str | None) -> None:
        self._check_key()
        self._sharing.renew(game_id)
        self.ui.close()
        if game_id is None:
            await self._follow_new_link()
        else:
            self.load()

    async def _follow_new_link(self) -> None:
        """This page came by the old link too. It keeps its host, which the device's settings belong to."""
        path = urlsplit(self._sharing.link(None).url).path.rstrip("/") + game_route(self._game_id, "live")
        address = urljoin((self.ui.page.url or "").replace("ws", "http", 1), path)
        await self._launcher.launch_url(address, web_only_window_name="_self")

    def _check_key(self) -> None:
        """A page whose own key has been renewed may neither see nor make the new ones."""
        self.ui.access.game(self._game_id)
