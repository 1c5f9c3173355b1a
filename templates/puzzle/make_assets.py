"""Makes the puzzle's sounds."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))
import synth

ASSETS = Path(__file__).parent / "assets"

if __name__ == "__main__":
    synth.save(ASSETS / "push.wav", synth.thud())
    synth.save(ASSETS / "home.wav", synth.blip("E5"))
    synth.save(ASSETS / "solved.wav", synth.arpeggio("C5 E5 G5 C6", hold=0.02), rate=12000)
