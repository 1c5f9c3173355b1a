"""What the editor's tests share."""
import difflib
import shutil

from support import ROOT

# Places in the shooter's editor at 360 by 640, to add a wave at time 0, straight above the ship, that drops a shield.
STROKE = [(180, 80), (184, 130), (176, 190), (181, 250), (180, 330)]
TOOL_ADD, TIME_ZERO, DROPS, SHIELD, PHONE_SAVE, PLAY, START = (
    (270, 614), (40, 562), (180, 390), (180, 495), (265, 26), (26, 26), (180, 550))


def copy_of(game, tmp_path):
    return shutil.copytree(ROOT / game, tmp_path / "game")


def changed_lines(before, after):
    return [line[0] + line[2:].strip() for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]
