"""Draws the example's art: a sheet for the crab, and numbered pictures for the weed and the pearl."""
import math
from pathlib import Path

from PIL import Image, ImageDraw

ASSETS = Path(__file__).parent / "assets"
SHELL, SHADE, SHINE, INK = "#e8543f", "#a8323a", "#ff9a6b", "#2a1631"


def outlined(image: Image.Image) -> Image.Image:
    result = Image.new("RGBA", image.size)
    for offset in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        result.paste(INK, offset, image)
    result.alpha_composite(image)
    return result


def crab(stride: float | None = None, bob: int = 0, lift: int = 0, gape: int = 2, blink: bool = False) -> Image.Image:
    image = Image.new("RGBA", (32, 28))
    pen = ImageDraw.Draw(image)
    for leg in range(6):
        side, rank = (1, leg // 2) if leg % 2 else (-1, leg // 2)
        phase = 0 if stride is None else stride + (rank + leg % 2) * math.pi
        foot = 15.5 + side * (4.5 + 3 * rank) + 1.2 * math.sin(phase)
        raised = stride is not None and math.cos(phase) > 0.5
        pen.line([(15.5 + side * (2.5 + 2 * rank), 21 + bob), (foot, 23 - raised), (foot, 26 - raised)], SHADE)
    pen.ellipse((7, 13 + bob, 24, 23 + bob), SHADE)
    pen.ellipse((7, 13 + bob, 24, 21 + bob), SHELL)
    pen.line((11, 15 + bob, 14, 14 + bob), SHINE)
    pen.line([(14, 18 + bob), (15, 19 + bob), (16, 19 + bob), (17, 18 + bob)], INK)
    for eye, claw, shoulder in ((11, 1, 8), (18, 24, 23)):
        pen.line((eye + 1, 11 + bob, eye + 1, 13 + bob), SHELL)
        pen.rectangle((eye, (10 if blink else 8) + bob, eye + 2, 11 + bob), SHELL if blink else "white")
        if not blink:
            pen.line((eye + 1, 9 + bob, eye + 1, 10 + bob), INK)
        top = 8 + bob - lift
        pen.line((shoulder, 18 + bob, claw + 3, top + 6), SHADE, 2)
        pen.ellipse((claw, top, claw + 6, top + 7), SHELL)
        pen.point((claw + 1, top + 3), SHINE)
        pen.polygon([(claw + 3 - gape, top - 1), (claw + 3 + gape, top - 1), (claw + 3, top + 3)], (0, 0, 0, 0))
    return outlined(image)


def weed(phase: float) -> Image.Image:
    image = Image.new("RGBA", (28, 56))
    pen = ImageDraw.Draw(image)
    for root, height, colour in ((9, 36, "#1d7a68"), (18, 44, "#259672"), (13, 54, "#43bd7c")):
        for up in range(height):
            x = root + math.sin(phase - up / 7 + root) * min(up / 8, 3)
            reach = 2 * math.sin(math.pi * (up + 8) / (height + 8))
            pen.line((round(x - reach), 55 - up, round(x + reach), 55 - up), colour)
    return image


def pearl(glint: int) -> Image.Image:
    image = Image.new("RGBA", (14, 14))
    pen = ImageDraw.Draw(image)
    pen.ellipse((4, 4, 10, 10), "#c9b8e8")
    pen.ellipse((4, 4, 9, 9), "#fdf3f5")
    image = outlined(image)
    pen = ImageDraw.Draw(image)
    pen.line((5 - glint, 5, 5 + glint, 5), "white")
    pen.line((5, 5 - glint, 5, 5 + glint), "white")
    return image


def main() -> None:
    rows = [[crab(), crab(bob=1), crab(blink=True)],
            [crab(step * math.pi / 2, bob=step % 2) for step in range(4)],
            [crab(lift=3, gape=3), crab(lift=6, gape=3), crab(lift=6, gape=0, blink=True), crab(lift=2, gape=0)]]
    sheet = Image.new("RGBA", (4 * 32, 3 * 28))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            sheet.paste(cell, (32 * x, 28 * y))
    sheet.save(ASSETS / "crab.png", optimize=True)
    for number in range(8):
        weed(number * math.pi / 4).save(ASSETS / f"weed_{number + 1}.png", optimize=True)
    for number, glint in enumerate((0, 0, 2, 4, 2)):
        pearl(glint).save(ASSETS / f"pearl_{number + 1}.png", optimize=True)


if __name__ == "__main__":
    main()
