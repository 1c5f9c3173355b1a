"""Draws the example's art: paving that tiles, a flag, a panel for nine-slicing and a soft light."""
import random
from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).parent / "assets"
DETAIL = 4  # Each is drawn this many times too large, and shrunk to smooth its edges.


def paving() -> Image.Image:
    image = Image.new("RGB", (128 * DETAIL, 128 * DETAIL), "#4b4650")
    pen, shades = ImageDraw.Draw(image), random.Random(3)
    for row in range(8):
        for column in range(4):
            shade = shades.randrange(135, 175)
            for left in (column * 32 + row % 2 * 16 - wrap for wrap in (0, 128)):
                for bottom, light in ((15, shade - 35), (13.5, shade)):
                    box = (left + 1, row * 16 + 1, left + 31, row * 16 + bottom)
                    pen.rounded_rectangle([side * DETAIL for side in box], 4 * DETAIL, (light, light - 6, light - 8))
    return image.reduce(DETAIL)


def flag() -> Image.Image:
    image = Image.new("RGBA", (96 * DETAIL, 56 * DETAIL))
    pen = ImageDraw.Draw(image)
    for colour, corners in (("#c8324a", [(0, 2), (96, 2), (78, 28), (96, 54), (0, 54)]),
                            ("#ffe3a3", [(44, 28), (64, 15), (64, 41)])):
        pen.polygon([(x * DETAIL, y * DETAIL) for x, y in corners], colour)
    pen.ellipse([side * DETAIL for side in (14, 16, 52, 40)], "#ffe3a3")
    pen.ellipse([side * DETAIL for side in (21, 23, 26, 28)], "#c8324a")
    return image.reduce(DETAIL)


def panel() -> Image.Image:
    image = Image.new("RGBA", (36 * DETAIL, 36 * DETAIL))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 36 * DETAIL - 1, 36 * DETAIL - 1), 9 * DETAIL, "#1c1630e6", "#d9a653", 2 * DETAIL)
    for x, y in ((8, 8), (28, 8), (8, 28), (28, 28)):
        pen.ellipse([side * DETAIL for side in (x - 1.5, y - 1.5, x + 1.5, y + 1.5)], "#d9a653")
    return image.reduce(DETAIL)


def glow() -> Image.Image:
    distance = Image.radial_gradient("L").resize((128, 128))
    return distance.point(lambda level: round(255 * max(0, 1 - (level / 180) ** 2) ** 3))


if __name__ == "__main__":
    for picture in (paving, flag, panel, glow):
        picture().save(ASSETS / f"{picture.__name__}.png", optimize=True)
