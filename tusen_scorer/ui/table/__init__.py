"""The game as it lies on the table, drawn: the totals, the score sheet and the pad."""
