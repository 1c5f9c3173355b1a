"""Draws the example's art and makes its sounds. make_level.py writes the level."""
import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import synth

ASSETS = Path(__file__).parent / "assets"
COLOURS = {"k": "#2b1d32", "o": "#f07a2a", "w": "#fff4e0", "p": "#7d4bd0", "l": "#b692ff"}
FOX = """
......k.....k...
.....kok...kok..
.....kookkkook..
.....koooooook..
.kk..kookookok..
kwwk.kwokookokk.
kwok.kwwwoowwwkk
kook..kwwwwwkkk.
koookkoooookk...
.koooooowwwk....
..kkooooowwk....
....kooooook....
"""
LEGS = {"fox": "....kokkkkok.... ....kkk..kkk....", "fox_jump": "..kkokkkkkookk.. ..kkk......kkk..",
        "fox_run_1": "...kokkkkkkok... ...kk......kk...", "fox_run_2": ".....kokkok..... .....kkkkk......",
        "fox_run_3": "....kookkook.... ...kkk....kk....", "fox_run_4": ".....kkookk..... ......kkkk......"}
BEETLE = """
....kkkkk....k..
..kkllpppkk.k...
.kllpppplppkkk..
.kpppppppppkwwk.
kpplpppppppkwkk.
kpppppplpppkwwk.
kkkkkkkkkkkkkk..
"""


def sprite(name: str, text: str, height: int) -> None:
    image = Image.new("RGBA", (16, height))
    for y, row in enumerate(text.split(), height - len(text.split())):
        for x, letter in enumerate(row):
            if letter != ".":
                image.putpixel((x, y), ImageColor.getrgb(COLOURS[letter]))
    image.save(ASSETS / f"{name}.png")


def blank(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def tiles() -> None:
    image, pen = blank(12 * 16, 16)
    rng = random.Random(2)
    # How far down each tile of earth its surface is, across it.
    surfaces: dict[int, Callable[[int], int]] = {
        0: lambda x: -16, 1: lambda x: 0, 3: lambda x: 15 - x, 4: lambda x: x, 5: lambda x: 15 - x // 2,
        6: lambda x: 7 - x // 2, 8: lambda x: -1 - x, 9: lambda x: x - 16, 10: lambda x: -1 - x // 2, 11: lambda x: -9 - x // 2}
    for tile, surface in surfaces.items():
        for x in range(16):
            for y in range(max(surface(x), 0), 16):
                depth, grass = y - surface(x), 4 + (x % 4 < 2)
                earth = rng.choices(("#8a5a3c", "#74482f", "#a4744e"), (40, 2, 1))[0]
                pen.point((16 * tile + x, y), "#b4ec5c" if depth == 0 else "#58b848" if depth < grass
                          else "#4f3830" if depth == grass else earth)
    pen.rectangle((32, 0, 47, 4), "#c98f52")
    pen.line((32, 0, 47, 0), "#f2c884")
    pen.line([(32, 4), (47, 4), (47, 1)], "#6b4230")
    pen.rectangle((119, 9, 120, 15), "#6b4230")
    pen.rectangle((113, 2, 126, 10), "#e0ac68", "#6b4230")
    pen.line([(116, 6), (123, 6), (121, 4), (123, 6), (121, 8)], "#6b4230")
    image.save(ASSETS / "tiles.png")


def props() -> None:
    for frame, half in enumerate((4, 3, 1, 3), 1):
        image, pen = blank(12, 12)
        pen.ellipse((5 - half, 0, 6 + half, 11), "#ffd24a", "#a86414")
        pen.line((5, 3, 5, 8), "#fff8d0")
        image.save(ASSETS / f"coin_{frame}.png")
    image, pen = blank(16, 16)
    pen.rectangle((0, 0, 15, 15), "#e0ac68", "#4f3830")
    pen.rectangle((3, 3, 12, 12), "#c98f52", "#8a5a3c")
    pen.line((3, 12, 12, 3), "#8a5a3c", 2)
    image.save(ASSETS / "crate.png")
    image, pen = blank(32, 8)
    pen.rounded_rectangle((0, 0, 31, 7), 2, "#8c9ab8", COLOURS["k"])
    pen.line((2, 1, 29, 1), "#dce6f8")
    pen.point([(x, 4) for x in range(5, 30, 7)], "#4a5478")
    image.save(ASSETS / "lift.png")
    image, pen = blank(28, 32)
    pen.polygon([(15, 2), (27, 7), (15, 12)], "#f0444c", "#a82838")
    pen.rectangle((13, 0, 14, 31), "#6b4230")
    image.save(ASSETS / "flag.png")


def hills(name: str, height: int, waves: int, colour: str, clouds: int) -> None:
    image, pen = blank(320, 180)
    for x in range(320):
        turn = x * math.tau / 320
        pen.line((x, round(height + 12 * math.sin(waves * turn) + 5 * math.sin((2 * waves + 1) * turn + 1)), x, 180), colour)
    for cloud in range(clouds):
        x, y = 20 + cloud * 100, 26 + cloud * 31 % 44
        pen.rounded_rectangle((x, y, x + 46, y + 9), 5, "white")
        pen.ellipse((x + 8, y - 8, x + 26, y + 8), "white")
        pen.ellipse((x + 21, y - 4, x + 36, y + 8), "white")
    image.save(ASSETS / f"{name}.png")


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    for name, legs in LEGS.items():
        sprite(name, FOX + legs, 14)
    sprite("beetle_1", BEETLE + ".k..k..k..k..... k..k..k..k......", 16)
    sprite("beetle_2", BEETLE + ".k..k..k..k..... ..k..k..k..k....", 16)
    tiles()
    props()
    hills("far", 100, 2, "#a4d4dc", 3)
    hills("near", 132, 3, "#7cc4ac", 0)
    sounds = {"jump": synth.jump(), "coin": synth.coin(), "stamp": synth.thud(), "hurt": synth.hit(), "win": synth.win()}
    for name, signal in sounds.items():
        synth.save(ASSETS / f"{name}.wav", signal)


if __name__ == "__main__":
    main()
