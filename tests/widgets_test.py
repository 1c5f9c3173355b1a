"""Every widget in a real game: by touch and by gamepad, natively and in a phone-sized Chromium."""
import os
import queue
import subprocess
import threading

import pytest

from support import MINNOW, ROOT, minnow, pixels
from support.browser import PHONE, Screen, Site, ship_web
from support.display import PATIENCE, Display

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


def script_of(tour, folder):
    forms = {"hold": "finger 0 down {}", "move": "finger 0 move {}", "lift": "finger 0 up {}", "button": "button {} press"}
    lines = [f"{10 + 30 * step} " + forms.get(verb, verb + " {}").format(" ".join(map(str, rest)))
             for step, ((verb, *rest), _) in enumerate(tour)]
    (folder / "tour.txt").write_text("\n".join(["0 screen 360 640", *lines, f"{10 + 30 * len(tour)} end"]))
    return folder / "tour.txt"


def expected(tour):
    return [line for _, lines in tour for line in lines]


@each_tour
def test_a_script_drives_every_widget_and_its_replay_shows_the_same(tour, tmp_path):
    played = minnow("run", GAME, "--headless", "--input", script_of(tour, tmp_path), "--record", tmp_path / "a.replay",
                    "--screenshot", tmp_path / "a.png")
    assert played.stderr.splitlines() == expected(tour)
    again = minnow("run", GAME, "--headless", "--replay", tmp_path / "a.replay", "--screenshot", tmp_path / "b.png")
    assert again.stderr == played.stderr
    assert (pixels(tmp_path / "a.png") == pixels(tmp_path / "b.png")).all()


def test_dragging_over_text_selects_it(tmp_path):
    tour = [(("tap", *NAME), []), (("type", "one two"), ["typed [one two]", "name 7"]),
            (("drag", 300, 96, 165, 96, 5), []), (("type", "2"), ["typed [one 2]", "name 5"])]
    assert minnow("run", GAME, "--headless", "--input", script_of(tour, tmp_path)).stderr.splitlines() == expected(tour)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(ship_web(GAME, tmp_path_factory.mktemp("web"))) as served:
        yield served


def act(page, verb, *rest):
    if verb == "button":
        index = {"a": 0, "x": 2, "y": 3, "r": 5, "up": 12, "down": 13, "left": 14, "right": 15}[rest[0]]
        page.evaluate(f"pad.buttons[{index}].pressed = true; new Promise(requestAnimationFrame)"
                      f".then(() => pad.buttons[{index}].pressed = false)")
    elif verb == "type":
        page.send("Input.insertText", text=rest[0])
    elif verb == "tap":
        page.tap(*rest)
    elif verb == "lift":
        page.frames(15)  # So that it is no fling.
        page.lift()
    else:
        page.touch(*rest)
    page.frames(4)


@each_tour
def test_a_phone_drives_every_widget(tour, chromium, site):
    with chromium.page(Screen(360, 640, touch=True)) as page:
        page.before_scripts("window.pad = {buttons: Array.from({length: 16}, () => ({pressed: false})), axes: []};"
                            "navigator.getGamepads = () => [pad]")
        page.play(site.url)
        if tour is BY_GAMEPAD:
            act(page, "button", "a")  # On a touch screen, the first press only shows the focus.
        heard = []
        for action, lines in tour:
            act(page, *action)
            heard += lines
            page.wait_for(lambda: len(page.console) >= len(heard))
            assert page.console == heard


def test_a_tap_focuses_a_real_field_within_the_gesture_and_input_methods_work(chromium, site):
    with chromium.page(PHONE) as page:
        page.play(site.url)
        page.evaluate("addEventListener('pointerup', () => window.focused = document.activeElement.tagName)")
        act(page, "tap", *NAME)
        assert page.evaluate("focused") == "INPUT"
        box = page.evaluate("document.activeElement.getBoundingClientRect().toJSON()")
        assert box["left"] < NAME[0] < box["right"] and box["top"] < NAME[1] < box["bottom"]
        for draft in ("k", "か"):
            page.send("Input.imeSetComposition", text=draft, selectionStart=1, selectionEnd=1)
            page.wait_for_line(f"typed [{draft}]")
        act(page, "type", "漢")
        page.wait_for_line("typed [漢]")
        act(page, "type", "😀" * 9)  # The field holds 23 bytes.
        page.wait_for_line("typed [漢" + "😀" * 5 + "]")
        page.wait_for("document.activeElement.value == '漢' + '😀'.repeat(5)")
        page.send("Input.dispatchKeyEvent", type="keyDown", key="Enter")
        page.wait_for("document.activeElement.tagName == 'BODY'")


def test_the_browser_copies_and_pastes(chromium, site):
    with chromium.page(Screen(360, 640)) as page:
        page.play(site.url)
        page.click(*NAME)
        page.wait_for("document.activeElement.tagName == 'INPUT'")
        act(page, "type", "né")
        for command in ("selectAll", "copy", "paste", "paste"):
            page.send("Input.dispatchKeyEvent", type="keyDown", commands=[command])
            page.frames(2)
        page.wait_for_line("typed [néné]")


def test_settings_outlast_the_page(chromium, site):
    with chromium.page(PHONE) as page:
        page.play(site.url)
        for point in TO_COLOUR_BLIND:
            act(page, "tap", *point)
        page.wait_for_line("colour-blind 1")
        page.wait_for("Object.keys(localStorage).some(key => key.endsWith('/settings'))")
        page.play(site.url)
        page.wait_for_line("colour-blind 1")
        page.evaluate("localStorage.clear()")


def test_a_real_window_types_copies_pastes_and_replays_it(tmp_path):
    with Display(360, 640) as display:
        game = subprocess.Popen([MINNOW, "run", GAME, "--size", "360x640", "--record", tmp_path / "a.replay"],
                                env={**display.env, "XDG_DATA_HOME": os.fspath(tmp_path)}, stderr=subprocess.PIPE, text=True)
        lines = queue.Queue()
        threading.Thread(target=lambda: [lines.put(line.strip()) for line in game.stderr], daemon=True).start()
        try:
            display.wait_for(lambda screen: screen[252, 200, 2] > 250)  # The Play button.
            display.xdotool("mousemove", *NAME, "click", 1)
            display.wait_for(lambda screen: screen[75, 250, 2] > 200)  # The field's lit rim.
            display.xdotool("key", "w", "space", "A", "BackSpace", "d", "ctrl+a", "ctrl+c", "End")
            while lines.get(timeout=PATIENCE) != "typed [w d]":
                pass
            display.xdotool("sleep", 0.5, "key", "ctrl+v")
            while lines.get(timeout=PATIENCE) != "typed [w dw d]":
                pass
            while lines.get(timeout=PATIENCE) != "name 6":
                pass
        finally:
            game.terminate()
            game.wait()
    assert "typed [w dw d]" in minnow("run", GAME, "--headless", "--replay", tmp_path / "a.replay").stderr
