"""Draws the starter's pictures and makes its sounds."""
import math
import random
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))
import synth

ASSETS = Path(__file__).parent / "assets"
FINE = 4  # Shapes are drawn this many times too large, then shrunk to smooth their edges.
Point = tuple[float, float]
Color = tuple[int, ...]


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.image = Image.new("RGBA", (width * FINE, height * FINE))

    def mask(self, points: list[Point]) -> Image.Image:
        mask = Image.new("L", self.image.size)
        ImageDraw.Draw(mask).polygon([(x * FINE, y * FINE) for x, y in points], fill=255)
        return mask

    def fill(self, points: list[Point], top: Color, bottom: Color | None = None, blur: float = 0,
             inside: list[Point] | None = None) -> None:
        """Paints a shape, shading from its top to its bottom."""
        heights = [y * FINE for _, y in points]
        rows = np.arange(self.image.height)
        ramp = np.stack([np.interp(rows, [min(heights), max(heights)], ends)
                         for ends in zip((*top, 255)[:4], (*(bottom or top), 255)[:4])], axis=-1)
        layer = Image.fromarray(ramp[:, None].astype(np.uint8)).resize(self.image.size, Image.Resampling.NEAREST)
        mask = self.mask(points).filter(ImageFilter.GaussianBlur(blur * FINE))
        mask = ImageChops.multiply(mask, self.mask(inside)) if inside else mask
        layer.putalpha(ImageChops.multiply(layer.getchannel("A"), mask))
        self.image.alpha_composite(layer)

    def finished(self) -> Image.Image:
        return self.image.resize(self.size, Image.Resampling.BOX)


def oval(x: float, y: float, wide: float, tall: float | None = None) -> list[Point]:
    return [(x + wide * math.cos(i * math.tau / 64), y + (tall or wide) * math.sin(i * math.tau / 64))
            for i in range(64)]


def curve(*points: Point) -> list[Point]:
    """A closed shape with its corners rounded off."""
    shape = list(points)
    for _ in range(4):
        shape = [(ax + (bx - ax) * t, ay + (by - ay) * t)
                 for (ax, ay), (bx, by) in zip(shape, shape[1:] + shape[:1]) for t in (0.25, 0.75)]
    return shape


def ribbon(x: float, y: float, length: float, width: float, sway: float, phase: float) -> list[Point]:
    """A wavy strip that narrows to a point; a negative length goes up."""
    spine = [(x + sway * t**0.7 * math.sin(phase + t * 7), y + length * t, width * (1 - t * t))
             for t in (i / 40 for i in range(41))]
    return [(x - w, y) for x, y, w in spine] + [(x + w, y) for x, y, w in reversed(spine)]


def fish() -> Image.Image:
    sheet = Sheet(104, 64)
    fin = ((255, 122, 61), (236, 78, 72))
    sheet.fill(curve((36, 32), (14, 10), (0, 8), (12, 32), (0, 56), (14, 54)), *fin)
    sheet.fill(curve((42, 24), (42, 0), (62, 6), (74, 20)), *fin)
    sheet.fill(curve((48, 42), (44, 62), (66, 50)), *fin)
    body = curve((18, 32), (44, 16), (74, 9), (100, 24), (102, 38), (78, 55), (44, 48))
    sheet.fill(body, (255, 150, 50), (255, 214, 120))
    sheet.fill(oval(68, 54, 38, 15), (255, 246, 220), blur=2, inside=body)
    sheet.fill(oval(62, 17, 20, 3), (255, 255, 255, 110), blur=1.5, inside=body)
    sheet.fill(curve((70, 35), (52, 31), (52, 47)), *fin)
    sheet.fill(oval(84, 27, 7), (255, 255, 255))
    sheet.fill(oval(85.5, 27, 4.4), (30, 32, 60))
    sheet.fill(oval(87, 25, 1.5), (255, 255, 255))
    sheet.fill(curve((88, 38), (94, 40), (101, 36), (95, 43)), (190, 80, 50), inside=body)
    return sheet.finished()


def jelly() -> Image.Image:
    sheet = Sheet(96, 128)
    sheet.fill(oval(48, 40, 34, 28), (255, 110, 220, 90), blur=5)
    for i in range(6):
        sheet.fill(ribbon(26 + i * 8.8, 52, 56 + i * 23 % 17, 3.4 if i in (2, 3) else 1.7, 5, i * 2.1),
                   (255, 170, 235, 230), (170, 150, 255, 70))
    rim = [(80 - i * 2, 55 + 4 * abs(math.sin(i * math.pi * 5 / 32))) for i in range(33)]
    bell = [(48 - 32 * math.cos(i * math.pi / 32), 54 - 40 * math.sin(i * math.pi / 32)) for i in range(33)] + rim
    sheet.fill(bell, (255, 190, 240, 245), (205, 100, 225, 225))
    sheet.fill(oval(38, 25, 10, 5), (255, 255, 255, 150), blur=1.5, inside=bell)
    for x in (38, 58):
        sheet.fill(oval(x, 43, 2.6, 3.4), (80, 30, 110))
    return sheet.finished()


def plankton() -> Image.Image:
    sheet = Sheet(56, 56)
    sheet.fill(oval(28, 28, 14), (110, 255, 150, 150), blur=5)
    for i in range(5):
        sheet.fill(oval(28 + 8 * math.cos(i * math.tau / 5), 28 + 8 * math.sin(i * math.tau / 5), 3), (190, 255, 130))
    sheet.fill(oval(28, 28, 5), (255, 255, 210))
    return sheet.finished()


def bubble() -> Image.Image:
    sheet = Sheet(32, 32)
    sheet.fill(oval(16, 16, 14), (220, 245, 255, 40))
    outer, inner = oval(16, 16, 14), oval(16, 15.5, 12)
    sheet.fill(outer + outer[:1] + inner[:1] + inner[::-1], (220, 245, 255, 220))
    sheet.fill(oval(11, 10, 3), (255, 255, 255, 220))
    return sheet.finished()


def sea() -> Image.Image:
    sheet = Sheet(1280, 720)
    rng = random.Random(4)
    sheet.fill([(0, 0), (1280, 0), (1280, 720), (0, 720)], (24, 128, 168), (8, 30, 72))
    for x, width in ((130, 60), (330, 110), (600, 50), (790, 120), (1080, 70)):
        sheet.fill([(x, -40), (x + width, -40), (x + width * 2.4 + 130, 620), (x + 110, 620)],
                   (190, 245, 255, 48), (190, 245, 255, 0), blur=9)
    for floor, swell, color, weed in ((570, 42, (13, 58, 102), (14, 72, 110)), (635, 28, (10, 42, 82), (14, 84, 104)),
                                      (690, 16, (6, 24, 54), (16, 104, 100))):
        phase = rng.uniform(0, 6)
        ground = [(x, floor + swell * (math.sin(x / 170 + phase) + 0.4 * math.sin(x / 61)))
                  for x in map(float, range(0, 1281, 4))]
        for root, y in rng.sample(ground, 4):
            for blade in range(3):
                sheet.fill(ribbon(root + blade * 13, y + 24, -rng.uniform(90, 200), 7, 12, rng.uniform(0, 6)), weed, color)
        sheet.fill([*ground, (1280, 720), (0, 720)], color)
    return sheet.finished().convert("RGB")


if __name__ == "__main__":
    ASSETS.mkdir(exist_ok=True)
    for draw in (fish, jelly, plankton, bubble):
        draw().save(ASSETS / f"{draw.__name__}.png", optimize=True)
    sea().save(ASSETS / "sea.jpg", quality=95, subsampling=0)
    gulp = synth.shape(synth.tone([330, 520, 900], 0.11, (1, 0.1)), 0.06, release=0.03)
    dash = synth.shape(synth.noise(0.25, 300, 1600), 0.08, attack=0.04, release=0.08)
    synth.save(ASSETS / "gulp.wav", synth.level(gulp, 0.4))
    synth.save(ASSETS / "dash.wav", synth.level(dash, 0.3))
    synth.save(ASSETS / "sting.wav", synth.hit())
