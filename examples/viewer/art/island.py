"""An island being laid out, and the Tiled map and tile sheets that it is saved as."""
import math
import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from PIL import Image

from . import ground, models
from .ground import BEACH, LAND, MEADOW, PATH, SEA, SHALLOWS, Palette
from .models import Model
from .solids import DOWN, PIXELS, Light, photograph

SIDE, CLIFF_PIXELS = 44, 60
Cell = tuple[int, int]  # From the middle of the map.
Disc = tuple[float, float, float]
CELLS = [(x - SIDE // 2, y - SIDE // 2) for y in range(SIDE) for x in range(SIDE)]


def save_sheet(path: Path, pictures: Sequence[Image.Image], columns: int) -> tuple[int, int]:
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (width * columns, height * math.ceil(len(pictures) / columns)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    sheet.save(path, optimize=True)
    return sheet.width, sheet.height


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


class Tileset:
    def __init__(self, name: str, first_gid: int, size: tuple[int, int], anchor: tuple[int, int]) -> None:
        self.name, self.first_gid, self.size, self.anchor = name, first_gid, size, anchor
        self.pictures: list[Image.Image] = []
        self.known: dict[Hashable, int] = {}
        self.animations: dict[int, tuple[int, int]] = {}

    def gid(self, key: Hashable, draw: Callable[[float], Image.Image], frames: int = 1, duration: int = 0) -> int:
        if key not in self.known:
            self.known[key] = len(self.pictures)
            if frames > 1:
                self.animations[len(self.pictures)] = frames, duration
            self.pictures += [draw(frame / frames) for frame in range(frames)]
        return self.first_gid + self.known[key]

    def save(self, root: Element, map_path: Path) -> None:
        path, columns = map_path.with_name(f"{map_path.stem}_{self.name}.png"), 6
        width, height = save_sheet(path, self.pictures, columns)
        element = add(root, "tileset", firstgid=self.first_gid, name=self.name, tilewidth=self.size[0],
                      tileheight=self.size[1], tilecount=columns * height // self.size[1], columns=columns)
        add(element, "tileoffset", x=64 - self.anchor[0], y=self.size[1] - self.anchor[1] - 32)
        add(element, "image", source=path.name, width=width, height=height)
        for first, (frames, duration) in self.animations.items():
            animation = add(add(element, "tile", id=first), "animation")
            for frame in range(frames):
                add(animation, "frame", tileid=first + frame, duration=duration)


@dataclass(frozen=True, eq=False)
class Thing:
    """Something to put on a cell. It blocks the cells within `reach` of that one; -1 blocks none."""

    model: Model | Callable[[float], Model]  # An animated one is a function of its phase.
    reach: int = 0
    large: bool = False
    shadow: bool = True
    frames: int = 1


def depth_in(discs: Sequence[Disc], x: float, y: float) -> float:
    return max((radius - math.hypot(x - a, y - b) for a, b, radius in discs), default=-99)


class Island:
    def __init__(self, palette: Palette, light: Light, land: Sequence[Disc], lakes: Sequence[Disc] = ()) -> None:
        self.palette, self.light, self.random = palette, light, random.Random(1)
        self.ground = Tileset("ground", 1, (128, 64), (64, 32))
        self.small = Tileset("small", 1001, (224, 208), (80, 164))
        self.large = Tileset("large", 2001, (448, 432), (200, 328))
        self.layers: dict[str, dict[Cell, int]] = {
            name: {} for name in ("waves", "decks", "things", "heights", "collision")}
        self.taken: set[Cell] = set()
        self.raised: set[Cell] = set()
        self.corners: dict[Cell, int] = {}
        for x, y in product(range(-SIDE // 2, SIDE // 2 + 1), repeat=2):
            coast = depth_in(land, x, y) + 0.5 * math.sin(x * 0.7 + 1) * math.sin(y * 0.6)
            height = min(coast, max(0.2 - 2.6 * depth_in(lakes, x, y), -1))
            lush = math.sin(x * 0.55 + 2 * math.sin(y * 0.3)) + math.sin(y * 0.6 + 2) > 0.5
            self.corners[x, y] = (SEA if height < -1.9 else SHALLOWS if height < 0 else BEACH if height < 1.4 else
                                  MEADOW if lush and height > 2.9 else LAND)

    def terrain(self, cell: Cell) -> ground.Corners:
        return tuple(self.corners[cell[0] + x, cell[1] + y] for y in (0, 1) for x in (0, 1))

    def pave(self, *turns: Cell) -> None:
        """Lays a path in straight runs from cell to cell."""
        for (x0, y0), (x1, y1) in pairwise(turns):
            for corner in product(range(min(x0, x1), max(x0, x1) + 2), range(min(y0, y1), max(y0, y1) + 2)):
                if self.corners[corner] >= LAND:
                    self.corners[corner] = PATH

    def gid(self, thing: Thing) -> int:
        tileset = self.large if thing.large else self.small

        def draw(phase: float) -> Image.Image:
            model = thing.model(phase) if callable(thing.model) else thing.model
            return photograph(model, tileset.size, tileset.anchor, self.light, thing.shadow)
        return tileset.gid(thing, draw, thing.frames, 130)

    def put(self, thing: Thing, *cells: Cell) -> None:
        for x, y in cells:
            self.layers["heights" if (x, y) in self.raised else "things"][x, y] = self.gid(thing)
            around = set(product(range(x - thing.reach, x + thing.reach + 1), range(y - thing.reach, y + thing.reach + 1)))
            self.taken |= around | {(x, y)}
            self.layers["collision"] |= dict.fromkeys(around, 1)

    def deck(self, turn: float, *cells: Cell) -> None:
        """Lays boards that can be walked on, over water too."""
        self.layers["decks"] |= dict.fromkeys(cells, self.gid(Thing(models.turned(models.jetty(), turn))))
        self.taken |= set(cells)

    def raise_cliffs(self, rock: str, top: str, discs: Sequence[Disc]) -> None:
        height = CLIFF_PIXELS / PIXELS / -DOWN[2]
        kinds = [Thing(models.cliff(rock, top, height, seed), shadow=False) for seed in range(4)]
        cells = {cell for cell in CELLS if depth_in(discs, *cell) > 0}
        for cell in sorted(cells):
            self.put(self.random.choice(kinds), cell)
        self.raised |= cells
        self.taken -= cells

    def scatter(self, things: Sequence[Thing], chance: float, on: Sequence[int] = (LAND, MEADOW),
                within: Sequence[Disc] = ((0, 0, SIDE),)) -> None:
        for cell in CELLS:
            fits = LAND in on if cell in self.raised else set(self.terrain(cell)) <= set(on)
            if fits and cell not in self.taken and depth_in(within, *cell) > 0 and self.random.random() < chance:
                self.put(self.random.choice(things), cell)

    def ground_gid(self, cell: Cell) -> int:
        corners = self.terrain(cell)
        variety = self.random.choice([0, 0, 1, 2, 3]) if len(set(corners)) == 1 else 0
        if variety and max(corners) <= SHALLOWS:
            self.layers["waves"][cell] = self.ground.gid(variety, partial(ground.wave, variety), 8, 260)
            variety = 0
        if max(corners) == SEA:
            return 0  # The map's background is the sea.
        return self.ground.gid((corners, variety), lambda _: ground.diamond(corners, self.palette, variety))

    def save(self, path: Path, title: str, spawn: Cell) -> None:
        root = Element("map", version="1.8", orientation="isometric", renderorder="right-down", width=str(SIDE),
                       height=str(SIDE), tilewidth="128", tileheight="64", backgroundcolor=self.palette.sea)
        properties = add(root, "properties")
        add(properties, "property", name="title", value=title)
        add(properties, "property", name="zoom", type="float", value=0.5)
        layers = {"ground": {cell: self.ground_gid(cell) for cell in CELLS}, **self.layers}
        layers["collision"] |= {cell: 1 for cell in CELLS
                                if sorted(self.terrain(cell))[1] < BEACH and cell not in layers["decks"]}
        for tileset in (self.ground, self.small, self.large):
            tileset.save(root, path)
        for number, (name, cells) in enumerate(layers.items(), 1):
            layer = add(root, "layer", id=number, name=name, width=SIDE, height=SIDE)
            layer.attrib |= {"heights": {"offsety": str(-CLIFF_PIXELS)}, "collision": {"visible": "0"}}.get(name, {})
            if name in ("things", "heights"):
                add(add(layer, "properties"), "property", name="sorted", type="bool", value="true")
            rows = (",".join(str(cells.get(cell, 0)) for cell in CELLS[y * SIDE:][:SIDE]) for y in range(SIDE))
            add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        x, y = ((value + SIDE // 2) * 64 + 32 for value in spawn)
        add(add(add(root, "objectgroup", id=len(layers) + 1, name="places"), "object", id=1, name="spawn", x=x, y=y),
            "point")
        indent(root, " ")
        ElementTree(root).write(path, "UTF-8", xml_declaration=True)
