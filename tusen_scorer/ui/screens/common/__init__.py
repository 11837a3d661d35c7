"""Parts that several screens share, and that know about games."""
