"""CPU time for a 1920 x 1080 frame of a scrolling, three-layer isometric map, with the rasteriser off.

Cells are 64 x 32. The ground fills its layer, decals half of theirs and tall tiles a quarter; in "dense" all
are full. SDL3 gets one texture and visits only the cells in view, with a call for each tile or one call for all
its own vertices. "sorted" sorts the tall layer by y, as a game with a walker would. "large" sets a 2048 x 2048 map
against Minnow's own time for 64 x 64. Both sides must first draw the same picture.
"""
import base64
import json
import os
import subprocess
import zlib
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from report import BUILD, RASTERISER_OFF, Row, medians, report

NAMES = {"minnow": "Minnow", "sdl": "SDL3", "sdl-batched": "SDL3 geometry"}
OFFSCREEN = {"SDL_VIDEO_DRIVER": "offscreen"}
uploaded: dict[tuple[Path, str], int] = {}


def write_world(side: int, shares: tuple[float, float, float]) -> Path:
    folder = BUILD / f"bench/tiles/{side}-{shares[2]}"
    (folder / "assets").mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(side)
    sheet = Image.new("RGBA", (1024, 192))
    pen = ImageDraw.Draw(sheet)
    for x in range(0, 1024, 64):
        ground, decal, tall = (f"#{color:06x}" for color in random.integers(0, 1 << 24, 3))
        for row in range(16):
            pen.rectangle((x + 31 - 2 * row, 32 + row, x + 32 + 2 * row, 63 - row), ground)
        pen.ellipse((x + 12, 102, x + 52, 122), decal)
        pen.polygon([(x + 32, 130), (x + 54, 180), (x + 10, 180)], tall)
    sheet.save(folder / "assets/sheet.png")
    cells = np.array([(random.integers(1, 17, side * side) + 16 * layer) * (random.random(side * side) < share)
                      for layer, share in enumerate(shares)], np.uint8)
    cells.tofile(folder / "cells")
    layers = [{"type": "tilelayer", "name": name, "width": side, "height": side, "encoding": "base64",
               "compression": "zlib", "data": base64.b64encode(zlib.compress(gids.astype("<u4").tobytes(), 1)).decode()}
              for name, gids in zip(("ground", "decals", "tall"), cells)]
    (folder / "assets/world.tmj").write_text(json.dumps({
        "orientation": "isometric", "width": side, "height": side, "tilewidth": 64, "tileheight": 32, "layers": layers,
        "tilesets": [{"firstgid": 1, "name": "sheet", "image": "sheet.png", "tilewidth": 64, "tileheight": 64}]}))
    return folder


def command(folder: Path, who: str) -> list[str | Path]:
    return [BUILD / "bench_tiles", folder.name.split("-")[0], folder, who]


def microseconds(folder: Path, who: str) -> float:
    output = subprocess.run(command(folder, who), env=RASTERISER_OFF | OFFSCREEN, check=True,
                            stdout=subprocess.PIPE).stdout.split()
    uploaded[folder, who] = int(output[1])
    return float(output[0])


def picture(folder: Path, who: str) -> bytes:
    subprocess.run([*command(folder, who), folder / f"{who}.png"], env=os.environ | OFFSCREEN, check=True)
    return bytes(Image.open(folder / f"{who}.png").convert("RGB").tobytes())


def beside_sdl(case: str, folder: Path, ours: str = "minnow", target: float | None = None) -> Row:
    contenders = [ours, "sdl", "sdl-batched"]
    if len({picture(folder, who) for who in contenders}) != 1:
        raise SystemExit(f"{case}: the pictures in {folder} differ")
    times = medians({who: partial(microseconds, folder, who) for who in contenders}, 9)
    return Row(case, "us/frame", times.pop(ours), {NAMES[who]: time for who, time in times.items()}, target,
               f"uploads {uploaded[folder, ours] / 1000:.0f} KB")


def main() -> None:
    usual = (1, 0.5, 0.25)
    middling = write_world(512, usual)
    sizes = medians({str(side): partial(microseconds, write_world(side, usual), "minnow") for side in (64, 2048)}, 15)
    report("tiles", [beside_sdl("scroll", middling, target=10), beside_sdl("sorted", middling, "sorted"),
                     beside_sdl("dense", write_world(512, (1, 1, 1))),
                     Row("large", "us/frame", sizes["2048"], {"Minnow at 64 x 64": sizes["64"]})])


if __name__ == "__main__":
    main()
