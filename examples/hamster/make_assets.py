"""Draws the example's art, at four pixels a unit, and makes its sounds. make_levels.py paints the levels."""
import math
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import synth

ASSETS = Path(__file__).parent / "assets"
FINE = 4  # Everything is drawn this much larger, then shrunk, for smooth edges.
FUR, CREAM, BLUSH, INK = "#f0a040", "#fff3dc", "#ff9aa8", "#3a1c1c"
Points = Sequence[tuple[float, float]]


class Picture:
    """A square to draw on, with the origin at its centre."""

    def __init__(self, side: int) -> None:
        self.half = side / 2
        self.image = Image.new("RGBA", (side * FINE, side * FINE))
        self.pen = ImageDraw.Draw(self.image)

    def place(self, points: Points) -> list[tuple[float, float]]:
        return [((x + self.half) * FINE, (y + self.half) * FINE) for x, y in points]

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        self.pen.ellipse(self.place([(x - across, y - down), (x + across, y + down)]), colour)

    def disc(self, radius: float, colour: str, x: float = 0, y: float = 0) -> None:
        self.oval(x, y, radius, radius, colour)

    def arc(self, radius: float, width: float, colour: str, start: float = 0, end: float = 360) -> None:
        self.pen.arc(self.place([(-radius, -radius), (radius, radius)]), start, end, colour, round(width * FINE))

    def line(self, points: Points, width: float, colour: str) -> None:
        self.pen.line(self.place(points), colour, round(width * FINE), "curve")

    def polygon(self, points: Points, colour: str) -> None:
        self.pen.polygon(self.place(points), colour)

    def save(self, name: str, glow: str | None = None) -> None:
        image = self.image.reduce(FINE)
        if glow:
            halo = Image.new("RGBA", image.size, glow)
            halo.putalpha(image.getchannel("A").filter(ImageFilter.GaussianBlur(self.half / 9)))
            image = Image.alpha_composite(halo, image)
        image.save(ASSETS / f"{name}.png", optimize=True)


def spikes(count: int, outer: float, inner: float) -> Points:
    return [((inner if i % 2 else outer) * math.sin(i * math.pi / count),
             -(inner if i % 2 else outer) * math.cos(i * math.pi / count)) for i in range(2 * count)]


def hamster(name: str, stride: float, falling: bool = False) -> None:
    p = Picture(120)
    swing, bob = 8 * math.sin(stride), -6 if falling else 2 * math.cos(2 * stride)
    for side in (-1, 1):
        p.oval(side * (15 + swing), 44 + bob / 2 - 3 * max(side * math.cos(stride), 0), 9, 5, BLUSH)
        p.disc(12, "#c8742c", 3 + side * 22, -24 + bob)
        p.disc(7, BLUSH, 4 + side * 22, -23 + bob)
    p.disc(6, CREAM, -37, 26 + bob)
    p.oval(0, 9 + bob, 39, 36, "#c8742c")
    p.oval(2, 7 + bob, 36, 34, FUR)
    p.oval(6, 28 + bob, 23, 16, CREAM)
    for side in (-1, 1):
        p.oval(7 + side * 15, 12 + bob, 17, 13, CREAM)
        p.oval(7 + side * 23, 10 + bob, 6, 4, "#ffc4c4")
        p.oval(7 + side * 14, -5 + bob, 5.5, 8 if falling else 6.5, INK)
        p.disc(2.3, "white", 8.5 + side * 14, -8 + bob)
        paw = (side * 40, -4) if falling else (7 + side * 12, 29 + side * swing / 3)
        p.disc(5, BLUSH, paw[0], paw[1] + bob)
    p.oval(8, 4 + bob, 4, 3, "#e8607c")
    if falling:
        p.oval(8, 16 + bob, 6, 7, INK)
    else:
        p.line([(1, 10 + bob), (4, 13 + bob), (8, 9 + bob), (12, 13 + bob), (15, 10 + bob)], 1.8, INK)
    p.save(name)


def ball() -> None:
    p = Picture(120)
    p.disc(56, "#9fe4ff22")
    p.arc(56, 3.5, "#c8f2ffe0")
    for start in (0, 120, 240):
        p.arc(57, 6, "#ff6bb5", start, start + 34)
    p.save("ball")
    p = Picture(120)
    p.arc(47, 5, "#ffffff90", 205, 245)
    p.arc(47, 5, "#ffffff90", 252, 259)
    p.save("shine")


def things() -> None:
    p = Picture(128)
    p.arc(40, 14, "#e08a12")
    p.arc(38, 9, "#ffd24a")
    p.arc(36, 4, "#fffbe0", 190, 280)
    p.save("ring", "#ffae20")
    p = Picture(160)
    for radius, colour in ((56, "#ffd0ea"), (51, "#e8378f"), (38, "#8c1660"), (32, "#ff6bb5")):
        p.disc(radius, colour)
    p.polygon(spikes(5, 25, 11), "white")
    p.save("bumper", "#ff3fa0")
    p = Picture(144)
    p.polygon(spikes(9, 54, 27), "#ff5a48")
    for radius, colour in ((33, "#ff5a48"), (29, "#38101e"), (14, "#ff3020"), (7, "#ffe0a0")):
        p.disc(radius, colour)
    p.save("mine", "#ff2010")
    p = Picture(88)
    p.disc(40, "#7d7fa8")
    p.disc(37, "#c3c5de")
    for x, y, radius in ((-14, -12, 10), (16, 4, 8), (-6, 20, 6), (12, -22, 4)):
        p.disc(radius, "#9496bd", x, y)
    p.save("moon")
    p = Picture(192)
    for arm in range(5):
        for i in range(160):
            along = i / 160
            angle = arm * math.tau / 5 - 4.5 * along
            p.disc(0.5 + 5 * math.sin(math.pi * along), "#5cffc0" if arm % 2 else "#8fe9ff",
                   72 * along * math.cos(angle), 72 * along * math.sin(angle))
    p.disc(11, "white")
    p.save("portal", "#20e0b0")
    for name, side, points in (("spark", 32, spikes(4, 14, 3.5)), ("star", 112, spikes(5, 46, 22)),
                               ("arrow", 48, [(16, 0), (-12, 16), (-4, 0), (-12, -16)])):
        p = Picture(side)
        p.polygon(points, "white")
        p.save(name, "white")


def plate(mask: Image.Image) -> Image.Image:
    """Dark hull with a lit rim, in the shape of a mask."""
    image = Image.new("RGBA", mask.size, "#9ff0ff")
    padded = ImageChops.offset(mask.crop((0, 0, mask.width + 64, mask.height + 64)), 32, 32)

    def shrunk(depth: int) -> Image.Image:
        return padded.filter(ImageFilter.MinFilter(2 * depth + 1)).crop((32, 32, 32 + mask.width, 32 + mask.height))

    for depth, colour in ((5, "#4f9cf0"), (7, "#3d62c8"), (10, "#30439c"), (14, "#252e78")):
        image.paste(colour, mask=shrunk(depth))
    # A clear margin keeps the edge smooth when the maze turns.
    image.putalpha(Image.blend(shrunk(1), shrunk(2), 0.5))
    return image


def tiles() -> None:
    side = 96
    folder = ASSETS / "levels/tiles"
    folder.mkdir(parents=True, exist_ok=True)
    sheet = Image.new("RGBA", (2 * side, 3 * side))
    cross = Image.new("L", (3 * side, 3 * side))
    cross.paste(255, (side, 0, 2 * side, 3 * side))
    cross.paste(255, (0, side, 3 * side, 2 * side))
    sheet.paste(plate(Image.new("L", (side, side), 255)), (0, 0))
    sheet.paste(plate(cross).crop((side, side, 2 * side, 2 * side)), (side, 0))
    sheet.paste(plate(Image.new("L", (2 * side, 2 * side), 255)), (0, side))
    pen = ImageDraw.Draw(sheet)
    for x in range(side // 2, 2 * side, side):
        for y in range(side // 2, 3 * side, side):
            pen.rounded_rectangle((x - 22, y - 22, x + 21, y + 21), 8, "#1f2668", "#2f3b90", 3)
    sheet.save(folder / "wall_edges.png", optimize=True)
    for name, x, y in (("bottom_right", 1, 1), ("bottom_left", -1, 1), ("top_right", 1, -1), ("top_left", -1, -1)):
        p = Picture(side)
        for inset, colour in ((0, "#ffc8f0"), (3, "#c76be8"), (7, "#7a3cc0"), (13, "#43258a")):
            p.polygon([(48 * x, 48 * y), ((inset - 48) * x, 48 * y), (48 * x, (inset - 48) * y)], colour)
        p.save(f"levels/tiles/slope_{name}")
    p = Picture(side)
    p.pen.rounded_rectangle(p.place([(-47, -47), (47, 47)]), 10 * FINE, "#8fe9ff80", "#e0faff", 3 * FINE)
    p.line([(-30, 4), (4, -30)], 7, "#ffffffc0")
    p.line([(-26, 22), (22, -26)], 3, "#ffffffa0")
    p.save("levels/tiles/ice")


def sky() -> None:
    def clouds(seed: int) -> synth.Signal:
        frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(256, 1), np.fft.fftfreq(256, 1))) + 0.012
        field = np.fft.ifft2(np.fft.fft2(np.random.default_rng(seed).standard_normal((256, 256))) / frequency**2.1).real
        shaped: synth.Signal = np.clip((field - field.mean()) / field.std() * 0.26 + 0.36, 0, 1)[..., None] ** 2
        return shaped

    colours = np.array([9, 6, 28]) + clouds(1) * [105, 22, 105] + clouds(2) * [0, 55, 90]
    Image.fromarray(colours.astype(np.uint8)).save(ASSETS / "nebula.jpg", quality=93)
    p = Picture(256)
    x, y = (np.indices(p.image.size)[::-1] / FINE - 128) / 70
    tilted = y * 0.94 + x * 0.34
    light = np.clip(0.25 + 0.6 * (np.sqrt(np.clip(1 - x * x - y * y, 0, 1)) * 0.6 - x * 0.6 - y * 0.5), 0.1, 1)
    bands = np.array([210, 110, 130]) + np.sin(tilted * 11 + 2 * np.sin(tilted * 5))[..., None] * [20, 28, 14]
    pixels = np.dstack([bands * light[..., None] + [8, 4, 26], 255 * (x * x + y * y < 1)])
    orbit = np.hypot(x * 0.94 - y * 0.34, tilted * 4)
    pixels[(abs(orbit - 1.5) < 0.22) & (abs(orbit - 1.55) > 0.03) & ((tilted > 0) | (x * x + y * y > 1))] = 130, 96, 140, 255
    p.image = Image.fromarray(pixels.astype(np.uint8))
    p.save("planet")


def sounds() -> None:
    boing = synth.level(synth.shape(synth.tone([180, 520, 330, 460, 380], 0.26, (1, 0.3)), 0.1), 0.5)
    shatter = synth.add(0.3 * synth.shape(synth.noise(0.3, 2500, 9000), 0.06), 0.6 * synth.arpeggio("E7 B6 G7 D7", 0.025))
    effects = {"ring": synth.arpeggio("G5 C6", 0.045, hold=0.02), "open": synth.arpeggio("C5 G5 D6 G6", 0.11, hold=0.3),
               "thud": synth.thud(), "roll": synth.rumble(0.6), "win": synth.win(), "zap": synth.explosion(0.5),
               "boing": boing, "shatter": shatter}
    for name, signal in effects.items():
        synth.save(ASSETS / f"{name}.wav", signal)
    song = synth.Song(tempo=112, beats=32)
    for bar, (root, chord) in enumerate([("C", "C4+E4+G4"), ("A", "A3+C4+E4"), ("F", "A3+C4+F4"), ("G", "B3+D4+G4")] * 2):
        song.melody(4 * bar, chord, synth.pad, step=4, volume=0.09, room=0.6)
        song.melody(4 * bar, f"{root}2 - . {root}2 . {root}3 {root}2 .", synth.bass, step=0.5, volume=0.35, room=0)
        for beat in range(4):
            song.add(4 * bar + beat + 0.5, synth.hat(), 0.06, 0.4)
            song.add(4 * bar + beat, synth.snare() if beat % 2 else synth.kick(), 0.1 if beat % 2 else 0.35, room=0.05)
    song.melody(0, "E5 . G5 E5 . C5 D5 E5 | . C5 . A4 C5 . E5 . | F5 . A5 F5 . C5 D5 F5 | D5 . . B4 D5 . G5 . | "
                   "E5 . G5 E5 . C6 B5 G5 | A5 . E5 . C5 . E5 A5 | . A5 G5 F5 . C5 F5 A5 | G5 . D5 . B4 . D5 .",
                synth.marimba, step=0.5, volume=0.3, pan=-0.2, room=0.5)
    synth.save(ASSETS / "theme.ogg", song.mix(loop=True), quality=0)


def main() -> None:
    tiles()
    for frame in range(4):
        hamster(f"hamster_run_{frame + 1}", frame * math.tau / 4)
    hamster("hamster_fall", 0, falling=True)
    ball()
    things()
    sky()
    sounds()


if __name__ == "__main__":
    main()
