"""Wall time from starting `minnow run` to its end after one frame, drawn by llvmpipe in an unseen window.

The games are the starter, and one of 500 and of 5,000 pictures. Each starts cold, with nothing changed, and after
an edit to one picture. "-bake" is the unchanged start with no window, which leaves out the graphics driver.
"""
import os
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw

from report import MINNOW, Row, medians, report

GAME = '#include "assets.h"\nstatic void draw(const int *g) { mn_draw(IMAGE_0_0, mn_v2(9, 9)); }\nMN_GAME(int, .draw = draw)\n'
rng = random.Random(1)


def draw_picture(path: Path) -> None:
    picture = Image.new("RGBA", (rng.randint(16, 96), rng.randint(16, 96)))
    ImageDraw.Draw(picture).ellipse((2, 2, picture.width - 3, picture.height - 3), f"#{rng.getrandbits(24):06x}")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)


def measure(name: str, folder: Path, picture: str) -> list[Row]:
    cache = folder.parent / "cache"
    env = {**{key: value for key, value in os.environ.items() if "DISPLAY" not in key},
           "XDG_CACHE_HOME": str(cache), "XDG_DATA_HOME": str(cache), "SDL_AUDIO_DRIVER": "dummy"}

    def start(*options: str) -> float:
        began = time.perf_counter()
        subprocess.run([MINNOW, "run", folder, "--frames", "1", "--size", "640x360", *options], check=True, env=env,
                       capture_output=True)
        return (time.perf_counter() - began) * 1000

    def cold() -> float:
        shutil.rmtree(cache / "minnow", ignore_errors=True)
        return start()

    def edit() -> float:
        draw_picture(folder / picture)
        return start()

    times = medians({"cold": cold, "same": start, "bake": lambda: start("--headless"), "edit": edit})
    return [Row(f"{name}-{case}", "ms", figure, {"the aim": 300} if case == "same" else {}, target=1 if case == "same" else None)
            for case, figure in times.items()]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "starter"
        subprocess.run([MINNOW, "new", folder], check=True, capture_output=True)
        rows = measure("starter", folder, "assets/fish.png")
        for count in (500, 5000):
            folder = Path(scratch) / str(count)
            for i in range(count):
                draw_picture(folder / f"assets/{i // 100}/{i}.png")
            (folder / "game.c").write_text(GAME)
            rows += measure(str(count), folder, "assets/0/0.png")
    report("bake", rows)


main()
