"""Diamonds of ground. The terrain is set at the cells' corners, and blends between them."""
import math
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from .solids import Array, rgb

SEA, SHALLOWS, BEACH, LAND, MEADOW, PATH = range(6)
Corners = tuple[int, ...]  # Top, right, left and bottom.


@dataclass(frozen=True)
class Palette:
    sea: str
    shallows: str
    foam: str
    beach: str
    bank: str
    land: str
    meadow: str
    path: str


def cover(corners: list[bool], rise: float = 0) -> Array:
    """Above a half where the marked corners' terrain lies, `rise` pixels above each pixel."""
    y, x = np.mgrid[:64, :128] + 0.5
    u, v = (y - rise) / 64 + (x - 64) / 128, (y - rise) / 64 - (x - 64) / 128
    ripple = 0.022 * np.sin(math.tau * (2 * u + v)) + 0.018 * np.sin(math.tau * (u - 2 * v) + 1)
    u, v = (0.25 - np.cos(np.pi * t.clip(0, 1)) / 4 + t.clip(0, 1) / 2 for t in (u, v))
    top, right, left, bottom = corners
    share: Array = (top * (1 - u) + right * u) * (1 - v) + (left * (1 - u) + bottom * u) * v
    share += ripple * 4 * share * (1 - share)
    return share


def diamond(corners: Corners, palette: Palette, variety: int) -> Image.Image:
    pixels = np.tile(rgb(palette.sea), (64, 128, 1))

    def paint(color: Array, share: Array, start: float = 0.5, blur: float = 0.025, opacity: float = 1) -> None:
        pixels[:] += (color - pixels) * (opacity * np.clip((share - start) / blur + 0.5, 0, 1))[..., None]

    shallows, beach, land = ([corner >= level for corner in corners] for level in (SHALLOWS, BEACH, LAND))
    paint(rgb(palette.shallows), cover(shallows), 0.3, 0.3, 0.35)
    paint(rgb(palette.shallows), cover(shallows), 0.65, 0.6)
    paint(rgb(palette.foam), cover(beach), 0.25, 0.5, 0.35)
    paint(rgb(palette.foam), cover(beach), 0.37)
    paint(rgb(palette.beach) * 0.9, cover(beach))
    paint(rgb(palette.beach), cover(beach), 0.68, 0.1)
    paint(rgb(palette.bank), cover(land, 7), 0.42, 0.2, 0.25)
    paint(rgb(palette.bank), cover(land, 7))
    paint(rgb(palette.land) * 0.8, cover(land, 3))
    paint(rgb(palette.land), cover(land))
    paint(rgb(palette.meadow), cover([corner == MEADOW for corner in corners]), 0.55, 0.06)
    path = [corner == PATH for corner in corners]
    paint(rgb(palette.path) * 0.84, cover(path), 0.52)
    paint(rgb(palette.path), np.minimum(cover(path), cover(path, 3)), 0.54)

    picture = Image.fromarray((pixels * 255).round().astype(np.uint8))
    if variety:
        picture = detailed(picture, set(corners) <= {LAND, MEADOW}, variety)
    y, x = np.mgrid[:64, :128] + 0.5
    inside = abs(x - 64) / 64 + abs(y - 32) / 32 <= 1
    return Image.fromarray(np.dstack([picture, np.full_like(x, 255)]).astype(np.uint8) * inside[..., None])


def wave(variety: int, phase: float) -> Image.Image:
    """A ripple with nothing behind it, so that its frames are small and suit any water."""
    rng, marks = random.Random(variety), Image.new("RGBA", (512, 256))
    x, y = rng.uniform(170, 342), rng.uniform(95, 165)
    swell = math.sin((phase + variety / 3) % 1 * math.pi)
    points = [(x + step * swell * 6, y + 5 * math.sin(step * 0.7 + phase * 6)) for step in range(-9, 10)]
    ImageDraw.Draw(marks).line(points, (255, 255, 255, int(130 * swell)), 8)
    return marks.reduce(4)


def detailed(picture: Image.Image, grass: bool, variety: int) -> Image.Image:
    """Adds tufts or pebbles, well inside the diamond."""
    rng, marks = random.Random(variety), Image.new("RGBA", (512, 256))
    pen = ImageDraw.Draw(marks)
    for _ in range(3):
        x, y = rng.uniform(170, 342), rng.uniform(95, 165)
        if grass:
            for lean in (-13, 0, 13):
                pen.line((x + lean / 2, y, x + lean, y - 24 + abs(lean) / 2), (20, 50, 50, 40), 6)
        else:
            pen.ellipse((x - 14, y - 7, x + 14, y + 7), rng.choice([(70, 40, 40, 30), (255, 255, 255, 60)]))
    return Image.alpha_composite(picture.convert("RGBA"), marks.reduce(4)).convert("RGB")
