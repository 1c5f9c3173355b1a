"""Lays out the four islands, and draws their tiles and the walker. Arguments choose some of them by name."""
import sys
from functools import partial
from pathlib import Path

from art import models as m
from art.ground import BEACH, LAND, MEADOW, SHALLOWS, Palette
from art.island import Island, Thing, save_sheet
from art.solids import Light, Paint, photograph

ASSETS = Path(__file__).parent / "assets"
NOON = Light(sun="#fffdf2", sky="#9aa6cf", shadow="#17365c")
PLASTER = Paint("#fff1d6")
LAMP, FIRE = Thing(m.lamp()), Thing(m.fire, frames=4)
FENCE_X, FENCE_Y = Thing(m.fence()), Thing(m.turned(m.fence(), 90))


def building(model: m.Model, turn: float = 0) -> Thing:
    return Thing(m.turned(model, turn), reach=1, large=True)


def mirrored(model: m.Model) -> m.Model:
    """Swaps x and y, which moves a door from the left wall to the right one."""
    return [solid.scaled(-1, 1, 1).turned("z", -90) for solid in model]


def boat(sail: str) -> Thing:
    return Thing(partial(m.boat, sail), frames=10)


def rocks(color: str) -> list[Thing]:
    return [Thing(m.cluster(color, seed, 0.16 + seed * 0.04, 13)) for seed in range(3)]


def harbour() -> None:
    island = Island(Palette("#2b8fcb", "#4fd0dc", "#f4ffff", "#fae6ad", "#b98758", "#93d15c", "#7fc455", "#f0d9a4"),
                    NOON, [(-2, -2, 9.5), (4, -8, 5.5), (7, -4, 3.4), (-7, 5, 6), (-8, -8, 6), (1, 5, 4.5), (9, 8, 2.2)])
    island.pave((-7, 1), (6, 1))
    island.pave((0, -5), (0, 6))
    island.pave((-1, 0), (1, 2))
    island.raise_cliffs("#b7aaa0", "#9bd863", [(8, -4, 2.1), (7, -8, 2.4), (4, -11, 2.2), (-9, -8, 3.6), (-5, -11, 2.8)])
    island.put(building(m.lighthouse()), (8, -4))
    island.put(Thing(m.mill, reach=1, large=True, frames=10), (-8, 3))
    island.put(building(m.house("#e8604a", PLASTER)), (3, -2), (-7, -2))
    island.put(building(m.house("#4a86c9", PLASTER, 2)), (-3, -2))
    island.put(building(mirrored(m.house("#f0993e", PLASTER))), (-3, 5), (-2, -6))
    island.put(building(m.house("#3fa79b", Paint("#ffe2c4"), 2)), (2, -6))
    island.put(Thing(m.fountain()), (0, 1))
    island.put(Thing(m.stall("#e8604a")), (3, 3))
    island.put(LAMP, (2, 0), (-2, 3), (5, 0))
    island.put(Thing(m.crop("#f7cf52", True), shadow=False), *((x, y) for x in range(-9, -6) for y in (6, 7, 8)))
    island.put(Thing(m.crop("#5fbf5a", False), shadow=False), *((-6, y) for y in (6, 7, 8)))
    island.put(FENCE_X, *((x, 9) for x in range(-9, -5)))
    island.put(Thing(m.sheep(20)), (-7, -7), (-6, -10), (5, -5))
    island.put(Thing(m.sheep(110)), (-8, -6), (-5, -9))
    island.deck(0, *((x, 1) for x in range(6, 11)))
    island.put(boat("#e8604a"), (8, 4), (12, -1), (1, 12))
    island.put(Thing(m.palm(1)), (8, 8), (3, 6))
    island.put(Thing(m.palm(4)), (9, 7))
    trees = [Thing(m.tree(color, seed)) for seed, color in enumerate(["#58b94e", "#3fa556", "#7ccb4a", "#ffb3cd"])]
    island.scatter([Thing(m.pine("#2f9463", seed)) for seed in range(3)], 0.5, within=[(-11, -9, 4), (-3, -12, 3)])
    island.scatter(trees, 0.24)
    island.scatter([Thing(m.cluster("#4cae50", 1, 0.2, 22)), Thing(m.flowers("#ffffff", 1), -1),
                    Thing(m.flowers("#ff7f8f", 2), -1), Thing(m.flowers("#ffe04a", 3), -1)], 0.3)
    island.scatter(rocks("#b7b2b4"), 0.1, (SHALLOWS, BEACH))
    island.save(ASSETS / "islands/1_harbour.tmx", "Gull Harbour", (3, 1))


def castle() -> None:
    island = Island(Palette("#27698a", "#43a3a8", "#e8f7ee", "#ecd29c", "#96643f", "#c3bd58", "#d3ab4c", "#e8d3ae"),
                    Light("#fff2d8", "#a397c0", "#4a2545"), [(-3, -3, 11), (6, -5, 7), (-5, 7, 7), (5, 6, 7)],
                    [(x, 5.5, 0.9) for x in range(-3, 13)] + [(-5, 6, 1.9)])
    island.pave((-2, -3), (-2, 2), (3, 2), (3, 9))
    island.pave((3, 2), (6, 2), (6, -3))
    island.pave((-4, -3), (0, -2))
    island.raise_cliffs("#a3928c", "#cbc25c", [(-11, -4, 2.8), (2, -11, 3.2)])
    island.put(building(m.keep("#4767b3")), (-3, -5))
    island.put(Thing(m.tower("#4767b3", 1.5), large=True), (-6, 0), (2, 0), (2, -7), (-6, -7))
    island.put(Thing(m.wall()), *((x, 0) for x in (-5, -4, -3, -1, 0, 1)), *((x, -7) for x in range(-5, 2)))
    island.put(Thing(m.turned(m.wall(), 90)), *((x, y) for x in (-6, 2) for y in range(-6, 0)))
    island.taken |= {(x, y) for x in range(-6, 3) for y in range(-7, 2)}
    island.put(Thing(m.stall("#c9403c")), (0, -5))
    island.put(building(m.house("#b5483a", PLASTER)), (7, -5))
    island.put(Thing(m.crop("#ff8a2b", False), shadow=False), *((x, y) for x in (8, 9) for y in (-3, -2, -1)))
    island.put(Thing(m.tent("#f2e3c2")), (-3, 10))
    island.put(FIRE, (-1, 10))
    island.deck(90, *((3, y) for y in range(4, 7)))
    island.put(boat("#4767b3"), (9, 5))
    colors = ["#f0782e", "#dd4a35", "#f7b733", "#e9922f", "#b83a48"]
    island.scatter([Thing(m.tree(color, seed)) for seed, color in enumerate(colors)] +
                   [Thing(m.pine("#3c7d5c", seed)) for seed in range(2)], 0.5)
    island.scatter([Thing(m.cluster("#c9622f", 1, 0.2, 22)), Thing(m.flowers("#e8503f", 1), -1)], 0.3)
    island.scatter(rocks("#a39c9e"), 0.1, (SHALLOWS, BEACH))
    island.save(ASSETS / "islands/2_castle.tmx", "Amber Keep", (0, 2))


def oasis() -> None:
    island = Island(Palette("#1fa3b8", "#58dcd0", "#f6fff6", "#fff0c4", "#d4935a", "#f8d08a", "#f2c079", "#e5a873"),
                    Light("#fffaea", "#c2a0b8", "#7a3550"), [(-2, -2, 12), (6, -6, 7), (-6, 6, 7), (4, 4, 7)],
                    [(4, 4, 2.2), (5.5, 2, 1.6)])
    island.pave((-6, -3), (-6, -1), (7, -1))
    island.pave((-1, -1), (-1, 8))
    island.raise_cliffs("#d97f55", "#f3b477", [(-12, 0, 2.8), (-1, -12, 3), (2, -12, 2), (-10, -9, 2.5)])
    island.put(building(m.pyramid()), (-6, -5), (-2, -7))
    island.put(building(m.adobe("#e8503f", "#2fb5c4")), (3, -4), (-8, 7))
    island.put(building(m.adobe("#2f8fc4", None)), (7, -4))
    island.put(building(mirrored(m.adobe("#e8503f", None))), (-4, 3))
    island.put(building(mirrored(m.adobe("#7a58b8", "#ffc93b"))), (-4, 7))
    island.put(Thing(m.column(1.1)), (-8, -2), (-4, -2), (-8, 0))
    island.put(Thing(m.column(0.5)), (-6, 1), (-2, -3))
    island.put(Thing(m.stall("#7a58b8")), (0, -3))
    island.put(Thing(m.tent("#e8604a")), (7, -9), (5, -8))
    island.put(FIRE, (7, -7))
    island.put(boat("#ff9433"), (13, 1), (2, 13))
    green = [(4.5, 3, 5)]
    island.scatter([Thing(m.palm(seed)) for seed in range(5)], 0.42, (BEACH, LAND, MEADOW), green)
    island.scatter([Thing(m.cluster("#5cb85a", seed, 0.17, 22)) for seed in range(2)], 0.4, (BEACH, LAND, MEADOW), green)
    island.scatter([Thing(m.cactus(1)), Thing(m.cactus(2)), Thing(m.palm(7)), *rocks("#dd9468")], 0.15)
    island.save(ASSETS / "islands/3_oasis.tmx", "Saffron Sands", (-1, 1))


def winter() -> None:
    island = Island(Palette("#141f4a", "#27498a", "#8fb4e8", "#7f9bd6", "#4a5596", "#a9b9ee", "#9babe4", "#7f86c2"),
                    Light("#b4c3f6", "#6068ad", "#141a55", snow="#ffffff", lamps=True),
                    [(-2, -2, 10.5), (6, -6, 6), (-6, 6, 6), (4, 3, 5.5)], [(-7, 6, 1.7)])
    island.pave((-6, 0), (8, 0))
    island.pave((0, -5), (0, 6))
    island.pave((-1, -1), (1, 1))
    island.raise_cliffs("#7f86b0", "#ffffff", [(-8, -8, 3.8), (-11, -3, 2.4), (-2, -11, 2.6), (9, -8, 2)])
    logs = Paint("#c98455", m.PLANKS)
    island.put(building(m.house("#ffffff", logs)), (3, -3), (-7, -2), (7, -3))
    island.put(building(m.house("#ffffff", Paint("#e0564a", m.PLANKS), 2)), (-3, -3))
    island.put(building(mirrored(m.house("#ffffff", Paint("#58a8a0", m.PLANKS)))), (-3, 4), (-2, -7))
    island.put(Thing(m.tower("#c9403c", 1.7), large=True), (-7, -7), (9, -8))
    island.put(FIRE, (0, 0))
    island.put(LAMP, (2, 2), (-2, 1), (5, -1), (1, 5), (-5, 1), (6, 1), (1, -5))
    island.put(Thing(m.snowman()), (4, 3))
    island.put(FENCE_Y, *((2, y) for y in (3, 4, 5)))
    island.taken |= {(x, y) for x in range(1, 6) for y in range(1, 6)}
    island.deck(0, *((x, 0) for x in range(8, 12)))
    island.put(boat("#e0564a"), (11, 2))
    island.scatter([Thing(m.pine("#2f8f80", seed, snowy=True)) for seed in range(5)], 0.42)
    island.scatter(rocks("#8a90b8"), 0.08, (BEACH, LAND, MEADOW))
    island.scatter(rocks("#d8f0ff"), 0.08, (SHALLOWS,))
    island.save(ASSETS / "islands/4_winter.tmx", "Lantern Night", (2, 0))


def walker() -> None:
    """A row for each of eight headings, clockwise from the right: standing, then six frames of walking."""
    strides = [None, *(frame / 6 for frame in range(6))]
    save_sheet(ASSETS / "walker.png", [photograph(m.turned(m.walker(stride), heading * 45 - 45), (112, 112), (36, 92), NOON)
                                       for heading in range(8) for stride in strides], len(strides))
    (ASSETS / "walker.sheet").write_text("grid 112 112\npivot 36 92\n")


if __name__ == "__main__":
    (ASSETS / "islands").mkdir(parents=True, exist_ok=True)
    for make in (harbour, castle, oasis, winter, walker):
        if make.__name__ in sys.argv or len(sys.argv) == 1:
            make()
