"""Merging two copies of one game, and the versions that remain where they disagree.

`strands` reads a log as writes, each made on top of an earlier write to the same part of the game.
`verdict` decides from the set of writes alone what counts. `weaving` appends the other copy's changes to a
log, with the steps that keep it replayable from top to bottom, so that it needs no newer file format.
`choosing` gives the other versions, and `kinship` tells whether two games are copies at all.
"""

from .choosing import Version, choosing, has_other_version, holding, other_versions
from .weaving import merge

__all__ = ["Version", "choosing", "has_other_version", "holding", "merge", "other_versions"]
