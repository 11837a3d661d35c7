"""The app served from a computer, to its own browser or to phones on the same network."""
