"""How long `minnow run` takes to start a game of 500 and of 5,000 pictures: cold, unchanged, and after one edit."""
import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw

from report import MINNOW, RASTERISER_OFF, Row, medians, report

GAME = '#include "assets.h"\nstatic void draw(const int *g) { mn_draw(IMAGE_0_0, mn_v2(9, 9)); }\nMN_GAME(int, .draw = draw)\n'
rng = random.Random(1)


def draw_picture(path: Path) -> None:
    picture = Image.new("RGBA", (rng.randint(16, 96), rng.randint(16, 96)))
    ImageDraw.Draw(picture).ellipse((2, 2, picture.width - 3, picture.height - 3), f"#{rng.getrandbits(24):06x}")
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path)


def measure(scratch: Path, count: int) -> list[Row]:
    folder, cache = scratch / "game", scratch / "cache"
    for i in range(count):
        draw_picture(folder / f"assets/{i // 100}/{i}.png")
    (folder / "game.c").write_text(GAME)

    def start() -> float:
        began = time.perf_counter()
        subprocess.run([MINNOW, "run", folder, "--headless", "--frames", "1"], check=True,
                       env={**RASTERISER_OFF, "XDG_CACHE_HOME": str(cache)})
        return (time.perf_counter() - began) * 1000

    def cold() -> float:
        shutil.rmtree(cache, ignore_errors=True)
        return start()

    def edit() -> float:
        draw_picture(folder / "assets/0/0.png")
        return start()

    times = medians({"cold": cold, "same": start, "edit": edit})
    return [Row(f"{case}-{count}", "ms", figure, {}) for case, figure in times.items()]


def main() -> None:
    rows = []
    for count in (500, 5000):
        with tempfile.TemporaryDirectory() as scratch:
            rows += measure(Path(scratch), count)
    report("bake", rows)


main()
