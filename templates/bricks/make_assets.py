"""Makes the brick breaker's sounds."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))
import synth

ASSETS = Path(__file__).parent / "assets"

if __name__ == "__main__":
    synth.save(ASSETS / "bounce.wav", synth.blip("A3"))
    synth.save(ASSETS / "break.wav", synth.blip("E5"))
    synth.save(ASSETS / "miss.wav", synth.hit())
