"""The base of the screens that explain a game's numbers, whether the game is stored or not."""

from tusen_scorer.game.game import Game
from tusen_scorer.text.terms import Topic
from tusen_scorer.ui.screens.setup.reference import ReferenceScreen
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session


class ExplainingScreen(Screen):
    """It shows the stored game with this id.

    Given an `unstored` game, such as one from a link, it shows that instead and offers no corrections.
    """

    def __init__(self, ui: Session, game_id: str, unstored: Game | None = None) -> None:
        super().__init__(ui)
        self.game_id, self.unstored = game_id, unstored
        if unstored is None:
            self.parent = game_route(game_id)

    @property
    def may_correct(self) -> bool:
        return self.ui.may_write and self.unstored is None

    def read_game(self) -> Game:
        return self.unstored or self.ui.access.game(self.game_id)

    def open_rule(self, topic: Topic) -> None:
        if self.unstored:
            self.ui.push(ReferenceScreen(self.ui, None, topic.value, self.unstored.table))
        else:
            self.ui.go(game_route(self.game_id, "rules", topic.value))
