"""More maps than tiled_test.py has time for, against Tiled's own renderer."""
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from support import ROOT
from support.maps import NO_DISPLAY, share_unlike_tiled
from support.random_maps import RandomMap


@pytest.mark.parametrize("seed", range(4, 88))
def test_a_random_map_is_drawn_as_tiled_draws_it(tmp_path, seed):
    assert share_unlike_tiled(RandomMap(tmp_path, seed).path, tmp_path) < 0.005


@pytest.mark.parametrize("seed", range(12))
def test_scaled_and_turned_tiles_differ_only_at_their_edges(tmp_path, seed):
    assert share_unlike_tiled(RandomMap(tmp_path, seed, exact=False).path, tmp_path) < 0.03


def test_an_island_of_the_viewer_is_drawn_as_tiled_draws_it(tmp_path):
    island = shutil.copytree(ROOT / "examples/viewer/assets", tmp_path / "assets") / "islands/1_harbour.tmx"
    island.write_text(island.read_text().replace('"sorted"', '"unsorted"'))  # Tiled cannot sort layers together.
    assert share_unlike_tiled(island, tmp_path) < 0.001


def test_tileds_own_examples_are_drawn_as_it_draws_them(shared, tmp_path):
    root = shutil.copytree(shared / "data/tiled", tmp_path / "maps", copy_function=shutil.copyfile)
    maps = [path for path in root.rglob("*.tm[xj]") if path.name != "forest.tmx"]  # Too new for Tiled 1.8.
    assert len(maps) > 10
    for path in maps:
        # Before Tiled 1.11, tmxrasterizer cannot open a template. It also draws shapes, which players never see.
        plain = path.with_name("plain.xml")
        subprocess.run(["tiled", "--export-map", "--detach-templates", "tmx", path, plain], check=True,
                       env=NO_DISPLAY | {"XDG_CONFIG_HOME": str(tmp_path)}, capture_output=True)
        tree = ElementTree.parse(plain)
        for group in tree.iter("objectgroup"):
            group[:] = [item for item in group if "gid" in item.attrib]
        tree.write(plain)
        assert share_unlike_tiled(path, tmp_path, plain) < 0.005, path.name
