"""Blanking the earlier texts of an erased note in a game's log, so that they travel no further."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .ancestry import Ancestry
from .change import Change, Details, note_of, without_note
from .tree import Tree


def blanked_changes(tree: Tree) -> dict[str, Change]:
    """The changes that still hold an erased text, by id, each without it.

    An erasure takes every text of that note that it had seen. One that another phone wrote meanwhile stays.
    """
    ancestry = tree.ancestry
    erased = {_subject(change) for change in ancestry.order if change.erases_note}
    if not erased:
        return {}
    by_subject: dict[str | None, list[Change]] = defaultdict(list)
    for change in ancestry.order:
        if change.entry or isinstance(change.after, Details):
            by_subject[_subject(change)].append(change)
    blanked: dict[str, Change] = {}
    for subject in erased:
        subjects: set[str | None] = {None} if subject is None else {*tree.twins(subject)}
        changes = [change for twin in subjects for change in by_subject[twin]]
        blanked.update((change.id, change) for change in _blanked(ancestry, changes))
    return blanked


def _subject(change: Change) -> str | None:
    """The id of the entry whose note a change holds, or None for the game's own note."""
    return entry.id if (entry := change.entry) else None


def _blanked(ancestry: Ancestry, changes: Sequence[Change]) -> Iterator[Change]:
    erasures = [change for change in changes if change.erases_note]
    standing = [
        change
        for change in changes
        if change.writes_note and not any(ancestry.saw(erasure, change) for erasure in erasures)
    ]
    for change in changes:
        kept = {""} | {note_of(one.after) for one in standing if one is change or ancestry.saw(change, one)}
        before, after = (
            subject if note_of(subject) in kept else without_note(subject)
            for subject in (change.before, change.after)
        )
        if (before, after) != (change.before, change.after):
            yield replace(change, before=before, after=after)
