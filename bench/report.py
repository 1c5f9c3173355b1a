"""What every benchmark shares: where things are, interleaved runs, and the table of results."""
import json
import os
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
MINNOW = BUILD / "minnow"

# Mesa accepts every GL call and draws nothing, which leaves the cost of submission.
RASTERISER_OFF = {**os.environ, "GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}


@dataclass(frozen=True)
class Row:
    """One case. Lower figures are better, and the target is the best peer's figure divided by ours."""

    case: str
    unit: str
    minnow: float
    peers: Mapping[str, float]
    target: float | None = None
    note: str = ""


def medians(runners: Mapping[str, Callable[[], float]], rounds: int = 5) -> dict[str, float]:
    """Runs each contender in turn, `rounds` times over, so that noise falls on all alike."""
    results = [{name: run() for name, run in runners.items()} for _ in range(rounds)]
    return {name: statistics.median(result[name] for result in results) for name in runners}


def report(bench: str, rows: Sequence[Row]) -> None:
    """Prints the table and writes build/bench/BENCH.json."""
    records = []
    print(f"\n{bench:<16}{'Minnow':>10}  {'unit':<14}{'ratio':>7}{'target':>8}         peers")
    for row in rows:
        best = min(row.peers, key=lambda name: row.peers[name], default=None)
        ratio = row.peers[best] / row.minnow if best and row.minnow else None
        verdict = "" if ratio is None or row.target is None else "met" if ratio >= row.target else "MISSED"
        peers = ", ".join(f"{name} {figure:.4g}" for name, figure in row.peers.items())
        print(f"  {row.case:<14}{row.minnow:>10.4g}  {row.unit:<14}{f'{ratio:.2f}x' if ratio else '':>7}"
              f"{f'{row.target:g}x' if row.target else '':>8} {verdict:<8}{peers}  {row.note}".rstrip())
        records.append({"case": row.case, "unit": row.unit, "minnow": row.minnow,
                        "peer": row.peers[best] if best else None, "peer_name": best, "note": row.note})
    (BUILD / "bench").mkdir(parents=True, exist_ok=True)
    (BUILD / "bench" / f"{bench}.json").write_text(json.dumps(records, indent=2) + "\n")
