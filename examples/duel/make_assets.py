"""Makes the duel's sounds. Everything that it shows is drawn from shapes."""
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import synth

ASSETS = Path(__file__).resolve().parent / "assets"
SOUNDS = {"shot": synth.laser(), "dash": synth.whoosh(0.25), "hit": synth.hit(), "burst": synth.explosion(),
          "parry": synth.blip("E6"), "win": synth.win()}

if __name__ == "__main__":
    for name, signal in SOUNDS.items():
        synth.save(ASSETS / f"{name}.ogg", signal)
