"""Converts a file of 8 MB to C and compiles it, with `minnow embed` and with `xxd -i`."""
import random
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from report import MINNOW, Row, medians, report

CONVERTERS = {"minnow": [str(MINNOW), "embed", "data", "--name", "data"], "xxd -i": ["xxd", "-i", "data"]}


def seconds(folder: Path, converter: list[str], compiler: str) -> float:
    start = time.perf_counter()
    with (folder / "data.c").open("wb") as source:
        subprocess.run(converter, cwd=folder, stdout=source, check=True)
    subprocess.run([compiler, "-c", "data.c"], cwd=folder, check=True)
    return time.perf_counter() - start


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").write_bytes(random.Random(1).randbytes(8 << 20))
        for case, compiler in (("compile", "clang"), ("compile-gcc", "gcc")):
            times = medians({who: partial(seconds, folder, how, compiler) for who, how in CONVERTERS.items()}, 3)
            rows.append(Row(case, "s", times.pop("minnow"), times, target=2))
    report("embed", rows)


main()
