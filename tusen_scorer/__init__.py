"""A score keeper for the card game Tusen (Thousand)."""

__version__ = "1.0.0"
