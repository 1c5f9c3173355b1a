"""A step of circles in a cave under turning gravity, against Chipmunk and Box2D.

Every engine gets the same cave, circles, friction and bounce, settles for a second, and is timed by its
thread's CPU clock for the next four. The peers get merged walls; Chipmunk runs with each of its two broad
phases, and Box2D without continuous collision, which is faster. In `grid` the circles pass through each
other. The other rows have no peers: they show that the time for each body holds with ten times the bodies,
and with 64 times the map.
"""
import os
import subprocess
from functools import partial

from report import BUILD, Row, medians, report

ENGINES: dict[str, tuple[str, dict[str, str]]] = {
    "minnow": ("minnow", {}), "Chipmunk": ("chipmunk", {}),
    "Chipmunk hashed": ("chipmunk", {"SPATIAL_HASH": "1"}), "Box2D": ("box2d", {})}


def measure(case: str, mode: str, bodies: int, side: int, target: float | None = None) -> Row:
    buried: dict[str, int] = {}
    moved: dict[str, float] = {}

    def run(name: str) -> float:
        program, settings = ENGINES[name]
        words = subprocess.run([BUILD / f"bench/physics/physics_{program}", mode, str(bodies), str(side)],
                               env={**os.environ, **settings}, check=True, capture_output=True).stdout.split()
        buried[name], moved[name] = int(words[1]), float(words[2])
        return float(words[0])

    times = medians({name: partial(run, name) for name in (ENGINES if target else ["minnow"])}, 3 if target else 1)
    if buried["minnow"] or any(abs(distance / moved["minnow"] - 1) > 0.35 for distance in moved.values()):
        raise SystemExit(f"{case}: the engines disagree; inside rock {buried}, mean distance moved {moved}")
    note = f"{bodies} in {side} x {side}"
    if target:
        note += "; left in rock: " + ", ".join(f"{name} {count}" for name, count in buried.items())
    return Row(case, "ns/body-step", times.pop("minnow"), times, target, note)


def main() -> None:
    rows = []
    for mode, target in (("grid", 10), ("bodies", 5)):
        rows += [measure(mode, mode, 10_000, 256, target), measure(f"{mode}-few", mode, 1_000, 81),
                 measure(f"{mode}-many", mode, 100_000, 810), measure(f"{mode}-vast", mode, 10_000, 2048)]
    report("physics", rows)


if __name__ == "__main__":
    main()
