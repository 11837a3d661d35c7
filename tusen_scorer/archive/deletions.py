"""The games that a restored backup says were deleted. It holds only their ids, so they have no files here."""

from collections.abc import Collection

from tusen_scorer.formats.fields import Json, a_list, a_text

from .documents import DocumentStore


class Deletions:
    def __init__(self, store: DocumentStore) -> None:
        self._store = store
        self._path = store.root / "deletions.json"

    def read(self) -> set[str]:
        return self._store.read_if_known(self._path, _ids_from) or set()

    def write(self, ids: Collection[str]) -> None:
        if set(ids) != self.read():
            self._store.write(self._path, {"games": sorted(ids)})


def _ids_from(content: Json) -> set[str]:
    return set(map(a_text, a_list(content["games"])))
