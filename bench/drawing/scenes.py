"""Writes the scenes of the sprites and lines benchmarks, and runs the contenders on them."""
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from atlas.run import CACHE, fetch_set
from report import BUILD, RASTERISER_OFF, Row, medians, report

COMMANDS: dict[str, list[str | Path]] = {
    "minnow": [BUILD / "bench_drawing_minnow"],
    "SDL3": [BUILD / "bench/drawing/bench_drawing_sdl"],
    "Allegro": [BUILD / "bench/drawing/bench_drawing_allegro"],
    "LÖVE": ["love", Path(__file__).parent / "love"],
}
ITEM = np.dtype([("position", "2f4"), ("velocity", "2f4"), ("extent", "2f4"), ("color", "4u1"), ("image", "u2"),
                 ("additive", "u2")])
# With no threads of its own, llvmpipe has drawn each frame by the time that it is presented.
RASTERISER_ON = {**os.environ, "LP_NUM_THREADS": "0"}


@dataclass(frozen=True)
class Case:
    name: str
    style: str  # What the programs call this way of drawing.
    target: float | None
    peers: Sequence[str] = ("SDL3", "Allegro", "LÖVE")
    peer_style: str | None = None
    count: int = 100_000
    rasterised: bool = False
    shrink: int = 1  # Divides the size of the art.


def write_art(folder: Path, shrink: int) -> None:
    """64 of Frozen Bubble's penguins, one by one and as an atlas with a pixel round each."""
    CACHE.mkdir(parents=True, exist_ok=True)
    paths = sorted(fetch_set("frozen-bubble").glob("*_p1_*.png"))
    paths = [path for path in paths if Image.open(path).size == Image.open(paths[0]).size]
    images = [Image.open(path).convert("RGBA").reduce(shrink) for path in paths[:: len(paths) // 64][:64]]
    width, height = images[0].width + 2, images[0].height + 2
    atlas = Image.new("RGBA", (8 * width, 8 * height))
    (folder / "assets").mkdir()
    for i, image in enumerate(images):
        image.save(folder / f"assets/{i}.png")
        atlas.paste(image, (i % 8 * width + 1, i // 8 * height + 1))
    atlas.save(folder / "atlas.png")


def write_items(folder: Path, count: int, additive_share: float) -> None:
    random = np.random.default_rng(1)
    items = np.zeros(count, ITEM)
    items["position"] = random.uniform((0, 0), (1280, 720), (count, 2))
    items["velocity"], items["extent"] = random.uniform(-40, 40, (2, count, 2))
    items["color"] = random.integers((64, 64, 64, 255), 256, (count, 4))
    items["image"] = random.integers(0, 64, count)
    items["additive"] = random.random(count) < additive_share
    (folder / "items").write_bytes(items.tobytes())


def run(name: str, case: Case, folder: Path, environment: Mapping[str, str], *arguments: str | Path) -> str:
    style = case.style if name == "minnow" else case.peer_style or case.style
    return subprocess.check_output([*COMMANDS[name], folder, style, *arguments], env=environment, text=True)


def check_pictures(case: Case, folder: Path) -> None:
    pictures = {}
    for name in ("minnow", *case.peers):
        run(name, case, folder, RASTERISER_ON, "1", folder / "picture.png")
        pictures[name] = np.asarray(Image.open(folder / "picture.png").convert("RGB").reduce(4)).astype(float)
        drawn = np.abs(pictures["minnow"] - (20, 40, 60)).sum()
        difference = np.abs(pictures[name] - pictures["minnow"]).sum() / drawn
        # Each draws a line's edge in its own way.
        if not difference < (0.3 if case.style == "lines" else 0.03):
            raise SystemExit(f"{name} draws another picture for {case.name}: it is {difference:.0%} different")


def measure(case: Case) -> Row:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        additive_share = 0 if case.rasterised else 0.25
        write_art(folder, case.shrink)
        write_items(folder, 500, additive_share)
        check_pictures(case, folder)
        write_items(folder, case.count, additive_share)

        def time(name: str) -> float:
            environment, frames = (RASTERISER_ON, "3") if case.rasterised else (RASTERISER_OFF, "15")
            return float(run(name, case, folder, environment, frames)) * (case.count / 1e6 if case.rasterised else 1)

        times = medians({name: partial(time, name) for name in ("minnow", *case.peers)}, rounds=3)
    unit, note = ("ms a frame", "") if case.rasterised else ("ns each", "uploads 32 bytes each")
    return Row(case.name, unit, times.pop("minnow"), times, case.target, note)


def main(bench: str, cases: Sequence[Case]) -> None:
    """Measures the cases, or those that the command line names, on a display of their own."""
    if "MINNOW_BENCH_DISPLAY" not in os.environ:
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", sys.executable, "-B", *sys.argv]
        os.execvpe(command[0], command, {**os.environ, "MINNOW_BENCH_DISPLAY": "1", "SDL_VIDEO_DRIVER": "x11"})
    report(bench, [measure(case) for case in cases if case.name in (sys.argv[1:] or [case.name])])
