"""CPU time for anti-aliased lines two pixels wide, each of its own colour, beside LÖVE and Allegro 5.

The method is that of the sprites benchmark. LÖVE draws smooth lines; Allegro, which has none, multisamples.
"""
from drawing.scenes import Case, main

PEERS = ["Allegro", "LÖVE"]
CASES = [
    Case("segments", "lines", 12, PEERS),
    Case("frame", "lines", None, PEERS, count=10_000, rasterised=True),
]

if __name__ == "__main__":
    main("lines", CASES)
