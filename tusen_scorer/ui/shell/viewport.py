"""How much room there is to draw in."""

from typing import NamedTuple

READING_WIDTH = 680


class Viewport(NamedTuple):
    width: float = 390
    height: float = 844
    text_scale: float = 1
    """The device's text size. Flutter applies it to every text by itself."""
    sheet_scale: float = 1
    """The text size chosen in Settings. The sheet multiplies its sizes by it."""

    @property
    def wide(self) -> bool:
        """Whether the sheet and the pad sit side by side: from tablet width, or on a phone on its side."""
        return self.width >= 720 or (self.width > self.height and self.width >= 560)
