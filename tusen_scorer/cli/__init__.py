"""The command `tusen`. Each command imports what it needs when it runs, so that all start quickly."""

from .program import main

__all__ = ["main"]
