"""CPU time and peak memory of each command, on a usual game and on one ten times its size.

The usual game has 100 pictures, a three-layer map of 64 x 64 cells, 2 source files of 250 lines and a minute of
play. Each row gives the large game's figure, beside ten times the usual one's: a ratio under 1 means that the cost
grew faster than the input. CPU time is that of every process and thread; memory is that of the largest process.

"cold" and "start" run to the first frame in an unseen window, with an empty cache and with nothing changed. "ship"
is `ship web --quick` with the runtime already compiled. "browser" is Chromium, from the visit to the first frame.
"""
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from report import MINNOW, ROOT, Row, report

sys.path.insert(0, str(ROOT / "tests"))
from support import minnow, write_files
from support.browser import Chromium, Site

GAME = """#include "assets.h"
typedef struct { mn_vec2 hero, crowd[100]; } game;
static void update(game *g, const mn_input *in) {
    g->hero = mn_add(g->hero, in->move);
    for (int32_t i = 0; i < 100; i++) g->crowd[i] = mn_lerp_vec2(g->crowd[i], g->hero, 0.001f * (float)i);
}
static void draw(const game *g) {
    mn_draw_map(MAP_TOWN);
    for (int32_t i = 0; i < 100; i++) mn_draw(IMAGE_ART_0, g->crowd[i]);
}
MN_GAME(game, .update = update, .draw = draw)
"""
FUNCTION = """mn_vec2 steer_NAME(mn_vec2 place, mn_vec2 goal, mn_rng *rng) {
    mn_vec2 way = mn_sub(goal, place);
    for (int32_t i = 0; i < 3; i++) {
        if (mn_length(way) > 10) {
            way = mn_scale(mn_rotate(way, 0.1f), 0.5f);
        }
    }
    return mn_add(way, mn_random_direction(rng));
}

"""


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def write_game(folder: Path, scale: int) -> Path:
    random = np.random.default_rng(scale)
    files: dict[str, str | Image.Image] = {"game.c": GAME}
    for i in range(100 * scale):
        width, height = map(int, random.integers(16, 97, 2))
        picture = files[f"assets/art/{i}.png"] = Image.new("RGBA", (width, height))
        ImageDraw.Draw(picture).ellipse((2, 2, width - 3, height - 3), f"#{random.integers(1 << 24):06x}")
    for i in range(2 * scale):
        files[f"part{i}.c"] = "#include <minnow.h>\n" + "".join(FUNCTION.replace("NAME", f"{i}_{k}") for k in range(25))
    side = round(64 * scale**0.5)
    files["assets/tiles.png"] = Image.fromarray(random.integers(0, 256, (32, 32, 3), np.uint8).repeat(4, 0).repeat(4, 1))
    files["assets/town.tmj"] = json.dumps({
        "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16}],
        "layers": [{"type": "tilelayer", "data": (random.integers(1, 65, side**2) * (random.random(side**2) < share)).tolist()}
                   for share in (1, 0.3, 0.1)]})
    ticks = 3600 * scale
    files["play.txt"] = "".join(f"{tick} stick {random.uniform(-1, 1):.2f} 0.5\n" for tick in range(0, ticks, 6))
    write_files(folder, files)
    return folder


def command_cost(*arguments: str | Path) -> Cost:
    # A child of this process would start with its peak; one of `time` starts small.
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(["time", "-f", "%M", MINNOW, *arguments], capture_output=True, text=True, check=False,
                          env=os.environ | {"SDL_AUDIO_DRIVER": "dummy"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        raise SystemExit(done.stdout + done.stderr)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(seconds * 1000, int(done.stderr.split()[-1]) / 1000)


def browser_cost(browser: Any, folder: Path) -> Cost:
    def processes() -> dict[int, dict[str, Any]]:
        return {each["id"]: each for each in browser.send("SystemInfo.getProcessInfo")["processInfo"]}

    with Site(folder) as site, browser.page() as page:
        page.hold_frames()
        before = processes()
        page.visit(site.url)
        page.wait_for("document.querySelector('main')?.hidden")
        page.step(2, drawn=True)
        page.evaluate("document.querySelector('canvas').getContext('webgl2').getError()")  # Waits for the picture.
        after = processes()
        seconds = sum(each["cpuTime"] - before.get(number, {}).get("cpuTime", 0) for number, each in after.items())
        peaks = [int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{number}/status").read_text())[0])
                 for number, each in after.items() if each["type"] == "renderer"]
        return Cost(seconds * 1000, max(peaks) / 1000)


def measure(game: Path) -> dict[str, Cost]:
    out = game.with_suffix(".out")
    out.mkdir()
    costs = {case: command_cost("run", game, "--frames", "1") for case in ("cold", "start")}
    minnow("run", game, "--headless", "--input", game / "play.txt", "--record", out / "replay")
    return costs | {
        "replay": command_cost("run", game, "--headless", "--replay", out / "replay"),
        "render": command_cost("render", game / "assets/town.tmj", "-o", out / "town.png"),
        "pack": command_cost("pack", game / "assets/art", "-o", out / "atlas"),
        "check": command_cost("check", game),
        "snapshot": command_cost("snapshot", game, "--to", out / "snapshots", "--keep", "1"),
        "ship": command_cost("ship", "web", game, "--quick", "-o", out / "web"),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        minnow("ship", "web", ROOT / "templates/starter", "--quick", "-o", folder / "starter")
        usual, large = (measure(write_game(folder / str(scale), scale)) for scale in (1, 10))
        with Chromium() as browser:
            _, usual["browser"], large["browser"] = (browser_cost(browser, folder / f"{scale}.out/web") for scale in (1, 1, 10))
    report("scale", [Row(case + suffix, unit, large[case][field], {"ten usual": 10 * usual[case][field]})
                     for field, (suffix, unit) in enumerate([("", "ms"), ("-peak", "MB")]) for case in usual])


main()
