"""Where the app runs: the local server, the desktop window and the phone's own browser."""
