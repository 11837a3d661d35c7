"""Draw the app's icon, a brass barrel with a heart on felt, in every size. It needs Pillow.

python -m tools.make_icons
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ASSETS = Path(__file__).parents[1] / "assets"
FELT, BRASS, HOOP, RED = "#0F4A38", "#F2C45A", "#8A6414", "#B01E2A"
SIDE = 2048


def icon(size: int, barrel: float, corner: float = 0, felt: bool = True) -> Image.Image:
    """`barrel` is its height and `corner` the felt's radius, both as parts of the side."""
    image = Image.new("RGBA", (SIDE, SIDE))
    draw, middle, half = ImageDraw.Draw(image), SIDE / 2, SIDE * barrel / 2
    if felt:
        draw.rounded_rectangle((0, 0, SIDE, SIDE), SIDE * corner, FELT)

    def band(top: float, bottom: float, colour: str) -> None:
        heights = [top + (bottom - top) * step / 60 for step in range(61)]
        right = [(half * (0.84 - 0.24 * y * y), half * y) for y in heights]
        outline = right + [(-x, y) for x, y in reversed(right)]
        draw.polygon([(middle + x, middle + y) for x, y in outline], colour)

    band(-1, 1, BRASS)
    band(-0.74, -0.6, HOOP)
    band(0.6, 0.74, HOOP)
    font = ImageFont.truetype(ASSETS / "fonts" / "Tusen-Bold.ttf", half * 1.2)
    draw.text((middle, middle + half * 0.44), "♥", RED, font, anchor="ms")
    return image.resize((size, size), Image.Resampling.LANCZOS)


ICONS = {
    "icon.png": icon(1024, 0.66),
    "splash.png": icon(512, 0.6, felt=False),
    "favicon.png": icon(64, 0.8, 0.22),
    "icons/apple-touch-icon-192.png": icon(192, 0.66),
    "icons/icon-192.png": icon(192, 0.68, 0.22),
    "icons/icon-512.png": icon(512, 0.68, 0.22),
    "icons/icon-maskable-192.png": icon(192, 0.56),
    "icons/icon-maskable-512.png": icon(512, 0.56),
}

if __name__ == "__main__":
    for name, image in ICONS.items():
        image.save(ASSETS / name, optimize=True)
