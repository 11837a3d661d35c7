"""The parts of the screens that look back: the list of games, summaries, statistics and importing."""
