"""CPU time to advance each of 100,000 eased tracks, each with its own clock and length, by a tick."""
import math
import os
import subprocess
from functools import partial
from pathlib import Path

from report import BUILD, Row, medians, report

PACKAGES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "minnow/keyframes-bench"


def measure(case: str, target: float | None, note: str) -> Row:
    sums: list[float] = []

    def time(*command: str | Path) -> float:
        nanoseconds, total = map(float, subprocess.check_output([*command, case]).split())
        sums.append(total)
        if not math.isclose(total, sums[0], rel_tol=1e-5):
            raise SystemExit(f"{command} reaches other values: their sum is {total}, not {sums[0]}")
        return nanoseconds

    peer = partial(time, "node", Path(__file__).with_name("peer.mjs"), PACKAGES)
    times = medians({"minnow": partial(time, BUILD / "bench/keyframes/bench_keyframes"),
                     "tween.js": partial(peer, "tween.js"), "GSAP": partial(peer, "GSAP")}, rounds=3)
    return Row(case, "ns a track", times.pop("minnow"), times, target, note)


if __name__ == "__main__":
    if not (PACKAGES / "node_modules/gsap").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", PACKAGES, "@tweenjs/tween.js@25.0.0", "gsap@3.13.0"],
                       check=True)
    report("keyframes", [measure("tracks", 5, "a timeline each"), measure("tweens", None, "in sets of 100"),
                         measure("mixed", None, "four eases in random order")])
