"""CPU time for moving sprites, beside SDL3's renderer, Allegro 5 and LÖVE."""
from drawing.scenes import Case, main

CASES = [
    Case("upright", "upright", 5),
    Case("rotated", "rotated", 8),
    Case("mixed", "mixed", 40),
    Case("mixed-atlas", "atlas", 6),
    Case("frame", "atlas", 1, count=10_000, rasterised=True),
    Case("frame-small", "atlas", None, count=10_000, rasterised=True, shrink=5),
    Case("frame-shapes", "with-shapes", None, peer_style="atlas", count=10_000, rasterised=True),
    Case("thousand", "atlas", None, peers=["SDL3"], count=1000),
    Case("million", "atlas", None, peers=["SDL3"], count=1_000_000),
    Case("sorted", "sorted", None, peers=[]),
]

if __name__ == "__main__":
    main("sprites", CASES)
