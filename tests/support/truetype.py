"""Writes tiny TrueType fonts whose glyphs are squares on a grid."""
import struct
import zlib


def glyph(rows, cell):
    squares = [(x, len(rows) - 1 - y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    points = [((x + dx) * cell, (y + dy) * cell) for x, y in squares for dx, dy in ((0, 0), (0, 1), (1, 1), (1, 0))]
    if not points:
        return b""
    xs, ys = zip(*points)
    steps = [now - before for axis in (xs, ys) for before, now in zip((0, *axis), axis)]
    return (struct.pack(">5h", len(squares), min(xs), min(ys), max(xs), max(ys))
            + struct.pack(f">{len(squares)}HH", *range(3, len(points), 4), 0)
            + b"\1" * len(points) + struct.pack(f">{len(steps)}h", *steps))


def tables(pictures, kerning=(), cell=100, em=8):
    """`pictures` maps characters to rows of "#" and "."; `kerning` is (first, second, cells), in a kern table."""
    letters = sorted(pictures)
    outlines = [b""] + [glyph(pictures[letter], cell) for letter in letters]
    offsets = [sum(map(len, outlines[:i])) for i in range(len(outlines) + 1)]
    advances = [0] + [(len(pictures[letter][0]) + 1) * cell for letter in letters]
    groups = b"".join(struct.pack(">3I", ord(letter), ord(letter), i + 1) for i, letter in enumerate(letters))
    pairs = sorted((letters.index(a) + 1, letters.index(b) + 1, cells * cell) for a, b, cells in kerning)
    return {
        b"cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(letters)) + groups,
        b"glyf": b"".join(outlines),
        b"head": struct.pack(">4I2H16x4h2H3h", 1 << 16, 0, 0, 0x5F0F3CF5, 0, em * cell, 0, 0, 0, 0, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(">I3h24xH", 1 << 16, (em - 2) * cell, -2 * cell, 0, len(outlines)),
        b"hmtx": b"".join(struct.pack(">H", advance) + (outline[2:4] or b"\0\0")
                          for advance, outline in zip(advances, outlines)),
        b"kern": struct.pack(">6H6x", 0, 1, 0, 14 + 6 * len(pairs), 1, len(pairs))
                 + b"".join(struct.pack(">2Hh", *pair) for pair in pairs),
        b"loca": struct.pack(f">{len(offsets)}I", *offsets),
        b"maxp": struct.pack(">I3H20x", 1 << 16, len(outlines), 256, 64),
        b"name": struct.pack(">3H", 0, 0, 6),
    }


def font(contents, start=0):
    directory, body = struct.pack(">IH6x", 1 << 16, len(contents)), b""
    for tag, table in contents.items():
        directory += tag + struct.pack(">3I", 0, start + 12 + 16 * len(contents) + len(body), len(table))
        body += table + b"\0" * (-len(table) % 4)
    return directory + body


def collection(*faces):
    header, body = b"ttcf" + struct.pack(">2I", 1 << 16, len(faces)), b""
    for face in faces:
        start = 12 + 4 * len(faces) + len(body)
        header += struct.pack(">I", start)
        body += font(face, start)
    return header + body


def woff(contents):
    directory, body, start = b"", b"", 44 + 20 * len(contents)
    for tag, table in contents.items():
        stored = min(table, zlib.compress(table), key=len)
        directory += tag + struct.pack(">4I", start + len(body), len(stored), len(table), 0)
        body += stored + b"\0" * (-len(stored) % 4)
    header = struct.pack(">2I2HI24x", 1 << 16, start + len(body), len(contents), 0, len(font(contents)))
    return b"wOFF" + header + directory + body
