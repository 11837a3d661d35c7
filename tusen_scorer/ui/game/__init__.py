"""The game screen: totals, sheet and pad."""
