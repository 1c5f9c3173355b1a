"""Only a game that asks for the editor ships with it, and its players' edits stay on their devices."""
import shutil

from support import ROOT
from support.browser import DESKTOP, Site, ship_web

ASKS = """static void ui(const game *g, mn_local *local, const mn_input *in) {
    if (mn_pressed(in, MN_KEY_E)) mn_open_editor(mn_map_at(0));
}
MN_GAME(game, .ui = ui,"""


def has_editor(site):
    return b"Snap to cells" in next(site.glob("game-*.wasm")).read_bytes()


def test_the_editor_ships_only_when_asked_for(chromium, tmp_path):
    def press(*codes):
        for code in codes:
            page.key(code, True)
            page.key(code, False)
            page.frames(3)

    game = shutil.copytree(ROOT / "tests/games/edited", tmp_path / "game")
    ship_web(game, tmp_path / "plain")
    (game / "game.c").write_text((game / "game.c").read_text().replace("MN_GAME(game,", ASKS))
    ship_web(game, tmp_path / "asking")
    assert has_editor(tmp_path / "asking") and not has_editor(tmp_path / "plain")
    with Site(tmp_path / "asking") as site, chromium.page(DESKTOP) as page:
        page.play(site.url)
        press("KeyE", "Digit3")
        page.click(60, 140)
        page.frames(3)
        page.play(site.url)
        press("KeyR")
        assert page.wait_for_line("filled") == "filled 11"
