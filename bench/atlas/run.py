"""`minnow pack` beside free-tex-packer-core on three games' art, and the packer beside stb_rect_pack."""
import os
import shutil
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from PIL import Image

from report import BUILD, MINNOW, Row, medians, report

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "minnow/atlas-bench"
PEER = "free-tex-packer-core"
# Each set's Debian package, its folder, the target for time, and the least percentage wasted by spright,
# rectpack2D, MaxRects with random restarts and stb_rect_pack over 256 widths, which is a stated figure.
SETS = {
    "pingus": ("pingus-data", "pingus/data/images/groundpieces", 2, 0.99),
    "frozen-bubble": ("frozen-bubble-data", "frozen-bubble/gfx/pinguins", 7, 1.24),
    "enigma": ("enigma-data", "enigma/gfx48", 2, 1.37),
}


def fetch_set(name: str) -> Path:
    """A folder of only the set's PNG files."""
    package, inside, _, _ = SETS[name]
    if not (CACHE / name).exists():
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
            subprocess.run(["dpkg", "-x", *Path(scratch).glob("*.deb"), scratch], check=True)
            source, kept = Path(scratch, "usr/share/games", inside), Path(scratch, "kept")
            for path in source.rglob("*.png"):
                (kept / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, kept / path.relative_to(source))
            kept.rename(CACHE / name)
    return CACHE / name


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def page_area(folder: Path, name: str) -> int:
    return sum(page.width * page.height for page in map(Image.open, folder.glob(f"{name}*.png")))


def needed_area(folder: Path) -> int:
    """Of the distinct images, trimmed and bordered."""
    distinct = set()
    for path in folder.rglob("*.png"):
        image = Image.open(path).convert("RGBA")
        alpha = image.getchannel("A")
        if box := alpha.getbbox():
            shown = Image.composite(image, Image.new("RGBA", image.size), alpha.point([0] + [255] * 255)).crop(box)
            distinct.add((shown.width, shown.height, shown.tobytes()))
    return sum((width + 2) * (height + 2) for width, height, _ in distinct)


def measure_set(name: str, out: Path) -> list[Row]:
    folder = fetch_set(name)
    times = medians({
        "minnow": partial(seconds, MINNOW, "pack", folder, "-o", out / "default"),
        "best": partial(seconds, MINNOW, "pack", folder, "-o", out / "best", "--best"),
        PEER: partial(seconds, "node", Path(__file__).with_name("peer.mjs"), CACHE, folder, out / "peer"),
    }, rounds=3)
    needed = needed_area(folder)
    ours, best = (100 - 100 * needed / page_area(out, kind) for kind in ("default", "best"))
    others = {"best other (stated)": SETS[name][3]}
    short = name.split("-")[0]
    return [Row(name, "s", times["minnow"], {PEER: times[PEER]}, SETS[name][2]),
            Row(f"{short}-waste", "% waste", ours, others, 1),
            Row(f"{short}-best", "% waste", best, others, 2, note=f"--best, in {times['best']:.1f} s")]


def measure_rectangles(count: int) -> list[Row]:
    def figure(packer: str, index: int) -> float:
        command = [str(BUILD / "bench/atlas/bench_rectangles"), packer, str(count)]
        return float(subprocess.check_output(command).split()[index])

    times = medians({packer: partial(figure, packer, 0) for packer in ("minnow", "stb")}, rounds=3)
    return [Row(f"{count}", "CPU s", times["minnow"], {"stb_rect_pack": times["stb"]}),
            Row(f"{count}-waste", "% waste", figure("minnow", 1), {"stb_rect_pack": figure("stb", 1)})]


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    if not (CACHE / "node_modules" / PEER).exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", CACHE, f"{PEER}@0.3.9"], check=True)
    rows = []
    for name in SETS:
        with tempfile.TemporaryDirectory() as out:
            rows += measure_set(name, Path(out))
    report("atlas", [*rows, *measure_rectangles(50_000), *measure_rectangles(500_000)])


if __name__ == "__main__":
    main()
