"""The half-entered entry of each game, kept apart from the game."""

from dataclasses import asdict

from tusen_scorer.formats.fields import Json
from tusen_scorer.records.draft import Draft

from .shelf import Shelf

DRAFTS = "drafts"


class Drafts:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def read(self, game_id: str) -> Draft | None:
        return self._shelf.read(self._shelf.path(DRAFTS, game_id), _draft_from)

    def write(self, game_id: str, draft: Draft) -> None:
        self._shelf.write(self._shelf.path(DRAFTS, game_id), asdict(draft))

    def remove(self, game_id: str) -> None:
        self._shelf.folder.remove(self._shelf.path(DRAFTS, game_id))


def _draft_from(content: Json) -> Draft:
    tuples: Json = {
        "typed": tuple((int(seat), str(digits)) for seat, digits in content["typed"]),
        "marriages": tuple((str(suit), int(seat)) for suit, seat in content["marriages"]),
        "talon": tuple(content["talon"]),
    }
    return Draft(**content | tuples)
