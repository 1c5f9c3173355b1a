"""Draws the example's art, at three pixels a unit, and makes its sounds. The level is made in the editor."""
import math
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import synth

ASSETS = Path(__file__).parent / "assets"
STEEL, DARK = "#8d97b5", "#30344f"
Field = NDArray[np.float64]  # A number, or a colour, for each pixel.


def rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour)) / 255


def frequencies(height: int, width: int) -> Field:
    return np.hypot(*np.meshgrid(np.fft.rfftfreq(width, 1), np.fft.fftfreq(height, 1)))


def blur(field: Field, radius: float) -> Field:
    response = np.exp(-2 * (np.pi * radius * frequencies(*field.shape)) ** 2)
    return np.fft.irfft2(np.fft.rfft2(field) * response, field.shape).clip(0, 1)


def clouds(height: int, width: int, seed: int, smoothness: float = 1.9) -> Field:
    """Noise that tiles, with a deviation of 1."""
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal((height, width)))
    field = np.fft.irfft2(spectrum / (frequencies(height, width) + 2 / width) ** smoothness)
    return (field - float(field.mean())) / float(field.std())


def save(name: str, colour: Field, alpha: Field, step: int = 1) -> None:
    """Colours are rounded to multiples of `step`, which makes a shaded picture's file much smaller."""
    opacity = (alpha.clip(0, 1) * 255).round()
    shades = (colour.clip(0, 1) * 255 // step * step) * (opacity > 0)[..., None]
    Image.fromarray(np.dstack([shades, opacity]).astype(np.uint8)).save(ASSETS / f"{name}.png", optimize=True)


class Model:
    """Bevelled metal plates, laid one on another and mirrored left to right. The origin is the centre."""

    def __init__(self, width: int, height: int, scale: float = 3) -> None:
        self.scale, self.size = scale, (round(width * scale), round(height * scale))
        self.alpha = np.zeros(self.size[::-1])
        self.colour = np.zeros((*self.alpha.shape, 3))  # Premultiplied.

    def mask(self, outline: Sequence[float], mirror: bool = True) -> Field:
        image = Image.new("L", (4 * self.size[0], 4 * self.size[1]))
        for side in (1, -1) if mirror else (1,):
            points = np.reshape(outline, (-1, 2)) * (side, 1) * self.scale * 4 + np.multiply(self.size, 2)
            ImageDraw.Draw(image).polygon(points.ravel().tolist(), 255)
        return np.asarray(image.reduce(4)) / 255

    def cover(self, colour: Field, mask: Field) -> None:
        self.colour += (colour - self.colour) * mask[..., None]
        self.alpha += (1 - self.alpha) * mask

    def relief(self, colour: str, mask: Field, height: Field, shine: float) -> None:
        down, across = np.gradient(height * self.scale)
        normal = np.dstack([-across, -down, np.ones_like(mask)])
        normal /= np.linalg.norm(normal, axis=2, keepdims=True)
        lit, glint, rim = ((normal @ light).clip(0)[..., None] for light in
                           ((-0.5, -0.6, 0.62), (-0.33, -0.4, 0.855), (0.8, 0.6, 0)))
        self.colour *= 1 - 0.8 * np.roll(blur(mask, 0.9 * self.scale), round(self.scale * 0.7), 0)[..., None]
        self.cover(rgb("#070816"), (blur(mask, 0.3 * self.scale) * 4).clip(0, 1) * 0.9)
        self.cover(rgb(colour) * (0.2 + 1.05 * lit) + shine * (0.7 * glint**28 + rim**3 * rgb("#4070c0")), mask)

    def plate(self, colour: str, *outline: float, bulge: float = 2, shine: float = 1) -> None:
        mask = self.mask(outline)
        height = 1.1 * blur(mask, 0.4 * self.scale) + 2.6 * bulge * blur(mask, bulge * self.scale)
        self.relief(colour, mask, height, shine)

    def dome(self, colour: str, x: float, y: float, across: float, down: float) -> None:
        self.plate(colour, *oval(x, y, across, down), bulge=0.6 * min(across, down))

    def lamp(self, colour: str, *outline: float) -> None:
        mask = self.mask(outline)
        self.cover(rgb(colour), (blur(mask, 1.5 * self.scale) * 1.2).clip(0, 0.8))
        self.cover(rgb(colour) + 0.75 * blur(mask, 0.7 * self.scale)[..., None] ** 3, mask)

    def save(self, name: str, step: int = 6) -> None:
        save(name, self.colour / np.maximum(self.alpha, 1e-6)[..., None], self.alpha, step)


def oval(x: float, y: float, across: float, down: float, sides: int = 40) -> list[float]:
    turns = np.arange(sides) * math.tau / sides
    return list(np.column_stack([x + across * np.sin(turns), y + down * np.cos(turns)]).ravel())


def box(left: float, top: float, right: float, bottom: float) -> list[float]:
    return [left, top, right, top, right, bottom, left, bottom]


def ship() -> None:
    m = Model(56, 60)
    m.plate(STEEL, *box(12, -11, 14.5, 8), bulge=1)
    m.plate("#e6eeff", 3, -7, 19, 6, 22, 0, 24, 14, 21, 18, 4, 12)
    m.plate("#1f8fff", 14, 3, 19, 7, 22, 0, 24, 14, 21, 18, 15, 15, bulge=1.2)
    m.plate(DARK, *box(3.5, 10, 9, 21), bulge=1.5)
    m.plate("#b8c8ea", 3, -3, 7, -5, 10.5, 2, 10.5, 17, 3, 17)
    m.plate("#f4f8ff", 0, -26, 2, -23, 5.5, -6, 5, 9, 2, 19, 0, 19)
    m.plate("#ff9a2e", 0, -26, 2, -23, 3, -17, 0, -19, bulge=1)
    m.dome("#0b4fa8", 0, -4, 3.2, 8)
    m.lamp("#40e0ff", *oval(0, -3, 1.2, 4))
    m.lamp("#40e0ff", *box(4.5, 20, 8, 21.5))
    m.save("ship")


def enemies() -> None:
    """They face down the screen."""
    m = Model(40, 44)
    m.plate(DARK, 0, -12, 4, -15, 11, -3, 0, 8)
    m.plate("#ff6a24", 3, -4, 10, -8, 15, -17, 16, -1, 7, 13, 6, 4)
    m.plate("#ffc890", 0, -11, 5, -5, 4, 6, 0, 18)
    m.lamp("#ff3020", *oval(0, 2, 2, 4, 4))
    m.lamp("#ffb040", *oval(0, -14, 1.8, 3))
    m.save("dart")

    m = Model(60, 56)
    m.plate("#37b58a", 4, 1, 14, -3, 25, 2, 20, 9, 10, 7)
    m.plate("#9ff5c0", 3, -2, 11, -14, 26, -20, 23, -8, 12, 1, bulge=3)
    m.plate(STEEL, 0, -25, 2.5, -17, 0, -15, bulge=1)
    for y, across, colour in ((-14, 5, "#ffd426"), (-10, 7, DARK), (-6, 8, "#ffd426"), (-2, 7.5, DARK)):
        m.dome(colour, 0, y, across, 5)
    m.plate(STEEL, 3, 10, 8, 9, 8.5, 17, 3, 23, 4.5, 16, bulge=1)
    m.dome("#ffd426", 0, 6, 8, 8)
    m.lamp("#ff2050", 1.5, 10, 6, 5, 6, 9, 3, 12)
    m.save("wasp")

    m = Model(84, 84)
    for y in (-18, -4, 10):
        m.plate(STEEL, 18, y, 32, y - 4, 38, y + 9, 30, y + 2, 18, y + 6, bulge=1)
    m.plate("#d5c8f0", 6, 20, 16, 17, 18, 29, 7, 39, 10, 28)
    m.dome(DARK, 0, -4, 24, 27)
    m.dome("#5a4a9a", 0, 19, 14, 9)
    m.lamp("#ff5ad0", *box(-0.8, -27, 0.8, 12))
    m.plate("#9552f0", 2.5, -28, 10, -33, 22, -25, 28, -9, 26, 7, 17, 17, 2.5, 13, bulge=6)
    m.plate("#5d2fb8", 14, -22, 20, -19, 23, -8, 21, 5, 16, 9, 17, -7, bulge=1.5)
    m.dome(DARK, 0, -3, 11, 11)
    m.lamp("#ff40c0", *oval(0, -3, 6, 6))
    m.lamp("#ff40c0", 3, 24, 9, 20, 8, 24, 4, 26)
    m.save("beetle")

    m = Model(216, 156)
    m.plate(DARK, 0, -44, 50, -36, 84, -12, 76, 14, 30, 26, 0, 26, bulge=4)
    for x, y in ((0, 0), (-19, -5), (-38, -8)):
        m.plate("#d9a441", 58 + x, -26 + y, 92 + x, -62 + y, 82 + x, -22 + y, 70 + x, -10 + y)
    for x in (40, 52):
        m.plate(STEEL, *box(x - 3, 10, x + 3, 78 - x * 0.8))
        m.lamp("#ff40a0", *box(x - 1.5, 77 - x * 0.8, x + 1.5, 79 - x * 0.8))
    m.plate("#d8dcf0", 74, 4, 97, -6, 98, 30, 74, 68, 82, 30, bulge=4)
    m.plate("#a81c48", 58, -28, 84, -30, 103, -8, 94, 22, 70, 16, bulge=5)
    m.plate("#d82c50", 18, -40, 48, -38, 68, -20, 66, 8, 54, 24, 22, 20, bulge=6)
    for y in (-22, -12, -2):
        m.plate(DARK, 36, y - 4, 58, y + 2, 58, y + 7, 36, y + 1, bulge=1)
        m.lamp("#ff9030", 39, y - 1.2, 55, y + 3.2, 55, y + 4.4, 39, y)
    m.dome(DARK, 84, -4, 9, 9)
    m.lamp("#ff40a0", *oval(84, -4, 4.5, 4.5))
    m.plate("#d8dcf0", 10, 34, 25, 28, 26, 50, 8, 73, 14, 50, bulge=3)
    m.plate("#5c2450", 0, -70, 14, -54, 28, -22, 29, 16, 17, 44, 0, 52, bulge=8)
    for y in (-58, -47, -36):
        m.plate("#d9a441", 0, y, 34 + y * 0.4, y - 5, 36 + y * 0.4, y + 4, 0, y + 13)
    m.plate(STEEL, *oval(0, 2, 22, 22, 8), bulge=3)
    m.dome("#200818", 0, 2, 16, 16)
    m.lamp("#ff3070", *oval(0, 2, 10, 10))
    m.lamp("#ffd040", 4, 38, 16, 28, 14, 36, 6, 42)
    m.save("queen", 8)


def logo() -> None:
    """Each letter is strokes on a grid of 4 by 6."""
    bowl = (0, 6, 0, 0, 3, 0, 4, 1, 4, 2, 3, 3, 0, 3)
    letters: dict[str, list[tuple[float, ...]]] = {
        "H": [(0, 0, 0, 6), (4, 0, 4, 6), (0, 3, 4, 3)], "I": [(0, 0, 0, 6)], "V": [(0, 0, 0, 2, 2, 6, 4, 2, 4, 0)],
        "E": [(4, 0, 0, 0, 0, 6, 4, 6), (0, 3, 3, 3)], "B": [bowl, (3, 3, 4, 4, 4, 5, 3, 6, 0, 6)],
        "R": [bowl, (2.5, 3, 4, 5, 4, 6)], "A": [(0, 6, 0, 1, 1, 0, 3, 0, 4, 1, 4, 6), (0, 3.4, 4, 3.4)],
        "K": [(0, 0, 0, 6), (4, 0, 4, 0.7, 2, 3, 4, 5.3, 4, 6), (0, 3, 2, 3)]}
    m = Model(320, 140, 2)
    nib = np.reshape(oval(0, 0, 0.8, 0.8, 8), (-1, 2)) @ [[0.924, 0.383], [-0.383, 0.924]]
    for word, colour, size, left, top in (("HIVE", "#ffb820", 9.5, -92, -56), ("BREAKER", "#bcd8ff", 6.6, -132, 21)):
        image = Image.new("L", (4 * m.size[0], 4 * m.size[1]))
        x = 0
        for letter in word:
            for stroke in letters[letter]:
                corners = np.reshape(stroke, (-1, 2))
                for point in np.linspace(corners[:-1], corners[1:], 200).reshape(-1, 2):
                    slanted = (nib + point + (x, 0)) @ [[size, 0], [-0.2 * size, size]] + (left + size / 2, top)
                    ImageDraw.Draw(image).polygon((slanted * 8 + np.multiply(m.size, 2)).ravel().tolist(), 255)
            x += 2 if letter == "I" else 6
        mask = np.asarray(image.reduce(4)) / 255
        m.relief(colour, mask, 2 * blur(mask, 1.5) + 7 * blur(mask, 5), 1)
    m.save("logo")


def pickups() -> None:
    symbols = {"guns": ("#ffb030", [[0, -9, 2.4, -4, 1.4, 7, 0, 7], [7.5, -6, 7.5, -1, 4.5, 7, 2.8, 6, 4.4, -3]]),
               "seekers": ("#60ff90", [[0, -9, 3, -4, 3, 2, 6.5, 7, 1.5, 5, 0, 8]]),
               "shield": ("#50c8ff", [[0, -8, 6.5, -5, 6, 3, 0, 8.5]])}
    for name, (colour, outlines) in symbols.items():
        m = Model(40, 40)
        m.plate(colour, *oval(0, 0, 17, 17, 6))
        m.plate("#141830", *oval(0, 0, 13, 13, 6), bulge=0.3, shine=0)
        for outline in outlines:
            m.lamp(colour, *outline)
        m.save(name)
    m = Model(16, 20)
    m.plate("#ffc83a", *oval(0, 0, 5, 7.5, 4), bulge=1.5)
    m.lamp("#ffe070", *oval(0, 0, 1.5, 2.5, 4))
    m.save("gem")


def lights() -> None:
    def grid(width: int, height: int) -> tuple[Field, Field, Field]:
        x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
        return x, y, np.hypot(x, y)

    def hot(name: str, colour: str, heat: Field) -> None:
        save(name, rgb(colour) + (heat[..., None] - 0.7).clip(0) * 1.5, heat)

    x, y, r = grid(64, 64)
    save("glow", np.ones(3), (1 - r).clip(0) ** 2.2)
    save("fire", np.ones(3), (1 - r * r).clip(0) ** 2 * (0.62 + 0.24 * clouds(64, 64, 3, 1.6)))
    # A dark rim keeps a bullet in sight against an explosion.
    save("bullet", np.dstack([np.interp(r, (0.26, 0.4, 0.54, 0.64, 0.8), channel) for channel in
                              zip(*map(rgb, ("#ffffff", "#ff70c0", "#ff1878", "#38001c", "#ff1878")))]),
         np.interp(r, (0.62, 0.74, 1), (1, 0.3, 0)))
    x, y, r = grid(128, 128)
    save("ring", np.ones(3), np.interp(r, (0.5, 0.82, 0.92, 0.95, 1), (0, 0.16, 0.6, 1, 0)))
    x, y, r = grid(192, 96)
    rays = np.exp(-abs(y) * 34) * (1 - abs(x)) ** 1.5 + 0.6 * np.exp(-abs(x) * 70) * (1 - abs(y)) ** 2
    save("flare", np.ones(3), rays + 1.3 * (1 - np.hypot(2 * x, y)).clip(0) ** 4)
    x, y, r = grid(36, 96)
    streak = (1 - y * y) * (1 - 0.6 * y) * (1 - abs(x)) ** 2.2 * 1.5
    hot("bolt", "#20a8ff", streak)
    hot("seeker", "#20ff70", streak)


def scenery() -> None:
    gas = [(clouds(512, 256, seed) * 0.24 + 0.4).clip(0, 1.2)[..., None] ** 2.6 for seed in (5, 12)]
    dust = (1 - 0.55 * np.exp(-(clouds(512, 256, 8, 1.7) * 1.6) ** 2))[..., None]
    nebula = (gas[0] * [12, 72, 108] + gas[1] * [70, 22, 100] + [4, 8, 22]) * dust + [3, 4, 14]
    Image.fromarray(nebula.clip(0, 255).astype(np.uint8)).save(ASSETS / "nebula.jpg", quality=90)

    x, y = np.meshgrid(*[np.linspace(-1.12, 1.12, 448)] * 2)
    r = np.hypot(x, y)
    z = np.sqrt((1 - r * r).clip(0))
    sun = (0.3 * z - 0.75 * x - 0.55 * y + 0.12).clip(0)[..., None]
    bands = np.sin((y + 0.35 * x + 0.25 * z) * 15 + 0.9 * clouds(448, 448, 2, 2))[..., None]
    ground = (rgb("#1c4a84") + bands * rgb("#0c1614")) * sun + rgb("#050818")
    air = ((1 - z) ** 3)[..., None] * (sun + 0.12) * rgb("#48b0e0")
    halo = ((1.12 - r) / 0.12).clip(0, 1) ** 3 * 0.6 * (sun[..., 0] + 0.1)
    save("planet", ground + air, np.maximum(((1 - r) * 200).clip(0, 1), halo), 2)

    m = Model(64, 64, 2)
    rng = np.random.default_rng(4)
    mask = m.mask(list(np.multiply(oval(0, 0, 26, 21, 13), rng.uniform(0.8, 1.1, 13).repeat(2))), mirror=False)
    m.relief("#222a4a", mask, 22 * blur(mask, 13) + 1.5 * clouds(128, 128, 6, 2), 0.12)
    m.save("rock", 3)

    # A length of the hive's outer wall. The game stacks them along both sides of the screen.
    m = Model(150, 200, 2)
    m.plate("#161b33", *box(0, -110, 26, 110), shine=0.1)
    m.plate("#28304f", *box(17, -110, 22, 110), bulge=1.5, shine=0.2)
    for top in (-84, 62):
        m.plate("#232a48", 0, top, 30, top, 36, top + 6, 36, top + 16, 30, top + 22, 0, top + 22, shine=0.2)
        m.lamp("#a05820", *box(30, top + 8, 31.5, top + 14))
    m.plate("#1c2340", *box(0, -5, 68, 5), shine=0.2)
    for left in (49, 60):
        m.plate("#16305c", *box(left, -34, left + 8, 34), bulge=0.5, shine=0.25)
    m.plate("#2a3356", *oval(0, 0, 48, 54, 6), bulge=3, shine=0.2)
    m.plate("#171d38", *oval(0, 0, 35, 40, 6), bulge=1, shine=0.1)
    for across, down in ((0, -21), (0, 0), (0, 21), (18, -10.5), (18, 10.5)):
        m.plate("#27335e", *oval(across, down, 10, 11, 6), bulge=1, shine=0.2)
    for down in (-18, -6, 6, 18):
        m.lamp("#16688a", *box(35.5, down - 3, 36.5, down + 3))
    m.save("wall", 2)


def saw(frequency: float, seconds: float) -> synth.Signal:
    harmonics = [1 / n / (1 + (frequency * n / 3800) ** 2) for n in range(1, 14)]
    voices = (synth.tone([frequency * detune], seconds + 0.05, harmonics) for detune in (0.997, 1.003))
    return synth.level(synth.shape(synth.add(*voices), 0.9, 0.008, 0.08))


def compose(name: str, tempo: float, chords: Sequence[str], tune: str) -> None:
    """A bar for each chord, whose first note is the bass's."""
    song = synth.Song(tempo, 4 * len(chords))
    for bar, chord in enumerate(chords):
        root, low, middle, high = chord.split()
        song.melody(4 * bar, f"{low}+{middle}+{high}", synth.pad, step=4, volume=0.07, room=0.6)
        song.melody(4 * bar, f"{root} . {root} {root} " * 4, synth.bass, step=0.25, volume=0.33, room=0)
        song.melody(4 * bar, f"{low} {middle} {high} {middle} " * 4, synth.pluck, step=0.25, volume=0.11, pan=0.5)
        for beat in range(4 * bar, 4 * bar + 4):
            song.add(beat, synth.kick(), 0.45, room=0)
            song.add(beat + 0.5, synth.hat(0.11), 0.08, -0.4)
            song.add(beat, synth.snare(), 0.24 * (beat % 2))
        for roll in (3.25, 3.5, 3.75) if bar % 4 == 3 else ():
            song.add(4 * bar + roll, synth.snare(), 0.15)
    song.melody(0, tune, saw, step=0.5, volume=0.22, room=0.5)
    song.melody(0.75, tune, saw, step=0.5, volume=0.06, pan=-0.7, room=0.8)
    synth.save(ASSETS / f"{name}.ogg", song.mix(loop=True), rate=32000, quality=0)


def sounds() -> None:
    siren = synth.shape(synth.tone([330, 520, 520, 330] * 3, 2.4, (1, 0.5, 0.4, 0.2)), attack=0.1, release=0.5)
    effects = {"shot.wav": synth.laser(), "tick.wav": synth.blip("E4"), "gem.wav": synth.blip("A6"),
               "burst.ogg": synth.explosion(0.6), "hurt.wav": synth.hit(), "siren.ogg": synth.level(siren, 0.3),
               "power.ogg": synth.arpeggio("D5 A5 D6 F6 A6", 0.05), "lose.ogg": synth.lose(),
               "win.ogg": synth.arpeggio("D4 A4 D5 F#5 A5 D6", 0.12, saw, 0.7)}
    for name, signal in effects.items():
        synth.save(ASSETS / name, signal, rate=24000)
    dm, bb, f, c = "D2 D4 F4 A4", "Bb1 D4 F4 Bb4", "F2 C4 F4 A4", "C2 C4 E4 G4"
    gm, a, eb = "G1 D4 G4 Bb4", "A1 C#4 E4 A4", "Eb2 Eb4 G4 Bb4"
    compose("theme", 140, [dm, bb, f, c, dm, bb, gm, a, bb, c, gm, a],
            "D5 - - A4 D5 E5 F5 - | F5 - - D5 F5 G5 F5 D5 | C5 - - A4 C5 - F5 - | E5 - - - G5 - E5 C5 | "
            "D5 - - A4 D5 F5 A5 - | Bb5 - - A5 F5 - D5 - | G5 - - F5 D5 - Bb4 D5 | E5 - - - C#5 - A4 - | "
            "F5 - Bb5 - D6 - C6 Bb5 | C6 - - G5 E5 - G5 - | Bb5 - - A5 G5 - D5 G5 | A5 - - - - - . .")
    compose("boss", 164, [dm, eb, dm, a], "D5 . D5 F5 . D5 G#5 A5 | G5 - Eb5 - Bb4 - Eb5 - | "
                                          "D5 . D5 F5 . A5 D6 - | C#6 - Bb5 A5 G5 E5 C#5 A4")


if __name__ == "__main__":
    ship()
    enemies()
    logo()
    pickups()
    lights()
    scenery()
    sounds()
