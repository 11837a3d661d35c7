"""Translations, and the engine's reasons, flags and refusals as sentences."""
