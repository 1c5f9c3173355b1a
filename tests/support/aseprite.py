"""Writes Aseprite files, following docs/ase-file-specs.md in Aseprite's source."""
import zlib
from struct import pack

import numpy as np


def chunk(kind, data):
    return pack("<IH", len(data) + 6, kind) + data


def string(text):
    return pack("<H", len(text.encode())) + text.encode()


def layer(name="layer", flags=1, kind=0, level=0, blend=0, opacity=255):
    """Kinds: 0 pixels, 1 group, 2 tile map of tileset 0."""
    return chunk(0x2004, pack("<HHH4xHB3x", flags, kind, level, blend, opacity) + string(name) + bytes(4 * (kind == 2)))


def cel_chunk(index, kind, data, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, pack("<HhhBHh5x", index, x, y, opacity, kind, z) + data)


def cel(index, rows, **place):
    array = np.array(rows, np.uint8)
    return cel_chunk(index, 2, pack("<HH", array.shape[1], array.shape[0]) + zlib.compress(array.tobytes()), **place)


def link(index, frame):
    return cel_chunk(index, 1, pack("<H", frame))


FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def tile_cel(index, rows):
    head = pack("<HHHIIII10x", len(rows[0]), len(rows), 32, TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE)
    return cel_chunk(index, 3, head + zlib.compress(np.array(rows, "<u4").tobytes()))


def tileset(tiles):
    array = np.array(tiles, np.uint8)
    data = zlib.compress(array.tobytes())
    head = pack("<IIIHHh14x", 0, 6, len(array), array.shape[2], array.shape[1], 1)
    return chunk(0x2023, head + string("tiles") + pack("<I", len(data)) + data)


def palette(colours):
    entries = b"".join(pack("<H4B", 0, *colour) for colour in colours)
    return chunk(0x2019, pack("<III8x", len(colours), 0, len(colours) - 1) + entries)


def tags(*entries):
    """Each is (name, first, last, direction, repeats)."""
    return chunk(0x2018, pack("<H8x", len(entries)) + b"".join(pack("<HHBH10x", *rest) + string(name)
                                                               for name, *rest in entries))


def slice_keys(name, *keys, centre=False, pivot=False):
    """Each key is (frame, x, y, width, height), then the centre's four numbers, then the pivot's two."""
    return chunk(0x2022, pack("<III", len(keys), centre + 2 * pivot, 0) + string(name) +
                 b"".join(pack(f"<{len(key)}i", *key) for key in keys))


def sprite(width, height, *frames, depth=32, flags=1, durations=None):
    """Each frame is a list of chunks."""
    body = b""
    for chunks, duration in zip(frames, durations or [100] * len(frames)):
        data = b"".join(chunks)
        body += pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), duration, len(chunks)) + data
    return pack("<IHHHHHIH", len(body) + 128, 0xA5E0, len(frames), width, height, depth, flags, 100).ljust(128, b"\0") + body
