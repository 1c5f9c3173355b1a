"""Two ways through every widget of tests/games/widgets."""
import pytest

from . import ROOT

GAME = ROOT / "tests/games/widgets"
NAME, HINTS, QUIT, PLAY = (250, 96), (300, 148), (90, 252), (260, 252)
TO_COLOUR_BLIND = [(30, 610), (180, 366), (180, 234), (300, 286)]

# What the player does, and the lines that the game then logs.
BY_TOUCH = [
    (("tap", *NAME), []), (("type", "Zoë 漢"), ["typed [Zoë 漢]", "name 5"]),
    (("tap", *HINTS), ["hints 1"]), (("tap", 220, 200), ["speed 6"]), (("tap", *PLAY), ["play 0"]),
    (("tap", *QUIT), []), (("tap", 180, 560), []), (("tap", 120, 356), ["answer 0"]),
    (("tap", 180, 400), ["game touched 1"]),
    (("hold", 250, 600), ["game touched 2", "popup 1"]), (("lift", 250, 600), ["popup 0"]),
    (("tap", 290, 44), ["tab 2"]), (("tap", 180, 184), ["fruit 21"]), (("tap", 180, 184), ["fruit 20"]),
    (("tap", 180, 44), ["tab 1"]), (("hold", 180, 500), []), (("move", 180, 272), []), (("lift", 180, 272), []),
    (("tap", 180, 140), ["level 6"]),
]
BY_GAMEPAD = [(("button", name), lines) for name, lines in [
    ("a", ["play 0"]), ("left", []), ("a", []), ("a", ["answer 1"]),
    ("up", []), ("right", ["speed 1"]), ("up", []), ("a", ["hints 1"]),
    ("up", []), ("a", []), ("up", ["typed [A]", "name 1"]), ("right", ["typed [AA]", "name 2"]),
    ("up", ["typed [AB]", "name 2"]), ("x", ["typed [A]", "name 1"]), ("a", []), ("y", ["popup 1", "popup 0"]),
    ("up", []), ("right", ["tab 1"]), ("down", []), ("down", []), ("a", ["level 2"]),
    ("r", ["tab 2"]), ("down", []), ("a", ["fruit 11"]),
]]
each_tour = pytest.mark.parametrize("tour", [BY_TOUCH, BY_GAMEPAD], ids=["touch", "gamepad"])
