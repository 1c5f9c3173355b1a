"""The SDL port against a real PulseAudio server of the test's own, with a null sink."""
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import MINNOW, minnow, write_files

# The music is silent but for one sample each second, which is as loud as the seconds are many.
GAME = """#define _POSIX_C_SOURCE 200809L
#include <minnow.h>
#include <time.h>
typedef struct { int32_t unused; } game;
static float samples[48000 * 60];
static void load(void) {
    for (int32_t second = 1; second < 60; second++) samples[second * 48000] = (float)second / 64;
    mn_play_music(mn_make_sound("marks", samples, MN_COUNT(samples)));
}
static void draw(const game *g) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    mn_log("clock %.6f %.6f", (double)now.tv_sec + (double)now.tv_nsec * 1e-9, mn_music_time());
}
MN_GAME(game, .size = {16, 16}, .load = load, .draw = draw)
"""


@pytest.fixture
def environment():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        yield {**os.environ, "PULSE_SERVER": f"unix:{folder}/socket", "PULSE_RUNTIME_PATH": folder,
               "PULSE_STATE_PATH": folder, "PULSE_COOKIE": f"{folder}/cookie", "SDL_AUDIO_DRIVER": "pulseaudio"}


@contextmanager
def running(*command, **options):
    with subprocess.Popen([*map(str, command)], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def listening(environment):
    """Starts the server, and gives what its sink plays."""
    socket = Path(environment["PULSE_SERVER"].removeprefix("unix:"))
    with running("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--realtime=no", "--high-priority=no",
                 "-L", "module-null-sink rate=48000 format=float32le norewinds=1",
                 "-L", f"module-native-protocol-unix socket={socket} auth-anonymous=1",
                 env=environment, stderr=subprocess.DEVNULL) as server:
        while not socket.exists():
            assert server.poll() is None
            time.sleep(0.05)
        with running("parec", "-d", "null.monitor", "--format=float32le", "--rate=48000", "--latency-msec=2",
                     env=environment, stdout=subprocess.PIPE) as recorder:
            yield recorder.stdout


def hear_marks(stream, count):
    """{second of the music: when it left the sink, by the promptest of the reads around it}"""
    data, reads = bytearray(), []
    marks, deadline = [], time.monotonic() + 40
    while len(marks) <= count:
        assert time.monotonic() < deadline, "the music was not heard"
        done = len(data) // 8
        data += os.read(stream.fileno(), 1 << 16)
        reads.append((len(data) // 8, time.monotonic() - len(data) // 8 / 48000))
        left = np.frombuffer(data[done * 8:len(data) // 8 * 8], "<f4")[::2]
        marks += [(round(left[i] * 64), done + i) for i in np.flatnonzero(left)]
    return {second: frame / 48000 + min(start for end, start in reads if abs(end - frame) < 12000)
            for second, frame in marks[:count]}


@contextmanager
def playing(folder, environment):
    write_files(folder, {"game/game.c": GAME})
    minnow("run", folder / "game", "--headless", "--frames", 1)
    with open(folder / "log", "w") as log, running(MINNOW, "run", folder / "game", env=environment, stderr=log):
        yield


def clock_errors(folder, marks):
    lines = [line.split() for line in (folder / "log").read_text().splitlines()[:-1]]
    system, music = np.array([line[1:] for line in lines if line[:1] == ["clock"]], float).T
    assert (np.diff(music) >= 0).all()
    return np.array([np.interp(when, system, music) - second for second, when in marks.items()])


def test_the_music_clock_agrees_with_what_leaves_the_sink(tmp_path, environment):
    with listening(environment) as sink, playing(tmp_path, environment):
        marks = hear_marks(sink, 12)
    errors = clock_errors(tmp_path, marks)[2:]
    print("clock less truth, ms:", np.round(errors * 1000, 1))
    assert abs(np.median(errors)) < 0.008


def test_sound_starts_when_a_server_appears_and_again_when_it_comes_back(tmp_path, environment):
    with playing(tmp_path, environment):
        time.sleep(2)
        with listening(environment) as sink:
            first = hear_marks(sink, 2)
        with listening(environment) as sink:
            again = hear_marks(sink, 2)
    assert 1 < min(first) < min(again)
    assert np.abs(clock_errors(tmp_path, first | again)).max() < 0.25
