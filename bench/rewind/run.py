"""The processor time that keeping the history of a 1 MB state adds to a tick, beside 2% of a 60 Hz frame.

Fifteen minutes are played. In "full" the state is random floats, half of which change in every tick; in "sparse"
a sixteenth of it is in use. A seek goes to a random tick, and memory is the peak of the whole process.
"""
import subprocess

from report import BUILD, Row, report

ALLOWED = {"2% of a frame": 0.02 * 1e6 / 60}


def measure(name: str, alive: int) -> list[Row]:
    printed = subprocess.check_output([BUILD / "bench/rewind/bench_rewind", str(alive)], text=True)
    mean, rare, seek, memory, minutes = map(float, printed.split())
    return [Row(name, "us a tick", mean, ALLOWED, target=1),
            Row(f"{name}-rare", "us a tick", rare, ALLOWED, target=1, note="the 99.9th percentile"),
            Row(f"{name}-seek", "ms", seek, {}),
            Row(f"{name}-memory", "MB", memory, {}, note=f"for {minutes:.1f} minutes")]


report("rewind", measure("full", 32768) + measure("sparse", 2048))
