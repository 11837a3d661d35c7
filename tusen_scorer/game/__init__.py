"""A game and its log of changes, merging its copies, and the players and other facts kept beside it."""
