"""Editing level files as the editor does, and reading them back through Tiled."""
import base64
import json
import struct
import subprocess
import zlib

from support import MINNOW
from support.maps import NO_DISPLAY

CHANGE, REMOVE, ADD, COPY = range(4)
TEXT, INT, FLOAT, BOOL = range(4)
NEW_LAYER, POINT = -1, 4


def edit(path, *changes, original=None, status=0):
    done = subprocess.run([MINNOW.parent / "tests/edit_level", original or path, path, json.dumps(changes)],
                          capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout.strip()


def cells_of(layer):
    cells = {}
    for piece in layer.pop("chunks", None) or [{**layer, "data": layer.pop("data", [])}]:
        gids = piece["data"]
        if isinstance(gids, str):
            raw, method = base64.b64decode(gids), layer.get("compression")
            raw = subprocess.run(["zstd", "-d"], input=raw, capture_output=True).stdout if method == "zstd" else \
                zlib.decompress(raw, 47) if method else raw
            gids = struct.unpack(f"<{len(raw) // 4}I", raw)
        cells |= {(piece["x"] + i % piece["width"], piece["y"] + i // piece["width"]): gid for i, gid in enumerate(gids) if gid}
    return cells


def as_tiled_reads(path):
    """The map as Tiled exports it, with its layers in one list and their cells as {(x, y): gid}."""
    def flattened(parent):
        for layer in parent.pop("layers", []):
            if layer["type"] == "tilelayer":
                layer["cells"] = cells_of(layer)
            yield {key: value for key, value in layer.items() if key not in ("layers", "startx", "starty", "width", "height")}
            yield from flattened(layer)

    export = path.with_name("export.json")
    subprocess.run(["tiled", "--export-map", "json", path, export], env=NO_DISPLAY, check=True, capture_output=True)
    document = json.loads(export.read_text())
    return {"layers": list(flattened(document)), **document}


def objects_of(document):
    return [item for layer in document["layers"] for item in layer.get("objects", [])]
