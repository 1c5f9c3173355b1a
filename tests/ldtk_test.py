"""LDtk's projects, against its own exports and the tiles that they list."""
import json
import shutil

import numpy as np
import pytest
from PIL import Image

from support import minnow, pixels, write_files
from support.maps import premultiplied, render
from support.pack import EMPTY_GAME, Baked


@pytest.mark.parametrize("level", range(4))
def test_a_layer_is_drawn_as_ldtk_exports_it(shared, tmp_path, level):
    folder = shared / "data/ldtk/exported"
    ours = render(folder / "levelBgs.ldtk", tmp_path / "out.png", "--level", f"Level_{level}", "--layers", "Collisions")
    assert np.array_equal(ours, premultiplied(folder / f"levelBgs/png/Level_{level}__Collisions.png"))


def test_a_grid_holds_the_values_that_ldtk_exports(shared, tmp_path):
    shutil.copytree(shared / "data/ldtk/exported", tmp_path / "assets", copy_function=shutil.copyfile)
    (tmp_path / "game.c").write_text(EMPTY_GAME)
    blobs = Baked(tmp_path).blobs
    for level in range(4):
        exported = pixels(tmp_path / f"assets/levelBgs/png/Level_{level}__Collisions-int.png").reshape(-1, 4)
        kinds = np.frombuffer(blobs["GRID", f"levelBgs/Level_{level}: Collisions"], np.uint8)[-len(exported):]
        assert np.array_equal(kinds > 0, exported[:, 3] > 0) and kinds.any()
        assert len(set(kinds)) == len({(kind, *color) for kind, color in zip(kinds, exported)})


def pasted(folder, level):
    """The level's listed tiles, one over another."""
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in reversed(level["layerInstances"]):
        tiles, side, own = layer["gridTiles"] + layer["autoLayerTiles"], layer["__gridSize"], Image.new("RGBA", picture.size)
        sheet = Image.open(folder / layer["__tilesetRelPath"]).convert("RGBA") if tiles else None
        for tile in tiles if layer["visible"] else []:
            (x, y), flips = tile["src"], tile["f"]
            part = np.array(sheet.crop((x, y, x + side, y + side)))[::-1 if flips & 2 else 1, ::-1 if flips & 1 else 1]
            part[..., 3] = np.rint(part[..., 3] * float(tile.get("a", 1)) * layer["__opacity"])
            own.alpha_composite(Image.fromarray(part), (tile["px"][0] + layer["__pxTotalOffsetX"],
                                                        tile["px"][1] + layer["__pxTotalOffsetY"]))
        picture.alpha_composite(own)
    return np.asarray(picture.convert("RGBa")).astype(np.int16)


@pytest.mark.parametrize("name", ["AutoLayers_1_basic", "AutoLayers_3_Mosaic", "Typical_2D_platformer_example"])
def test_a_level_shows_its_tiles_in_their_order(shared, tmp_path, name):
    folder = shared / "data/ldtk"
    level = json.loads((folder / f"{name}.ldtk").read_text())["levels"][0]
    tiled = [layer["__identifier"] for layer in level["layerInstances"]
             if layer["visible"] and layer["gridTiles"] + layer["autoLayerTiles"]]
    ours = render(folder / f"{name}.ldtk", tmp_path / "out.png", "--level", level["identifier"], "--layers", ",".join(tiled))
    assert ours.any() and np.abs(ours - pasted(folder, level)).max() <= 3


def test_a_level_in_a_file_of_its_own_shows_its_values_in_their_colours(shared, tmp_path):
    folder = shared / "data/ldtk"
    [layer] = json.loads((folder / "SeparateLevelFiles/World_Level_1.ldtkl").read_text())["layerInstances"]
    ours = render(folder / "SeparateLevelFiles.ldtk", tmp_path / "out.png", "--level", "World_Level_1")
    cells = ours[::layer["__gridSize"], ::layer["__gridSize"], 3].flatten()
    assert cells.any() and np.array_equal(cells > 0, np.array(layer["intGridCsv"]) > 0)


def test_a_background_is_cropped_and_scaled_as_the_level_says(tmp_path):
    picture = np.random.default_rng(1).integers(0, 256, (4, 6, 3), dtype=np.uint8)
    Image.fromarray(picture).save(tmp_path / "sky.png")
    (tmp_path / "world.ldtk").write_text(json.dumps({"defs": {"tilesets": []}, "levels": [{
        "identifier": "One", "pxWid": 10, "pxHei": 8, "bgRelPath": "sky.png", "layerInstances": [],
        "__bgPos": {"topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [1, 0, 4, 4]}}]}))
    ours = render(tmp_path / "world.ldtk", tmp_path / "out.png")
    assert not ours[:, :2].any() and (ours[:, 2:, :3] == picture[:, 1:5].repeat(2, 0).repeat(2, 1)).all()


def test_a_missing_level_file_and_an_unknown_level_are_named(shared, tmp_path):
    project = shared / "data/ldtk/SeparateLevelFiles.ldtk"
    assert "choose from World_Level_0, " in minnow("render", project, "-o", tmp_path / "o.png", "--level", "x", status=1).stderr
    alone = shutil.copy(project, tmp_path)
    assert 'World_Level_0.ldtkl" is missing' in minnow("render", alone, "-o", tmp_path / "o.png", status=1).stderr


def test_levels_in_a_row_lie_end_to_end(tmp_path):
    levels = [{"identifier": f"L{width}", "worldX": -1, "worldY": -1, "pxWid": width, "pxHei": 8} for width in (16, 32, 8)]
    write_files(tmp_path, {
        "assets/world.ldtk": json.dumps({"defs": {"tilesets": []}, "worldLayout": "LinearHorizontal", "levels": levels}),
        "game.c": """#include <minnow.h>
            #include <stdio.h>
            static void start(int *g, const mn_input *in) {
                mn_vec2 place = mn_map_about(mn_map_at(2)).world_position;
                printf("%g %g", place.x, place.y);
            }
            MN_GAME(int, .start = start)"""})
    assert minnow("run", tmp_path, "--headless", "--frames", 1).stdout == "48 0"


def test_a_project_may_end_in_json_and_other_json_is_no_map(tmp_path):
    project = {"jsonVersion": "1.5.3", "defs": {"tilesets": []}, "levels": [{"identifier": "A", "pxWid": 5, "pxHei": 3}]}
    write_files(tmp_path, {"world.json": json.dumps(project), "other.json": '{"levels": 3}'})
    assert render(tmp_path / "world.json", tmp_path / "out.png").shape == (3, 5, 4)
    assert "other.json: it is not a map" in minnow("view", tmp_path / "other.json", "--headless", "--frames", 1, status=1).stderr
