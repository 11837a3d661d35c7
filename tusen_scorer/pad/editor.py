"""The one owner of what is on the pad."""

from dataclasses import replace

from tusen_scorer.game.game import Game

from .draft import Draft, emptied, pop_draft
from .edits import after_key, step_back
from .keyboard import Keyboard
from .keys import Edit
from .pad import Pad
from .preview import preview_of


class Editor:
    """Holds the draft, its preview, and the earlier drafts that Undo goes back to.

    A correction uses one as it is. The game screen uses a `Scorekeeper`, which is an editor that also stores.
    With `as_written`, an entry that the house rules no longer allow may stand.
    """

    def __init__(self, game: Game, pad: Pad, as_written: bool = False) -> None:
        self.game, self.pad, self.preview = game, pad, preview_of(pad, as_written)
        self.keyboard = Keyboard()
        self._as_written = as_written
        self._history: list[Draft] = []
        """The draft as it was before each tap, oldest first."""

    @property
    def has_taps(self) -> bool:
        """Whether `take_back` would change anything."""
        return bool(self._history or self.keyboard.typed_bid or self.pad.draft.begun or step_back(self.pad))

    def press(self, key: Edit) -> None:
        """Change the draft by one key, or raise a `Refusal` that says why not."""
        self._step_to(after_key(self.pad, key))

    def clear(self) -> None:
        """Empty the pad, or go back to the draft that waits behind this one. Undo takes that back too."""
        draft = self.pad.draft
        self.keyboard.reset()
        if draft.waiting or draft.kind == "adjustment":
            self._step_to(pop_draft(self.game, draft, draft.dealer))
        else:
            self._step_to(replace(emptied(draft, self.pad.table), said=draft.said))

    def take_back(self) -> None:
        """Take back the last tap."""
        had_typed = self.keyboard.typed_bid
        self.keyboard.reset()
        if had_typed:
            return
        draft = self.pad.draft
        if self._history:
            self._put(self._history.pop())
        elif earlier := step_back(self.pad):
            self._put(earlier)
        elif draft.begun:
            self._put(pop_draft(self.game, draft, draft.dealer))

    def _step_to(self, draft: Draft) -> None:
        before = self.pad.draft
        self._put(draft)
        if self.pad.draft != before:
            self._history.append(before)

    def _put(self, draft: Draft) -> None:
        """Every new draft comes to the pad through here."""
        self.pad = self.pad.with_draft(draft)
        self.preview = preview_of(self.pad, self._as_written)
