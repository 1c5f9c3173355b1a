"""Seeded Tiled maps that mix every feature, written as XML or JSON."""
import base64
import gzip
import json
import random
import struct
import subprocess
import xml.etree.ElementTree as ElementTree
import zlib

import numpy as np
from PIL import Image

ALIGNMENTS = ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom",
              "bottomright"]


def blotches(rng, width, height, key=None):
    """Random colours with holes and translucent spots, so that any misplacing shows."""
    numbers = np.random.default_rng(rng.getrandbits(32))
    shape = (height, width)
    picture = numbers.integers(0, 256, (*shape, 4), dtype=np.uint8)
    picture[..., 3] = numbers.choice([0, 140, 255], shape, p=[0.25, 0.1, 0.65])
    if key:
        picture[numbers.random(shape) < 0.2] = (*key, 255)
    return Image.fromarray(picture)


def encode_cells(gids, encoding):
    if encoding in ("csv", "xml"):
        return gids
    raw = struct.pack(f"<{len(gids)}I", *gids)
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress,
            "zstd": lambda data: subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout}
    return base64.b64encode(pack[encoding](raw)).decode()


def to_xml(tag, item):
    """The TMX element for an object of Tiled's JSON."""
    element = ElementTree.Element(tag)
    for key, value in item.items():
        if key == "image":
            ElementTree.SubElement(element, "image", source=value,
                                   **({"trans": item["transparentcolor"][1:]} if "transparentcolor" in item else {}))
        elif key in ("data", "chunks") and tag == "layer":
            data = ElementTree.SubElement(element, "data", {name: item[name] for name in ("encoding", "compression")
                                                            if item.get(name, "xml") not in ("", "xml")})
            for piece in item.get("chunks", [item]):
                holder = data if piece is item else ElementTree.SubElement(
                    data, "chunk", {name: str(piece[name]) for name in ("x", "y", "width", "height")})
                if item["encoding"] == "xml":
                    for gid in piece["data"]:
                        ElementTree.SubElement(holder, "tile", {"gid": str(gid)} if gid else {})
                else:
                    holder.text = piece["data"] if item["encoding"] == "base64" else ",".join(map(str, piece["data"]))
        elif key == "animation":
            ElementTree.SubElement(element, key).extend(to_xml("frame", frame) for frame in value)
        elif key == "layers":
            element.extend(to_xml(layer["type"].replace("tilelayer", "layer"), layer) for layer in value)
        elif isinstance(value, list):
            element.extend(to_xml(key[:-1], child) for child in value)
        elif isinstance(value, dict):
            element.append(to_xml(key, value))
        elif key not in ("type", "encoding", "compression", "transparentcolor"):
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element


def save(path, item):
    if path.suffix.endswith("j"):
        path.write_text(json.dumps(item))
    else:
        ElementTree.ElementTree(to_xml(item["type"], item)).write(path, encoding="UTF-8", xml_declaration=True)
    return path.name


class RandomMap:
    """`exact` keeps to what Tiled and a GPU must draw alike: no picture is scaled or turned off its pixels."""

    def __init__(self, folder, seed, exact=True):
        rng = self.rng = random.Random(seed)
        self.folder, self.seed, self.exact, self.count = folder, seed, exact, 0
        self.json = rng.random() < 0.5
        self.orientation = ["orthogonal", "isometric", "staggered", "hexagonal"][seed % 4]
        self.infinite = rng.random() < 0.3
        self.size = rng.randint(1, 12), rng.randint(1, 12)
        self.cell = rng.randint(8, 33), rng.randint(8, 33)
        self.gids, self.sizes = [], {}
        axis = rng.choice("xy")
        # With an odd side and shifting columns, Tiled 1.8 draws tiles adrift from its own grid.
        side = rng.randint(0, self.cell[axis == "y"] - 2) & (~1 if axis == "x" else ~0)
        tilesets = [self.tileset() for _ in range(rng.randint(1, 3))]
        document = self.document = {
            "type": "map", "version": "1.8", "orientation": self.orientation, "infinite": self.infinite,
            "renderorder": rng.choice(["right-down", "right-up", "left-down", "left-up"]),
            "width": self.size[0], "height": self.size[1], "tilewidth": self.cell[0], "tileheight": self.cell[1],
            "staggeraxis": axis, "staggerindex": rng.choice(["odd", "even"]), "hexsidelength": side,
            "tilesets": tilesets, "layers": [self.layer(0, "tilelayer"), *self.layers(0)]}
        self.path = folder / save(folder / self.name(".tmj" if self.json else ".tmx"), document)

    def name(self, extension):
        self.count += 1
        return f"map {self.seed}é{self.count}{extension}"

    def picture(self, width, height, key=None):
        name = self.name(".png")
        picture = blotches(self.rng, width, height, key)
        if not self.exact:
            # Tiled 1.8 darkens a wholly opaque tile where a tint should make it translucent, so each has holes.
            y, x = np.mgrid[:height, :width]
            picture = Image.fromarray(np.dstack([y * 3, x * 3, x * 0 + 90, (x % 4 + y % 4 > 0) * 255]).astype(np.uint8))
        picture.save(self.folder / name)
        return name

    def tileset(self):
        rng = self.rng
        first = (self.gids[-1] if self.gids else 0) + rng.randint(1, 3)
        width, height = self.cell if rng.random() < 0.5 else (rng.randint(5, 48), rng.randint(5, 48))
        tileset = {"type": "tileset", "name": f"set {first}", "tilewidth": width, "tileheight": height,
                   "objectalignment": rng.choice(ALIGNMENTS)}
        if rng.random() < 0.4:
            tileset["tileoffset"] = {"x": rng.randint(-9, 9), "y": rng.randint(-9, 9)}
        if rng.random() < 0.3:
            ids = sorted(rng.sample(range(9), 3))
            self.sizes |= {first + i: (rng.randint(3, width), rng.randint(3, height)) for i in ids[1:]}
            tileset["tiles"] = [{"id": i, "image": self.picture(*self.sizes.get(first + i, (width, height)))} for i in ids]
        else:
            margin, spacing, columns, rows = (rng.randint(low, 3) for low in (0, 0, 1, 2))
            key = (255, 0, 255) if rng.random() < 0.3 else None
            tileset.update(margin=margin, spacing=spacing, **({"transparentcolor": "#ff00ff"} if key else {}))
            tileset["image"] = self.picture(margin + columns * (width + spacing) - spacing + rng.randint(0, 4),
                                            margin + rows * (height + spacing) - spacing + rng.randint(0, 4), key)
            ids = list(range(columns * rows))
            if rng.random() < 0.3:
                tileset["tiles"] = [{"id": 0, "animation": [{"tileid": i, "duration": 90} for i in (1, 0)]}]
        self.sizes = {first + i: (width, height) for i in ids} | self.sizes
        self.gids += [first + i for i in ids]
        if rng.random() < 0.5:
            return {"firstgid": first, "source": save(self.folder / self.name(rng.choice([".tsx", ".tsj"])), tileset)}
        return {"firstgid": first, **tileset}

    def gid(self, turns):
        hexagonal = self.orientation == "hexagonal"
        allowed = 0b1100 | (0 if not turns or (hexagonal and self.exact) else 0b11 if hexagonal else 0b10)
        # When a flipped picture's edge halves a row of pixels, Qt repeats its top row and drops its last.
        if self.exact and self.orientation == "isometric" and (self.cell[1] % 2 or not turns):
            allowed = 0
        return self.rng.choice(self.gids) | (self.rng.getrandbits(4) & allowed if self.rng.random() < 0.4 else 0) << 28

    def cells(self, width, height, encoding):
        return encode_cells([self.gid(True) if self.rng.random() < 0.6 else 0 for _ in range(width * height)], encoding)

    def layers(self, depth):
        kinds = ["tilelayer", "objectgroup", "imagelayer"] + ["group"] * (depth < 2)
        return [self.layer(depth, self.rng.choice(kinds)) for _ in range(self.rng.randint(1, 3))]

    def layer(self, depth, kind):
        rng = self.rng
        self.count += 1
        layer = {"type": kind, "id": self.count, "name": f"{kind} {self.count}", "visible": rng.random() < 0.9,
                 "opacity": rng.choice([1, 1, 0.75, 0.4]), "x": 0, "y": 0}
        if rng.random() < 0.4:
            layer.update(offsetx=rng.randint(-20, 20) + rng.choice([0, 0, 0.3]), offsety=rng.randint(-20, 20))
        if rng.random() < 0.25:
            layer["tintcolor"] = "#" + rng.choice(["", "c0"]) + f"{rng.getrandbits(24):06x}"
        if rng.random() < 0.2:
            layer["parallaxx"] = 0.5
        if kind == "group":
            layer["layers"] = self.layers(depth + 1)
        elif kind == "imagelayer":
            layer.update(image=self.picture(rng.randint(5, 80), rng.randint(5, 80)),
                         # Tiled 1.8 reads these from XML alone.
                         **{name: rng.random() < 0.4 and not self.json for name in ("repeatx", "repeaty")})
        elif kind == "objectgroup":
            layer.update(draworder=rng.choice(["topdown", "index"]), objects=[self.object() for _ in range(6)])
        else:
            encoding = rng.choice(["csv", "", "zlib", "gzip", "zstd"] + ["xml"] * (not self.json))
            plain = encoding in ("csv", "xml")
            layer.update(width=self.size[0], height=self.size[1], encoding=encoding if plain else "base64",
                         compression="" if plain else encoding)
            if self.infinite:
                places = rng.sample([(x, y) for x in (-16, 0) for y in (-16, 0, 16)], 2)
                layer["chunks"] = [{"x": x, "y": y, "width": 16, "height": 16, "data": self.cells(16, 16, encoding)}
                                   for x, y in places]
            else:
                layer["data"] = self.cells(*self.size, encoding)
        return layer

    def object(self):
        rng = self.rng
        self.count += 1
        gid = self.gid(False)
        width, height = self.sizes[gid & 0xFFFFFFF] if self.json or rng.random() < 0.5 else (0, 0)
        item = {"id": self.count, "gid": gid, "visible": rng.random() < 0.9, "width": width, "height": height,
                "x": rng.randint(0, self.size[0] * self.cell[0]), "y": rng.randint(0, self.size[1] * self.cell[1]),
                "rotation": rng.choice([0, 0, 0, 90, 180, -90])}
        if self.orientation == "isometric" or any(side % 2 for side in self.sizes[gid & 0xFFFFFFF]):
            item.update(rotation=0, gid=gid & 0xFFFFFFF if self.exact else gid)
        if self.orientation == "isometric":  # Anywhere else, rounding decides between two pixels.
            item.update({axis: item[axis] // self.cell[1] * self.cell[1] for axis in "xy"})
        if not self.exact:
            item.update(width=rng.uniform(20, 90), height=rng.uniform(20, 90), rotation=rng.uniform(-180, 180))
        return item
