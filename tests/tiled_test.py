"""Tiled's maps, through `minnow render` and the bake."""
import numpy as np
import pytest
from PIL import Image

from support import minnow, screenshot, write_files
from support.maps import render, share_unlike_tiled
from support.pack import EMPTY_GAME, Baked
from support.random_maps import RandomMap

SHEET = Image.fromarray(np.random.default_rng(1).integers(0, 256, (8, 16, 3), dtype=np.uint8))
TILESET = '<tileset name="set" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>'
MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="set.tsx"/>
<layer name="floor" width="2" height="1"><data encoding="csv">1,2</data></layer>
</map>"""
FILES = {"sheet.png": SHEET, "set.tsx": TILESET, "town.tmx": MAP}


@pytest.mark.parametrize("seed", range(4))
def test_a_random_map_is_drawn_as_tiled_draws_it(tmp_path, seed):
    assert share_unlike_tiled(RandomMap(tmp_path, seed).path, tmp_path) < 0.005


def test_a_tile_may_be_a_rectangle_of_an_image(tmp_path):
    tiles = "".join(f'<tile id="{i}" x="{8 - 8 * i}" y="0" width="8" height="8"><image source="sheet.png"/></tile>'
                    for i in range(2))
    write_files(tmp_path, FILES | {"set.tsx": f'<tileset name="set" tilewidth="8" tileheight="8">{tiles}</tileset>'})
    assert (render(tmp_path / "town.tmx", tmp_path / "out.png")[..., :3] == np.roll(SHEET, 8, 1)).all()


def test_a_map_whose_rows_are_spaced_out_in_the_pack_is_drawn_alike(tmp_path):
    gids = np.random.default_rng(2).integers(1, 3, (3, 256))
    wide = MAP.replace('width="2" height="1"', 'width="256" height="3"').replace("1,2", ",".join(map(str, gids.flat)))
    write_files(tmp_path, FILES | {"town.tmx": wide})
    tiles = np.hsplit(np.asarray(SHEET), 2)
    expected = np.vstack([np.hstack([tiles[gid - 1] for gid in row]) for row in gids])
    assert (render(tmp_path / "town.tmx", tmp_path / "out.png")[..., :3] == expected).all()


@pytest.mark.parametrize("saved", [
    b"\xef\xbb\xbf" + MAP.replace("\n", "\r\n").encode(),
    ("\n" + '<?xml version="1.0" encoding="UTF-8"?>' + MAP).encode(),
    ('<?xml version="1.0" encoding="UTF-16"?>' + MAP).encode("utf-16"),
    ('<?xml version="1.0" encoding="UTF-8"?>' + MAP).encode("utf-16"),
    MAP.replace("set.tsx", ".\\SET.tsx").encode(),
], ids=["bom", "blank-line", "utf-16", "converted", "windows-path"])
def test_a_map_reads_alike_however_it_was_saved(tmp_path, saved):
    write_files(tmp_path, FILES | {"town.tmx": saved})
    assert (render(tmp_path / "town.tmx", tmp_path / "out.png")[..., :3] == SHEET).all()


def test_a_bad_map_gives_one_error_and_leaves_the_last_good_pack(tmp_path):
    write_files(tmp_path / "assets", FILES)
    good = Baked(write_files(tmp_path, {"game.c": EMPTY_GAME}))
    huge = MAP.replace('width="2" height="1"', 'width="100000" height="100000"')
    for text, cause in [(MAP.replace("set.tsx", "gone.tsx"), '"gone.tsx" is missing'),
                        (MAP[:150], "cut off"),
                        (MAP.replace("1,2", "1,3"), "tile 3 at (1, 0) is out of range"),
                        (MAP.replace("1,2", "1"), "it has 1 cells, but 2 by 1 needs 2"),
                        (huge, "100000 by 100000 cells, and the limit is 16384"),
                        (MAP.replace("<layer", "<group>" * 5000 + "<layer"), "nested more than"),
                        ('{"type": "map", "layers": [', "cut off")]:
        write_files(tmp_path / "assets", {"town.tmx": text})
        [error] = minnow("build", tmp_path, status=1).stderr.splitlines()
        assert "town.tmx" in error and cause in error
        assert (good.cache / "bake/assets.pack").read_bytes() == good.bytes


SEAMS = """#include <minnow.h>
typedef struct { int32_t n; } game;
static void draw(const game *g) {
    mn_clear(mn_rgb(255, 0, 0));
    for (int32_t i = 0; i < 48; i++) {
        mn_map map = mn_map_at(i / 16);
        mn_rect pane = mn_rect_at(i % 8 * 80, i / 8 * 60, 80, 60);
        mn_camera camera = {.zoom = 0.37f + i % 8 * i % 11 * 0.613f, .angle = i % 4 == 3 ? 0.3f : 0};
        mn_vec2 middle = mn_screen_to_world(camera, mn_rect_center(pane));
        camera.position = mn_sub(mn_add(mn_rect_center(mn_about_map(map).bounds), mn_v2(i * 0.37f, i * 0.21f)), middle);
        mn_begin_clip(pane);
        mn_begin_camera(camera);
        mn_draw_map(map, .sampling = i % 16 < 8 ? MN_SAMPLING_SMOOTH : MN_SAMPLING_PIXEL_ART);
        mn_end_camera();
        mn_end_clip();
    }
}
MN_GAME(game, .draw = draw)
"""


def test_no_seam_shows_at_any_zoom_or_fractional_position(tmp_path):
    y, x = np.mgrid[:16, :32] + 0.5
    diamond = abs(x - 16) / 16 + abs(y - 8) / 8 <= 1
    for name, inside in {"orthogonal": x > 0, "isometric": diamond, "staggered": diamond}.items():
        sheet = np.zeros((16, 64, 4), np.uint8)
        sheet[:, :32][inside], sheet[:, 32:] = (0, 200, 0, 255), (255, 0, 0, 255)
        write_files(tmp_path / "assets", {f"{name}.png": Image.fromarray(sheet), f"{name}.tmx": f"""
            <map orientation="{name}" width="60" height="60" tilewidth="32" tileheight="16">
            <tileset firstgid="1" tilewidth="32" tileheight="16"><image source="{name}.png"/></tileset>
            <layer><data encoding="csv">{"1," * 3599}1</data></layer></map>"""})
    picture = screenshot(write_files(tmp_path, {"game.c": SEAMS}), tmp_path / "out.png")
    assert picture[..., 0].max() <= 8 and picture[..., 1].min() >= 192
