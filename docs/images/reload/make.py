"""Makes docs/images/reload.gif: loops a jump, edits the game's source, and presses Minnow's GIF key.

It needs build/minnow, xdotool and a display: xvfb-run python3 docs/images/reload/make.py
"""
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SCRIPT = "30 key d down\n70 key space down\n75 key space up\n160 key d up\n9999 end\n"
EDITS = [("JUMP 250", "JUMP 350"), ("GRAVITY 700", "GRAVITY 480"), ("COAT 0xFF7A59", "COAT 0x7A5CFF")]


def press(key: str) -> None:
    subprocess.run(["xdotool", "search", "--name", "Jump", "windowfocus", "--sync", "key", key], check=True)


def record(folder: Path) -> None:
    source = Path(shutil.copy(HERE / "game.c", folder))
    (folder / "play.txt").write_text(SCRIPT)
    with subprocess.Popen([HERE.parents[2] / "build/minnow", "run", folder, "--size", "600x326", "--input",
                           folder / "play.txt"], stderr=subprocess.PIPE, text=True) as game:
        def wait_for(start: str) -> None:
            if not any(line.startswith(start) for line in game.stderr or ()):
                raise SystemExit("the game ended")

        try:
            wait_for("tick 20")
            press("F2")
            wait_for("tick 170")
            press("F2")
            time.sleep(2.5)
            for old, new in EDITS:
                time.sleep(2.1)
                source.write_text(source.read_text().replace(old, new))
                wait_for("minnow: reloaded")
            time.sleep(2.45)
            press("F9")
            wait_for("minnow: saved")
        finally:
            game.terminate()
    shutil.copy(next(folder.glob("captures/*.gif")), HERE.parent / "reload.gif")


with tempfile.TemporaryDirectory() as scratch:
    record(Path(scratch))
