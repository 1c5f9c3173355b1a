"""Every example survives random input under the sanitizers. MINNOW_PLAY_MINUTES sets the game time of each."""
import os
import random

import pytest

from support import minnow
from support.same_bits import GAMES

TICKS = int(os.environ.get("MINNOW_PLAY_MINUTES", 2)) * 3600
KEYS = "w a s d up down left right space z x c v q e r enter escape tab 1 2 3 4".split()
BUTTONS = "up down left right a b x y l r start back".split()


def random_event(rng):
    def point():
        return f"{rng.randint(-20, 660)} {rng.randint(-20, 660)}"

    def lean():
        return f"{rng.uniform(-1, 1):.2f} {rng.uniform(-1, 1):.2f}"

    action = rng.choice(["down", "up", "press"])
    events = {f"key {rng.choice(KEYS)} {action}": 30, f"button {rng.choice(BUTTONS)} {action}": 15, f"tap {point()}": 15,
              f"drag {point()} {point()} {rng.randint(1, 60)}": 10, f"click {point()}": 5, f"stick {lean()}": 10,
              f"finger {rng.randint(1, 3)} {rng.choice(['down', 'move', 'up', 'up'])} {point()}": 5, f"tilt {lean()}": 3,
              f"wheel {rng.randint(-3, 3)}": 3, "focus lost": 0.2, "focus gained": 2,
              f"screen {rng.randint(200, 900)} {rng.randint(200, 900)}": 0.2}
    return rng.choices(list(events), events.values())[0]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game.parent.name}-{game.name}")
def test_random_play_finds_no_fault(game, tmp_path):
    rng = random.Random(game.name)
    players = ["", "player 1 ", "player 2 "] if ".players" in (game / "game.c").read_text() else [""]
    events = ((tick, rng.choice(players), random_event(rng)) for tick in range(0, TICKS, 6))
    lines = [f"{tick} {'' if event.startswith('screen') else player}{event}" for tick, player, event in events]
    (tmp_path / "script").write_text("\n".join([*lines, f"{TICKS} end"]))
    done = minnow("run", game, "--headless", "--sanitize", "--input", tmp_path / "script", "--screenshot", tmp_path / "end.png",
                  "--record", tmp_path / "replay", timeout=500 + TICKS / 100)
    assert "minnow:" not in done.stderr
    assert (tmp_path / "replay").stat().st_size > TICKS, "the game ended early"
