"""CPU time for each character of 2,000 lines that change every frame, all in one font at 16 pixels."""
import os
import subprocess
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from report import BUILD, MINNOW, RASTERISER_OFF, Row, medians, report

HERE = Path(__file__).parent
COMMANDS: dict[str, list[str | Path]] = {
    "minnow": [MINNOW, "run", HERE / "game"],
    "LÖVE": ["love", HERE / "love"],
    "Allegro": [BUILD / "bench/text/bench_text_allegro"],
}


def run(command: list[str | Path], case: str, environment: Mapping[str, str]) -> str:
    settings = {**environment, "TEXT_CASE": case, "TEXT_FONT": str(BUILD / "share/minnow/fonts/default.otf")}
    return subprocess.check_output(["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", *command], env=settings, text=True)


def check_pictures() -> None:
    """The peers round each advance to a pixel, so this compares the amount of ink and its extent."""
    measures = {}
    for name, command in COMMANDS.items():
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/picture.png"
            options: list[str | Path] = ["--headless", "--frames", "1", "--screenshot", path]
            run(command + options if name == "minnow" else command, "picture", {**os.environ, "TEXT_PICTURE": path})
            ink = np.asarray(Image.open(path).convert("L"))
            measures[name] = np.array([ink.sum(), *(axis.max() for axis in np.nonzero(ink))], dtype=float)
        if not np.allclose(measures[name], measures["minnow"], rtol=0.1):
            raise SystemExit(f"{name} draws another picture: {measures}")


def measure(case: str, target: float | None) -> Row:
    def time(command: list[str | Path]) -> float:
        return float(run(command, case, RASTERISER_OFF).split()[-1])

    times = medians({name: partial(time, command) for name, command in COMMANDS.items()})
    return Row(case, "ns a glyph", times.pop("minnow"), times, target, "uploads 32 bytes a visible glyph")


if __name__ == "__main__":
    check_pictures()
    report("text", [measure("glyphs", 3), measure("formatted", None)])
