"""What is kept about a game: its players, its changes and the draft on the pad."""
