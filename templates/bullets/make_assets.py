"""Makes the bullet-hell's picture and sounds."""
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))
import synth

ASSETS = Path(__file__).parent / "assets"

if __name__ == "__main__":
    distance = np.hypot(*(np.mgrid[:32, :32] - 15.5)) / 15.5
    glow = Image.new("RGBA", (32, 32), "white")
    glow.putalpha(Image.fromarray((255 * np.clip(1 - distance**2, 0, 1) ** 2).astype(np.uint8)))
    glow.save(ASSETS / "glow.png", optimize=True)
    synth.save(ASSETS / "volley.wav", synth.thud())
    synth.save(ASSETS / "pearl.wav", synth.coin(), rate=16000)
    synth.save(ASSETS / "hit.wav", synth.hit())
