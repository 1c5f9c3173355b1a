"""Mixing pitched voices, against SDL3's audio streams."""
import os
import subprocess
from functools import partial

import numpy as np
from numpy.typing import NDArray

from report import BUILD, Row, medians, report

PROGRAM = BUILD / "bench/mixer/bench_mixer"


def mix(mixer: str, voices: int, channels: int) -> float:
    return float(subprocess.run([PROGRAM, mixer, str(voices), str(channels), PROGRAM.with_name(f"{mixer}.f32")],
                                env={**os.environ, "SDL_INVALID_PARAM_CHECKS": "1"}, check=True,
                                capture_output=True).stdout)


def last_mix(mixer: str) -> NDArray[np.float32]:
    return np.fromfile(PROGRAM.with_name(f"{mixer}.f32"), np.float32)


def noise_and_distortion(mixer: str) -> float:
    """All that is not the tone, in decibels from it."""
    mix(mixer, 1, 1)
    left = last_mix(mixer)[4800::2]
    power = np.abs(np.fft.rfft(left * np.kaiser(len(left), 20))) ** 2
    tone = abs(np.arange(len(power)) - power.argmax()) <= 12
    return float(10 * np.log10(power[~tone].sum() / power[tone].sum()))


def measure(case: str, voices: int, channels: int, target: float | None = None, note: str = "") -> Row:
    times = medians({mixer: partial(mix, mixer, voices, channels) for mixer in ("minnow", "sdl")}, 9)
    # SDL rounds each pitched rate to a whole number, so the two slide apart later on.
    ours, theirs = last_mix("minnow")[:4800], last_mix("sdl")[:4800]
    if np.std(ours - theirs) > 0.02 * np.std(theirs):
        raise SystemExit(f"{case}: the two mixers do not make the same sound")
    return Row(case, "ns/voice-frame", times["minnow"], {"SDL3": times["sdl"]}, target, note)


def main() -> None:
    noise = noise_and_distortion("minnow")
    if noise > -70:
        raise SystemExit(f"noise and distortion are {noise:.0f} dB, and must be under -70")
    note = f"noise and distortion {noise:.0f} dB (SDL3 {noise_and_distortion('sdl'):.0f} dB)"
    report("mixer", [measure("pitched", 128, 1, 2, note), measure("stereo", 128, 2), measure("few", 8, 1)])


if __name__ == "__main__":
    main()
