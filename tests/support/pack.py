"""Reading the pack and assets.h that a game's bake left in the cache."""
import re
import struct
from pathlib import Path

import numpy as np

from support import minnow

EMPTY_GAME = '#include <minnow.h>\n#include "assets.h"\ntypedef struct { int32_t n; } game;\nMN_GAME(game, .title = "")\n'


class Baked:
    def __init__(self, folder):
        flags = minnow("build", folder, "--print-flags").stdout.splitlines()
        [include] = [Path(flag[2:]) for flag in flags if "/minnow/games/" in flag]
        self.cache = include.parent
        self.names = set(re.findall(r"#define (\w+)", (include / "assets.h").read_text()))
        self.bytes = (self.cache / "bake/assets.pack").read_bytes()
        self.blobs = {}
        for index in range(struct.unpack_from("<I", self.bytes, 12)[0]):
            kind, _, name, offset, size = struct.unpack_from("<4s4I", self.bytes, 24 + 20 * index)
            name = self.bytes[name:self.bytes.index(0, name)].decode(errors="replace")
            self.blobs[kind[::-1].decode(), name] = memoryview(self.bytes)[offset:offset + size]

    def pieces(self, name):
        """(left, top, width, height, page, x, y) of each piece of an image."""
        return list(struct.iter_unpack("<2i5H2x", self.blobs["IMAG", name][28:]))

    def bordered(self, piece):
        _, _, width, height, page, x, y = piece
        blob = self.blobs["PAGE", f"page {page}"]
        pixels = np.frombuffer(blob[8:], np.uint8).reshape(-1, struct.unpack_from("<I", blob)[0], 4)
        return pixels[y - 1:y + height + 1, x - 1:x + width + 1]

    def image(self, name):
        """The premultiplied image, put together again from the pages."""
        width, height = struct.unpack_from("<2I", self.blobs["IMAG", name])
        whole = np.zeros((height, width, 4), np.int32)
        for piece in self.pieces(name):
            left, top, width, height = piece[:4]
            whole[top:top + height, left:left + width] = self.bordered(piece)[1:-1, 1:-1]
        return whole


def premultiplied(straight):
    result = np.array(straight, np.int32)
    result[..., :3] = np.rint(result[..., :3] * result[..., 3:] / 255)
    return result
