"""Draws the platformer's pictures, paints its levels and makes its sounds."""
import math
import sys
from pathlib import Path

from PIL import Image, ImageDraw

sys.path[:0] = [str(Path(__file__).resolve().parents[2] / folder) for folder in ("examples", "templates")]
import synth
from pixels import picture, sheet

ASSETS = Path(__file__).parent / "assets"
KINDS = {".": ("air", "#ffffff"), "#": ("ground", "#74492f"), "-": ("ledge", "#b07d4f"), "o": ("coin", "#ffd45e"),
         "^": ("spikes", "#e5534b"), "@": ("spawn", "#3a66b0"), "F": ("flag", "#3f9b58")}
LEVELS = ["""#..............................................#
             #..............................................#
             #..............................................#
             #.............................ooo..............#
             #.............................---..............#
             #............oo.......oo..................F....#
             #...........o..o......---..###.......o..########
             #.......oo.................###......---.########
             #..@...#####....###........###..oo......########
             ############^^^^######...#########...###########
             ######################...#########...###########
             ######################...#########...###########""",
          """#..................................#
             #..................................#
             #..F.....o.....o.....o.............#
             #####...---...---...---...###......#
             #####.....................###..---.#
             #..................................#
             #...............................o..#
             #..........o.......o...........---.#
             #..@......###.....###....oo........#
             #######^^^###^^^^^###...############
             #####################...############
             #####################...############"""]
TILES = {
    "ledge": "NNNNNNNNNNNNNNNN nnnnnnnNnnnnnnnN nnnnnnnNnnnnnnnN NNNNNNNNNNNNNNNN" + " ." * 12,
    "coin": "..YYYY.. .YyyyyY. YywwyyyY YywyyyyY YyyyyyyY YyyyyyYY .YyyyYY. ..YYYY.. . . . .",
    "spikes": "...k.......k.... ..kwk.....kwk... ..kwk.....kwk... .kweEk...kweEk.. .kweEk...kweEk.. "
              "kweeEEk.kweeEEk. kweeEEk.kweeEEk.",
    "flag": "y......... Nrrr...... Nrrrrrr... Nrrwrrrrrr NrrrrrRR.. NRRRR..... " + "N......... " * 10,
    "spawn": ".w. wyw .w. .G. GG.",
}
HERO = """..kk....kk.. .kwwk..kwwk. .kwsk..kswk. .kwwkkkkwwk. kwwwwwwwwwwk kwwwwkwwwkwk kwwwwkwwwkwk kwwwswwrwwsk
          .kwwwwwwwwk. .krrrrrrrrk. kRkwwwwwwk.."""
LEGS = ["..kwwkkwwk.. ..kkk..kkk..", ".kwwk..kwwk. .kkk....kkk.", "...kwwwwk... ....kkkk...."]


def painted(rows: list[str]) -> Image.Image:
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            image.paste(KINDS[cell][1], (x, y, x + 1, y + 1))
    return image


def ground_edges() -> Image.Image:
    image = Image.new("RGBA", (32, 48))
    pen = ImageDraw.Draw(image)
    pen.rectangle((16, 0, 31, 15), "#a06f48")
    for top, side in ((0, 16), (16, 32)):
        pen.rounded_rectangle((0, top, side - 1, top + side - 1), 3, "#a06f48", "#74492f")
        pen.rounded_rectangle((0, top, side - 1, top + 5), 2, "#3f9b58")
        pen.rounded_rectangle((0, top, side - 1, top + 3), 2, "#7ed367")
    for x in range(0, 32, 16):
        for y in range(0, 48, 16):
            pen.rectangle((x + 3, y + 9, x + 5, y + 10), "#8a5c3b")
            pen.rectangle((x + 10, y + 12, x + 11, y + 13), "#b98a5e")
    return image


def hills() -> Image.Image:
    image = Image.new("RGBA", (256, 180))
    pen = ImageDraw.Draw(image)
    for x, y in ((20, 44), (150, 26)):
        pen.rounded_rectangle((x, y, x + 46, y + 9), 5, "#f4faff")
        pen.ellipse((x + 10, y - 8, x + 32, y + 9), "#f4faff")
    for base, waves, color in ((104, 1, "#b4d8dc"), (130, 2, "#95cbb8")):
        for x in range(256):
            turn = x * math.tau / 256
            pen.line((x, base + 12 * math.sin(waves * turn) + 6 * math.sin(3 * turn + base), x, 180), color)
    return image


if __name__ == "__main__":
    (ASSETS / "levels/tiles").mkdir(parents=True, exist_ok=True)
    pictures = {f"levels/{number}": painted(plan.split()) for number, plan in enumerate(LEVELS, 1)}
    pictures |= {f"levels/tiles/{name}": picture(rows) for name, rows in TILES.items()}
    pictures |= {"levels/key": painted(["".join(KINDS)]), "levels/tiles/ground_edges": ground_edges(), "hills": hills(),
                 "hero": sheet([picture(f"{HERO} {legs}") for legs in LEGS], 3)}
    for name, image in pictures.items():
        image.save(ASSETS / f"{name}.png", optimize=True)
    (ASSETS / "levels/key.txt").write_text(" ".join(name for name, _ in KINDS.values()) + " size=16\n")
    (ASSETS / "hero.sheet").write_text(
        "grid 16 16\npivot 8 10\nanimation stand 0\nanimation run 1 2\nanimation jump 1\n")
    synth.save(ASSETS / "jump.wav", synth.jump())
    synth.save(ASSETS / "coin.wav", synth.coin(), rate=16000)
    synth.save(ASSETS / "hurt.wav", synth.hit())
