"""Tiled's maps, through `minnow render` and the bake."""
import json

import numpy as np
import pytest
from PIL import Image

from support import aseprite, minnow, screenshot, write_files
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
    for (int32_t i = 0; i < 64; i++) {
        mn_map map = mn_map_at(i / 16);
        mn_rect pane = mn_rect_at(i % 8 * 80, i / 8 * 45, 80, 45);
        mn_camera camera = {.zoom = 0.37f + i % 8 * i % 11 * 0.613f, .angle = i % 4 == 3 ? 0.3f : 0};
        mn_vec2 middle = mn_screen_to_world(camera, mn_rect_center(pane));
        camera.position = mn_sub(mn_add(mn_rect_center(mn_map_about(map).bounds), mn_v2(i * 0.37f, i * 0.21f)), middle);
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
    hexagon = abs(x - 16) / 4 + abs(y - 8) <= 8
    for name, inside in {"orthogonal": x > 0, "isometric": diamond, "staggered": diamond, "hexagonal": hexagon}.items():
        sheet = np.zeros((16, 64, 4), np.uint8)
        sheet[:, :32][inside], sheet[:, 32:] = (0, 200, 0, 255), (255, 0, 0, 255)
        write_files(tmp_path / "assets", {f"{name}.png": Image.fromarray(sheet), f"{name}.tmx": f"""
            <map orientation="{name}" width="60" height="60" tilewidth="32" tileheight="16" hexsidelength="8">
            <tileset firstgid="1" tilewidth="32" tileheight="16"><image source="{name}.png"/></tileset>
            <layer><data encoding="csv">{"1," * 3599}1</data></layer></map>"""})
    picture = screenshot(write_files(tmp_path, {"game.c": SEAMS}), tmp_path / "out.png")
    assert picture[..., 0].max() <= 8 and picture[..., 1].min() >= 192


def printed(folder, files, statements):
    """What a game prints when it starts, with `map` as its first map and `grid` as that map's grid."""
    source = f"""#include <minnow.h>
        #include <stdio.h>
        static void start(int *g, const mn_input *in) {{
            mn_map map = mn_map_at(0);
            mn_grid grid = mn_map_grid(map);
            {statements}
        }}
        MN_GAME(int, .start = start)"""
    return minnow("run", write_files(folder, files | {"game.c": source}), "--headless", "--frames", 1).stdout.split()


def test_a_cell_has_the_shape_of_its_tile_however_that_is_named_or_flipped(tmp_path):
    empty, solid, one_way, bottom_right, bottom_left, top_right, top_left, right_low, _, left_low, _ = range(11)
    x, y, diagonal = 1 << 31, 1 << 30, 1 << 29
    tiles = [("ground", "slope_bottom_left"), ("ground", None), ("BrickWall", None), ("OneWay", None),
             ("Background", None), ("", "ramp_right_low"), ("SlopeBottomRight", None)]
    cells = {1: bottom_left, 1 | x: bottom_right, 1 | y: top_left, 1 | diagonal: top_right, 1 | diagonal | x: top_left,
             2: solid, 2 | x: solid, 3: solid, 4: one_way, 5: empty, 6: right_low, 6 | x: left_low, 7 | x | y: top_left}
    described = "".join(f'<tile id="{i}" type="{name}"><properties>' +
                        (f'<property name="shape" value="{shape}"/>' if shape else "") + "</properties></tile>"
                        for i, (name, shape) in enumerate(tiles))
    files = {"assets/sheet.png": Image.new("RGB", (64, 8)), "assets/set.tsx": TILESET.replace("<image", described + "<image"),
             "assets/town.tmx": MAP.replace('"2"', f'"{len(cells)}"').replace("1,2", ",".join(map(str, cells)))}
    shapes = printed(tmp_path, files, f"""for (int32_t x = 0; x < {len(cells)}; x++)
        printf("%d ", mn_grid_shape(&grid, mn_grid_get(&grid, mn_cell_xy(x, 0))));""")
    assert list(map(int, shapes)) == list(cells.values())


def test_members_that_were_left_alone_have_the_defaults_in_the_project(tmp_path):
    def member(name, value, kind="int", **more):
        return {"name": name, "type": kind, "value": value, **more}

    project = {"folders": ["."], "propertyTypes": [
        {"name": "Mood", "type": "enum", "values": ["calm"]},
        {"name": "Stats", "type": "class", "members": [member("speed", 1), member("health", 2), member("luck", 3)]},
        {"name": "Crate", "type": "class", "members": [member("solid", True, "bool")]},
        {"name": "Bat", "type": "class", "members": [
            member("bite", 4), member("wings", 5), member("stats", {"health": 6}, "class", propertyType="Stats")]}]}
    bat = """<objectgroup><object id="1" type="Bat"><properties><property name="wings" type="int" value="7"/>
        <property name="stats" type="class"><properties><property name="luck" type="int" value="8"/></properties>
        </property></properties></object></objectgroup></map>"""
    rules = MAP.replace("set.tsx", ":/automap-tiles.tsx")
    files = {"my game.tiled-project": json.dumps(project), "assets/maps/sheet.png": SHEET, "assets/maps/rules.tmx": rules,
             "assets/maps/set.tsx": TILESET.replace("<image", '<tile id="0" class="Crate"/><image'),
             "assets/maps/town.tmx": MAP.replace("</map>", bat)}
    statements = """const char *names[] = {"bite", "wings", "stats.speed", "stats.health", "stats.luck"};
        for (int i = 0; i < 5; i++) printf("%d ", mn_property_int(mn_find_object(map, "Bat").properties, names[i], 0));
        printf("%d", mn_grid_shape(&grid, mn_grid_get(&grid, mn_cell_xy(0, 0))) == MN_CELL_SOLID);"""
    assert printed(tmp_path, files, statements) == list("471681")
    project["propertyTypes"][3]["members"][0]["value"] = 9
    assert printed(tmp_path, {"my game.tiled-project": json.dumps(project)}, statements)[0] == "9"


def test_a_tileset_may_be_an_aseprite_file(tmp_path):
    drawing = aseprite.sprite(16, 8, [aseprite.layer(), aseprite.cel(0, np.asarray(SHEET.convert("RGBA")))])
    write_files(tmp_path, FILES | {"set.tsx": TILESET.replace(".png", ".aseprite"), "sheet.aseprite": drawing})
    assert (render(tmp_path / "town.tmx", tmp_path / "out.png")[..., :3] == SHEET).all()


def test_closing_seams_copies_a_diamond_four_times_and_a_cube_once(tmp_path):
    y, x = np.mgrid[:32, :64] + 0.5
    cube = abs(x % 32 - 16) / 16 + np.maximum(abs(y - 16) - 8, 0) / 8 <= 1
    diamond = abs(x - 16) / 16 + abs(y - 24) / 8 <= 1
    sheet = np.zeros((32, 64, 4), np.uint8)
    sheet[diamond | cube & (x > 32)] = 255
    rng = np.random.default_rng(1)
    layers = "".join(f'<layer><data encoding="csv">{",".join(map(str, rng.integers(0, 2, 400) * gid))}</data></layer>'
                     for gid in (1, 2))
    baked = Baked(write_files(tmp_path, {"game.c": EMPTY_GAME, "assets/sheet.png": Image.fromarray(sheet), "assets/a.tmx": f"""
        <map orientation="isometric" width="20" height="20" tilewidth="32" tileheight="16">
        <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="sheet.png"/></tileset>{layers}</map>"""}))
    heights = [baked.pieces(name)[0][3] for kind, name in baked.blobs if kind == "IMAG" and "skirt" in name]
    assert sorted(heights) == [18, 18, 18, 18, 34]
