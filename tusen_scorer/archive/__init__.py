"""The TinyDB files in the data folder."""
