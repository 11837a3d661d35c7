"""Takes watchers and other scorers along when their table starts its next game."""

import re

from .routes import game_route
from .session import Session

_GAME = re.compile(r"/game/[^/]+")


class TableFollower:
    """It moves a page only where a scorer has allowed that, with `Sharing.let_follow`."""

    def __init__(self, ui: Session) -> None:
        self._ui = ui
        self._known = dict(ui.access.shared.next_games)

    def follow(self) -> None:
        """Open the table's next game, if one has begun since the last call."""
        if self._ui.may_write:
            self._follow_as_scorer()
        else:
            self._follow_as_watcher()

    def _follow_as_watcher(self) -> None:
        """A watcher's link has moved to the next game, and no longer opens the old one."""
        ui = self._ui
        if ui.host.watched and (access := ui.host.watched()).watching != ui.access.watching:
            route, ui.access = ui.screen.route or "", access
            ui.navigator.start_at(watched_route(ui, route) if route.endswith("/table") else ui.home)
            self._announce()

    def _follow_as_scorer(self) -> None:
        """A scorer who is busy with a dialog or another screen is left there."""
        ui, known = self._ui, self._known
        self._known = dict(ui.access.shared.next_games)
        for old, new in self._known.items():
            if known.get(old) == new or ui.dialog or not (ui.host.sharing and ui.host.sharing.follows(new)):
                continue
            in_table_view = ui.screen.route == game_route(old, "table")
            if in_table_view or ui.screen.route == game_route(old):
                ui.play(new)
                if in_table_view:
                    ui.go(game_route(new, "table"))
                self._announce()

    def _announce(self) -> None:
        self._ui.tell(self._ui.t("The table has begun its next game."))


def watched_route(ui: Session, route: str) -> str:
    """For a watcher, the same screen of the game that the link now shows. For a scorer, the route itself."""
    found = None if ui.may_write else _GAME.match(route)
    return ui.home + route[found.end() :] if found else route
