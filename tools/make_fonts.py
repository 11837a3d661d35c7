"""Make the app's three fonts: a subset of Roboto, with the suits and the sheet's signs drawn in.

    python -m tools.make_fonts FOLDER_WITH_ROBOTO_TTF_FILES

It needs fontTools. With the signs in the font, a cell of the sheet is one text and needs no network.
"""

import math
import sys
from itertools import pairwise
from pathlib import Path

from fontTools import subset
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont

Point = tuple[float, float]
LETTERS = (
    "20-7E,A0-24F,2BC,300-30C,370-3FF,400-52F,1E00-1EFF,2010-2027,2030-203A,20AC,2116,2212,2248,2264,2265"
)


def disc(x: float, y: float, r: float, hole: bool = False) -> str:
    sweep = int(not hole)
    return f"M{x - r} {y}A{r} {r} 0 1 {sweep} {x + r} {y}A{r} {r} 0 1 {sweep} {x - r} {y}Z"


def polygon(*points: Point) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def stroke(width: float, *points: Point) -> str:
    """A line with round ends and joints."""
    parts = [disc(x, y, width / 2) for x, y in points]
    for (ax, ay), (bx, by) in pairwise(points):
        scale = width / 2 / math.hypot(bx - ax, by - ay)
        nx, ny = (by - ay) * scale, (ax - bx) * scale
        parts.append(polygon((ax + nx, ay + ny), (bx + nx, by + ny), (bx - nx, by - ny), (ax - nx, ay - ny)))
    return "".join(parts)


def star() -> str:
    spokes = ((step * math.pi / 5, 22 if step % 2 else 53) for step in range(10))
    return polygon(*((50 + r * math.sin(angle), 54 - r * math.cos(angle)) for angle, r in spokes))


STEM = "M46 60L54 60C54 80 59 90 68 98L32 98C41 90 46 80 46 60Z"
STAVES = (
    (26, 6),
    (74, 6),
    (82, 26),
    (85, 50),
    (82, 74),
    (74, 94),
    (26, 94),
    (18, 74),
    (15, 50),
    (18, 26),
    (26, 6),
)

# Each is drawn clockwise in a box of 100, with y downwards.
SIGNS = {
    "♥": "M50 96C36 76 2 58 2 31C2 15 14 6 27 6C38 6 46 12 50 23C54 12 62 6 73 6"
    "C86 6 98 15 98 31C98 58 64 76 50 96Z",
    "♦": "M50 0C61 18 74 35 89 50C74 65 61 82 50 100C39 82 26 65 11 50C26 35 39 18 50 0Z",
    "♣": disc(50, 24, 23) + disc(25, 58, 23) + disc(75, 58, 23) + disc(50, 50, 14) + STEM,
    "♠": "M50 0C64 22 96 36 96 60C96 74 86 82 75 82C64 82 55 76 50 66C45 76 36 82 25 82C14 82 4 74 4 60"
    "C4 36 36 22 50 0Z" + STEM,
    "✓": stroke(14, (10, 54), (36, 80), (90, 22)),
    "✕": stroke(14, (20, 20), (80, 80)) + stroke(14, (80, 20), (20, 80)),
    "⚑": stroke(11, (20, 96), (20, 8), (86, 8), (70, 32), (86, 56), (20, 56)),
    "●": disc(50, 54, 32),
    "○": disc(50, 54, 32) + disc(50, 54, 21, hole=True),
    "▾": stroke(12, (22, 42), (50, 70), (78, 42)),
    "→": stroke(11, (6, 52), (92, 52)) + stroke(11, (62, 22), (92, 52), (62, 82)),
    "↓": stroke(13, (50, 8), (50, 92)) + stroke(13, (20, 62), (50, 92), (80, 62)),
    "★": star(),
    "⌫": stroke(10, (30, 14), (100, 14), (100, 86), (30, 86), (0, 50), (30, 14))
    + stroke(10, (46, 35), (76, 65))
    + stroke(10, (76, 35), (46, 65)),
    "✎": polygon((4, 96), (10, 70), (60, 20), (80, 40), (30, 90))
    + polygon((67, 13), (78, 2), (98, 22), (87, 33)),
    "⚠": polygon((50, 0), (104, 96), (-4, 96))
    + polygon((44, 32), (45, 66), (55, 66), (56, 32))
    + disc(50, 80, 7, hole=True),
    "\ue000": stroke(10, *STAVES) + stroke(9, (17, 33), (83, 33)) + stroke(9, (17, 67), (83, 67)),
    "\ue001": stroke(12, (14, 22), (86, 22))
    + stroke(12, (14, 52), (86, 52))
    + stroke(12, (14, 82), (56, 82)),
}


def make(source: Path, target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(layout_features=["kern", "mark", "ccmp"], name_IDs=["*"], notdef_outline=True)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(LETTERS))
    cutter.subset(font)
    for character, path in SIGNS.items():
        name, pen = f"sign{ord(character):04X}", TTGlyphPen(None)
        parse_path(path, TransformPen(Cu2QuPen(pen, 2), (16.4, 0, 0, -16.4, 60, 1540)))
        font["glyf"][name] = glyph = pen.glyph()
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = (1760, glyph.xMin)
        for table in font["cmap"].tables:
            table.cmap[ord(character)] = name
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6, 16):
            record.string = record.toUnicode().replace("Roboto", "Tusen")
    font.save(target)


if __name__ == "__main__":
    for weight in ("Regular", "Medium", "Bold"):
        make(
            Path(sys.argv[1], f"Roboto-{weight}.ttf"),
            Path(__file__).parents[1] / "assets" / "fonts" / f"Tusen-{weight}.ttf",
        )
