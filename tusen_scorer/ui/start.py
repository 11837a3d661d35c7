"""Opens a session on a page, and keeps it in step with the archive, the window and the browser."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import flet as ft

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.games import running_game
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import LONGEST_BREAK

from .root import Root, TroubleScreen
from .shell import theme
from .shell.following import TableFollower, watched_route
from .shell.host import Host
from .shell.routes import HOME, game_route
from .shell.session import Session


async def open_session(page: ft.Page, access: ArchiveAccess, host: Host) -> Session | None:
    """Run the app on a Flet page, and return its session unless the page has left. Every host calls this."""
    page.title = "Tusen"
    # A web page lists the fonts itself, so that they are there before its first frame.
    page.fonts = None if page.web else theme.FONTS
    page.theme, page.dark_theme = theme.theme_as_sent(dark=False), theme.theme_as_sent(dark=True)
    # Fading to a theme would rebuild the first screen in each of a dozen frames.
    page.theme_animation_style = ft.AnimationStyle.no_animation()
    page.bgcolor, page.padding, page.spacing = theme.PAPER, 0, 0
    ui = Session(page, access, host)
    page.update()
    if not await _load_device(ui):
        return None
    ui.apply_preferences()
    _measure(ui)
    with suppress(Refusal):
        ui.access = replace(access, shared=Archives.of(access).open(ui.device.preferences.archive))
    _open_first_screen(ui)
    _Events(ui).attach()
    page.render(Root, ui, ui.changes)
    ui.redraw()
    return ui


async def _load_device(ui: Session) -> bool:
    """Read the device's preferences. False if the page left meanwhile and never came back.

    A page that has left cannot answer, so it is asked again when it returns. Going on without it would
    lose its preferences, and leave a session that follows the game for nobody.
    """
    page = ui.page
    came_back: asyncio.Queue[bool] = asyncio.Queue()
    page.on_connect = lambda: came_back.put_nowait(True)
    page.on_close = lambda: came_back.put_nowait(False)
    await ui.device.load()
    while not came_back.empty() or page.session.connection is None:
        if not await came_back.get():
            return False
        await ui.device.load()
    return True


def _measure(ui: Session) -> None:
    ui.viewport = ui.viewport._replace(
        width=ui.page.width or ui.viewport.width, height=ui.page.height or ui.viewport.height
    )


def _open_first_screen(ui: Session) -> None:
    route = ui.page.route
    if route == HOME and ui.may_write and (game := running_game(ui.access)) and not _was_abandoned(game):
        route = game_route(game.id)
    try:
        ui.navigator.start_at(ui.home if route == HOME else watched_route(ui, route))
    except Refusal as refusal:
        ui.push(TroubleScreen(ui, refusal))  # A session always has a screen.
        ui.navigator.start_at_home()
        if not ui.navigator.trouble:
            ui.complain(refusal)


def _was_abandoned(game: Game) -> bool:
    """Whether the game was started on an earlier evening, perhaps by mistake, and never written in."""
    started = game.details.started
    return (
        not (game.changes or game.table.has_start)
        and bool(started)
        and time.time() - moment(started) > LONGEST_BREAK
    )


@ft.component
def _Empty() -> ft.Control:
    return ft.Container()


class _Events:
    """Passes the page's events, the archive's writes and the groups' news on to the session.

    Flet sends an update to the session whose task makes it, so each session reloads in a task of its own.
    """

    def __init__(self, ui: Session) -> None:
        self._ui = ui
        self._written, self._group_news = asyncio.Event(), asyncio.Event()
        self._table = TableFollower(ui)
        self._stops: list[Callable[[], object]] = []

    def attach(self) -> None:
        page = self._ui.page
        page.on_connect = self._reconnect
        page.on_disconnect = self._disconnect
        page.on_close = self._close
        self._ui.on_switch = self._switch
        page.on_resize = self._resize
        page.on_route_change = self._route_change
        page.on_keyboard_event = self._keyboard
        page.on_app_lifecycle_state_change = self._lifecycle
        if page.platform is ft.PagePlatform.ANDROID and not page.web:
            page.views[0].can_pop, page.views[0].on_confirm_pop = False, self._system_back
        self._listen()

    async def _system_back(self) -> None:
        """Android's Back steps back through the app, and closes it only from the list of games."""
        ui = self._ui
        leaves = not ui.dialog and ui.screen.route == ui.home
        await ui.page.views[0].confirm_pop(leaves)
        if not leaves:
            await ui.run(ui.back)

    def _listen(self) -> None:
        self._sleep()
        ui, task = self._ui, asyncio.create_task(self._reload_after_writes())
        self._stops = [ui.access.shared.listen(self._written.set), task.cancel]
        if groups := ui.host.groups:
            task = asyncio.create_task(self._pass_on_group_news())
            self._stops += [groups.listen(self._group_news.set), task.cancel]

    def _sleep(self) -> None:
        while self._stops:
            self._stops.pop()()

    def _close(self) -> None:
        self._sleep()
        self._ui.navigator.close_all()

    def _switch(self) -> None:
        self._table = TableFollower(self._ui)
        self._listen()

    async def _pass_on_group_news(self) -> None:
        while True:
            await self._group_news.wait()
            self._group_news.clear()
            with suppress(Refusal):
                if await self._ui.screen.hear_group():
                    self._ui.redraw()

    async def _reload_after_writes(self) -> None:
        while True:
            await self._written.wait()
            # The writer's own screen is first drawn, and then sent.
            for _ in range(2):
                await asyncio.sleep(0)
            self._written.clear()
            await self._ui.run(self._catch_up)

    def _catch_up(self) -> None:
        self._table.follow()
        self._ui.reload()

    def _disconnect(self) -> None:
        """Empty the page, to draw it anew when the phone is back.

        Flet sends a returning page all its controls again. The client compares them with its own in a time
        that doubles with each level of nesting, and would hang for good.
        """
        self._sleep()
        self._ui.page.render(_Empty)

    async def _reconnect(self) -> None:
        """Catch up with all that happened while the phone was away."""
        ui = self._ui
        ui.page.render(Root, ui, ui.changes)
        self._listen()
        self._resize()
        if ui.address.reconnected():
            self._table.follow()
            _open_first_screen(ui)
        await self._wake()

    async def _lifecycle(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        """Reload when the page shows again, since another program may have written meanwhile."""
        if event.state is ft.AppLifecycleState.SHOW:
            await self._wake()

    async def _wake(self) -> None:
        ui = self._ui
        if ui.host.groups:
            ui.host.groups.recheck()
        self._group_news.set()
        await ui.run(self._catch_up)
        ui.device.stay_awake(ui.navigator.keeps_awake, afresh=True)

    def _resize(self) -> None:
        _measure(self._ui)
        self._ui.redraw()

    async def _route_change(self, event: ft.RouteChangeEvent) -> None:
        ui = self._ui
        if how := ui.address.moved(event.route):
            await (ui.run(ui.back) if how == "back" else ui.run(ui.go, event.route))

    async def _keyboard(self, event: ft.KeyboardEvent) -> None:
        ui = self._ui
        if not ui.dialog:
            await ui.screen.on_keyboard(event)
        elif event.key == "Escape":
            await ui.run(ui.close)
        elif on_keyboard := getattr(ui.dialog, "on_keyboard", None):
            await on_keyboard(event)
