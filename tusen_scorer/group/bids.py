"""The bid that is being played, as a card tells of it. It is read from the pad's stored draft."""

from contextlib import suppress
from typing import NamedTuple, Self

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.play import deal_in_play
from tusen_scorer.game.game import Game
from tusen_scorer.pad.draft import Contract
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.refusal import Refusal

_HIGHEST = 9999


class Bid(NamedTuple):
    """It holds while the game has this `revision`."""

    game: str
    revision: int
    contract: Contract

    @classmethod
    def on_pad(cls, shared: SharedArchive, game_id: str) -> Self | None:
        with suppress(Refusal):
            if game_id and shared.archive.drafts.read_all(game_id):
                game = shared.archive.game(game_id)
                if contract := deal_in_play(ArchiveAccess(shared), game)[1]:
                    return cls(game.id, game.revision, contract)
        return None

    @classmethod
    def read(cls, value: object) -> Self:
        match value:
            case [
                str(game),
                int(revision),
                [None | int() as seat, None | int() as bid, bool(dark), [*pairs]],
            ]:
                if (seat is None) == (bid is None) and 0 <= (bid or 0) <= _HIGHEST:
                    return cls(game, revision, Contract(seat, bid, dark, tuple(map(_a_marriage, pairs))))
        raise Refusal("parcel_garbled")

    def contract_in(self, game: Game) -> Contract | None:
        """The contract, if it is for this game's next deal."""
        _, _, (declarer, _, _, marriages) = self
        fits = declarer in (None, *game.table.seats) and all(
            side in game.table.sides for _, side in marriages
        )
        return self.contract if fits and (self.game, self.revision) == (game.id, game.revision) else None


def _a_marriage(value: object) -> tuple[str, int]:
    match value:
        case [str(suit), int(side)] if suit in MARRIAGE_POINTS:
            return suit, side
    raise Refusal("parcel_garbled")
