"""Paints the example's tiles, plain and for colour-blind mode, and makes its sounds."""
import re
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import synth

HERE = Path(__file__).parent
ASSETS = HERE / "assets"
SIDE = 168  # Three pixels a unit.
Field = NDArray[np.float64]
Y, X = (np.indices((SIDE, SIDE)) + 0.5) / SIDE * 2 - 1


def box(x: Field, y: Field, across: float, down: float, radius: float) -> Field:
    """The distance to a rounded rectangle, which is negative inside it."""
    x, y = abs(x) - across + radius, abs(y) - down + radius
    return np.asarray(np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius)


def cover(distance: Field, softness: float = 2 / SIDE) -> Field:
    return np.clip(0.5 - distance / softness, 0, 1)[..., None]


def plus(x: Field, y: Field) -> Field:
    return np.minimum(box(x, y, 0.6, 0.13, 0.08), box(x, y, 0.13, 0.6, 0.08))


def stripes(x: Field, y: Field) -> Field:
    return np.asarray(np.minimum.reduce([box(x, y - offset, 0.62, 0.12, 0.08) for offset in (-0.46, 0, 0.46)]))


SYMBOLS = {
    "STRIPES": stripes(X, Y), "BARS": stripes(Y, X), "PLUS": plus(X, Y),
    "CROSS": plus((X + Y) * 0.6, (X - Y) * 0.6),
    "DISC": np.hypot(X, Y) - 0.6, "RING": abs(np.hypot(X, Y) - 0.53) - 0.11,
    "DOTS": np.hypot(abs(X) - 0.35, abs(Y) - 0.35) - 0.21,
}


def tile(rgb: Field, symbol: Field | None) -> Image.Image:
    """A pat of wet paint: darker at its lower rim, with soft translucent white where the light falls."""
    edge = box(X, Y, 0.98, 0.98, 0.42)
    paint = rgb * (1 - 0.3 * (1 - cover(box(X, Y + 0.07, 0.95, 0.93, 0.42), 0.1))) * (1 - 0.06 * Y[..., None])
    shine = 0.26 * cover(box(X, Y + 0.42, 0.8, 0.44, 0.3), 0.1) * np.clip(-Y, 0, 1)[..., None]
    shine += 0.6 * cover(box(X + 0.56, Y + 0.74 + 0.35 * (X + 0.56), 0.15, 0.055, 0.055), 0.06)
    paint += (255 - paint) * shine
    if symbol is not None:
        luminance = np.dot((rgb / 255) ** 2.2, [0.2126, 0.7152, 0.0722])
        paint += ((12 if luminance > 0.179 else 255) - paint) * cover(symbol)
    return Image.fromarray(np.dstack([np.clip(paint, 0, 255), 255 * cover(edge)]).round().astype(np.uint8))


def tiles() -> None:
    for name, rgb, symbol in re.findall(r'\{"(\w+)", 0x(\w{6}), MN_SYMBOL_(\w+)\}', (HERE / "game.c").read_text()):
        colour = np.array(list(bytes.fromhex(rgb)), float)
        tile(colour, None).save(ASSETS / f"{name}.png", optimize=True)
        tile(colour, SYMBOLS[symbol]).save(ASSETS / f"{name}.colorblind.png", optimize=True)


def sounds() -> None:
    effects = {"drip": 0.7 * synth.shape(synth.tone([260, 420, 900], 0.14), 0.05),
               "clear": synth.arpeggio("C5 E5 G5 C6", 0.05, hold=0.05), "win": synth.win(), "lose": synth.lose(),
               "nope": 0.5 * synth.shape(synth.tone([190, 150], 0.12, (1, 0.3)), 0.06)}
    for name, signal in effects.items():
        synth.save(ASSETS / f"{name}.wav", signal)
    song = synth.Song(tempo=84, beats=16)
    song.melody(0, "F3+A3+C4+E4 E3+G3+B3+D4 D3+F3+A3+C4 C3+G3+B3+E4", synth.pad, step=4, volume=0.1, room=0.6)
    song.melody(0, "A4 . C5 E5 . . C5 . | G4 . B4 D5 . . . . | F4 . A4 C5 . E5 D5 . | B4 . G4 . E4 . . .",
                synth.marimba, step=0.5, volume=0.3, room=0.6)
    synth.save(ASSETS / "theme.ogg", song.mix(loop=True), quality=0)


if __name__ == "__main__":
    ASSETS.mkdir(exist_ok=True)
    tiles()
    sounds()
