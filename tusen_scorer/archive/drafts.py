"""The half-entered entry of each game, kept apart from the game."""

from dataclasses import asdict
from pathlib import Path
from types import UnionType
from typing import get_args, get_type_hints

from tusen_scorer.formats.fields import Json, a_text, a_whole_number, one_of
from tusen_scorer.pad.draft import Draft, Kind, ScoreKeys
from tusen_scorer.scoring.cards import MARRIAGE_POINTS, OTHER_CARD, PACK

from .documents import DocumentStore

DRAFTS = "drafts"
_PLAIN = {name: kind for name, kind in get_type_hints(Draft).items() if isinstance(kind, type | UnionType)}


class Drafts:
    """A game has one draft, or where several phones keep score one for each `scorer`, a device's id."""

    def __init__(self, store: DocumentStore) -> None:
        self._store = store

    def read(self, game_id: str, scorer: str = "") -> Draft | None:
        return self._store.read_if_known(self._path(game_id, scorer), draft_from)

    def read_all(self, game_id: str) -> list[Draft]:
        """Every scorer's draft of the game."""
        found = (self._store.read_if_known(path, draft_from) for path in self._paths(game_id))
        return [draft for draft in found if draft]

    def write(self, game_id: str, draft: Draft, scorer: str = "") -> None:
        self.write_path(self._path(game_id, scorer), draft)

    def write_path(self, path: Path, draft: Draft) -> None:
        self._store.write(path, asdict(draft))

    def remove(self, game_id: str, scorer: str = "") -> None:
        if self.read(game_id, scorer):
            self._store.folder.remove(self._path(game_id, scorer))

    def remove_all(self, game_id: str) -> None:
        for path in self._paths(game_id):
            self._store.folder.remove(path)

    def _path(self, game_id: str, scorer: str) -> Path:
        shared = self._store.path(DRAFTS, game_id)
        return shared.with_suffix(f".{self._store.path(DRAFTS, scorer).name}") if scorer else shared

    def _paths(self, game_id: str) -> list[Path]:
        shared = self._path(game_id, "")
        names = sorted(self._store.folder.stamps(shared.parent))
        return [shared.parent / name for name in names if name.startswith(f"{shared.stem}.")]


def draft_from(content: Json) -> Draft:
    if not all(isinstance(content[name], kind) for name, kind in _PLAIN.items() if name in content):
        raise TypeError(content)
    checked: Json = {
        "kind": one_of(get_args(Kind))(content["kind"]),
        "typed": tuple((a_whole_number(side), a_text(digits)) for side, digits in content["typed"]),
        "marriages": tuple(
            (one_of(MARRIAGE_POINTS)(suit), a_whole_number(side)) for suit, side in content["marriages"]
        ),
        "talon": tuple(map(one_of([*PACK, OTHER_CARD]), content["talon"])),
        "waiting": tuple(map(draft_from, content.get("waiting", ()))),
        "score_keys": one_of(get_args(ScoreKeys))(content.get("score_keys", "low")),
    }
    return Draft(**{name: value for name, value in (content | checked).items() if name != "format"})
