"""CPU time for moving sprites, beside SDL3's renderer, Allegro 5 and LÖVE.

Each contender draws the same items, with linear filtering, in a 1280 x 720 window under Xvfb; their pictures are
compared first. The time runs from the first public call to the swap, with the rasteriser off, or with llvmpipe
on one thread for the "frame" cases. A figure is the median of three interleaved runs' median frames. In the
"shapes" cases Minnow alone also draws a circle and an ellipse, which puts their code in its shader.
Name cases on the command line to run only those.
"""
from drawing.scenes import Case, main

CASES = [
    Case("upright", "upright", 5),
    Case("rotated", "rotated", 8),
    Case("mixed", "mixed", 40),
    Case("mixed-atlas", "atlas", 6),
    Case("frame", "atlas", 1, count=10_000, rasterised=True),
    Case("frame-small", "atlas", None, count=10_000, rasterised=True, shrink=5),
    Case("frame-shapes", "with-shapes", None, peer_style="atlas", count=10_000, rasterised=True),
    Case("atlas-shapes", "with-shapes", None, peers=["SDL3"], peer_style="atlas"),
    Case("thousand", "atlas", None, peers=["SDL3"], count=1000),
    Case("million", "atlas", None, peers=["SDL3"], count=1_000_000),
    Case("sorted", "sorted", None, peers=[]),
]

if __name__ == "__main__":
    main("sprites", CASES)
