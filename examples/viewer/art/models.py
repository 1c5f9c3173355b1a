"""Everything that stands on the ground, as lists of solids."""
import math
import random

from .solids import Paint, Solid, box, cone, courses, gable, lump

Model = list[Solid]
BRICKS, SHINGLES, PLANKS = courses(0.13, 0.26), courses(0.09, 0.13, 0.16), courses(0.11, 3, 0.2)
WOOD, DARK_WOOD, LINEN = "#b9814f", Paint("#71452f", bare=True), "#fff6e3"
WINDOW = Paint("#35527a", glows=True, bare=True)


def turned(model: Model, degrees: float) -> Model:
    return [solid.turned("z", degrees) for solid in model]


def placed(model: Model, x: float = 0, y: float = 0, z: float = 0, scale: float = 1) -> Model:
    return [solid.scaled(scale, scale, scale).at(x, y, z) for solid in model]


def tree(color: str, seed: int) -> Model:
    rng = random.Random(seed)
    model = [cone(DARK_WOOD, 0.075, 0.7, 0.6, 6), lump(color, 0.36, 30, seed).at(z=1.02)]
    for bough in range(4):
        angle = bough * 1.6 + rng.random()
        model.append(lump(color, rng.uniform(0.2, 0.28), 22, seed + bough)
                     .at(0.27 * math.cos(angle), 0.27 * math.sin(angle), rng.uniform(0.66, 0.9)))
    return placed(model, rng.uniform(-0.12, 0.12), rng.uniform(-0.12, 0.12), scale=rng.uniform(0.85, 1.1))


def pine(color: str, seed: int, snowy: bool = False) -> Model:
    rng, model = random.Random(seed), [cone(DARK_WOOD, 0.07, 0.4, 0.8, 6)]
    for tier in range(4):
        radius, base, turn = 0.43 - tier * 0.085, 0.24 + tier * 0.3, rng.uniform(0, 50)
        model.append(cone(Paint(color, bare=True), radius, 0.52, 0, 7).turned("z", turn).at(z=base))
        if snowy:
            model.append(cone("#ffffff", radius * 0.8, 0.42, 0, 7).turned("z", turn + 9).at(z=base + 0.125))
    return placed(model, rng.uniform(-0.15, 0.15), rng.uniform(-0.15, 0.15), scale=rng.uniform(0.8, 1.15))


def palm(seed: int) -> Model:
    rng = random.Random(seed)
    model = [cone("#b98552", 0.05, 0.19, 1.35, 6).at(0.007 * ring ** 2, 0, ring * 0.17) for ring in range(7)]
    for leaf in range(8):
        color, lift = ("#3fae5a", "#66c653")[leaf % 2], rng.uniform(-12, 8)
        inner = box(color, 0.025, 0.05, 0.3, 3.2).turned("y", 90)
        outer = box(color, 0.06, 0.16, 0.36, 0).turned("y", 142).at(0.29)
        model += [part.turned("y", lift - 18).turned("z", leaf * 45).at(0.27, 0, 1.18) for part in (inner, outer)]
    return placed(turned(model, rng.choice([-45, 135, 40])), scale=rng.uniform(0.9, 1.15))


def cactus(seed: int) -> Model:
    model = [cone("#4fa56b", 0.085, 0.7, 1, 8), lump("#4fa56b", 0.085).at(z=0.7), lump("#ff7fa0", 0.04).at(z=0.8)]
    for side, height in ((1, 0.25), (-1, 0.38)):
        model += [cone("#4fa56b", 0.05, 0.22, 1, 8).turned("y", 90 * side).at(z=height),
                  cone("#4fa56b", 0.055, 0.26, 0.8, 8).at(0.21 * side, 0, height - 0.04)]
    return turned(model, -45 + seed * 37 % 50)


def cluster(color: str, seed: int, size: float, facets: int) -> Model:
    """Rocks or a bush."""
    rng = random.Random(seed)
    return [lump(color, size * share, facets, seed + part)
            .at(rng.uniform(-0.25, 0.25), rng.uniform(-0.25, 0.25), size * share * 0.4)
            for part, share in enumerate((1, 0.7, 0.5))]


def flowers(color: str, seed: int) -> Model:
    rng, model = random.Random(seed), []
    for _ in range(7):
        x, y = rng.uniform(-0.38, 0.38), rng.uniform(-0.38, 0.38)
        model += [cone("#4c9a45", 0.025, 0.11, 0.2, 4).at(x, y), lump(color, 0.036, 12).at(x, y, 0.11)]
    return model


def crop(color: str, tall: bool) -> Model:
    model = [gable("#94613d", 1, 0.32, 0.06).at(y=row / 3) for row in (-1, 0, 1)]
    for index in range(18 if tall else 9):
        plant = cone(color, 0.035, 0.26 + index * 7 % 5 * 0.02, 1.9, 5) if tall else lump(color, 0.11, 18, index)
        model.append(plant.at((index // 3 + 0.5) / (6 if tall else 3) - 0.5, (index % 3 - 1) / 3, 0.02 if tall else 0.1))
    return model


def window(x: float, y: float, z: float, frame: str = LINEN) -> Model:
    """On a wall that faces +y."""
    return [box(frame, 0.26, 0.03, 0.29).at(x, y, z), box(WINDOW, 0.19, 0.045, 0.22).at(x, y, z + 0.035),
            box(frame, 0.02, 0.055, 0.29).at(x, y, z)]


def house(roof: str, wall: Paint, floors: int = 1) -> Model:
    eaves = 0.3 + 0.5 * floors
    model = [box(Paint("#a9a6a8", BRICKS), 1.66, 1.26, 0.16), box(wall, 1.6, 1.2, eaves),
             gable(wall, 1.6, 1.2, 0.6).at(z=eaves), box(DARK_WOOD, 0.28, 0.06, 0.54).at(0, 0.62),
             box("#bdb9b8", 0.42, 0.24, 0.07).at(0, 0.72), box(DARK_WOOD, 1.92, 0.08, 0.06).at(z=eaves + 0.65),
             box(Paint("#c9b7a6", BRICKS), 0.2, 0.2, 0.6).at(-0.45, 0.2, eaves + 0.3),
             box("#6c6064", 0.25, 0.25, 0.05).at(-0.45, 0.2, eaves + 0.9)]
    slope = box(Paint(roof, SHINGLES), 1.88, 1.04, 0.06).at(y=0.52).turned("x", -45).at(z=eaves + 0.62)
    model += [slope, slope.turned("z", 180)]
    model += [box(DARK_WOOD, 0.07, 0.07, eaves).at(x, y) for x in (-0.78, 0.78) for y in (-0.58, 0.58)]
    for floor in range(floors):
        z = 0.28 + floor * 0.55
        model += [*window(-0.46, 0.6, z), *window(0.46, 0.6, z), box(DARK_WOOD, 1.63, 1.23, 0.05).at(z=z + 0.42),
                  *turned(window(-0.25, 0.8, z) + window(0.25, 0.8, z), -90)]
    return model + turned(window(0, 0.8, eaves + 0.04), -90)


def adobe(awning: str, dome: str | None) -> Model:
    clay = "#fbe7c6"
    model = [box(clay, 1.5, 1.4, 0.85, 0.96), box("#e3b98a", 1.3, 1.2, 0.86),
             box(DARK_WOOD, 0.3, 0.06, 0.55).at(-0.25, 0.69), *window(0.35, 0.69, 0.35, "#3fa7b8"),
             *turned(window(-0.3, 0.74, 0.35, "#3fa7b8") + window(0.3, 0.74, 0.35, "#3fa7b8"), -90)]
    model += [box(DARK_WOOD, 1.6, 0.05, 0.05).at(0, beam * 0.28, 0.72) for beam in range(-2, 3)]
    model += [box((awning, LINEN)[strip % 2], 0.13, 0.45, 0.02).turned("x", -20).at(strip * 0.13 - 0.51, 0.88, 0.62)
              for strip in range(5)]
    if dome:
        return [*model, cone(clay, 0.5, 1.05, 1), lump(dome, 0.48, 70).at(z=1.1), cone("#ffd24a", 0.05, 0.3).at(z=1.55)]
    return [*model, box(clay, 0.8, 0.7, 1.4, 0.95).at(-0.25, -0.25), *window(-0.25, 0.09, 1, "#3fa7b8")]


def mill(phase: float) -> Model:
    model = [cone(Paint(LINEN, BRICKS), 0.62, 1.7, 0.68, 8), cone(Paint("#a9a6a8", BRICKS), 0.66, 0.3, 0.95, 8),
             cone(Paint("#d9574a", SHINGLES), 0.55, 0.65, 0, 8).at(z=1.7), box(DARK_WOOD, 0.28, 0.1, 0.5).at(0, 0.62),
             cone(DARK_WOOD, 0.08, 0.76, 1, 8).turned("x", -90).at(z=1.6), *turned(window(0, 0.53, 0.8), -90)]
    for sail in range(4):
        parts = box(DARK_WOOD, 0.05, 0.05, 1.2), box("#ffffff", 0.28, 0.02, 0.9).at(0.16, 0, 0.28)
        model += [part.turned("y", (sail + phase) * 90 + 20).at(0, 0.7, 1.6) for part in parts]
    return model


def lighthouse() -> Model:
    model = [cone(("#fffaf0", "#e8503f")[band % 2], 0.5 - band * 0.04, 0.4, 1 - 0.04 / (0.5 - band * 0.04), 16)
             .at(z=band * 0.4) for band in range(5)]
    return [*model, cone("#3a4763", 0.36, 0.09, 1.25, 16).at(z=2), cone("#ffe27a", 0.22, 0.33, 1, 8).at(z=2.09),
            cone("#e8503f", 0.33, 0.3).at(z=2.42), box(DARK_WOOD, 0.22, 0.1, 0.36).at(0, 0.46),
            box(WINDOW, 0.1, 0.1, 0.18).at(0, 0.36, 0.9)]


def tower(roof: str, height: float) -> Model:
    stone = Paint("#d9d2c8", BRICKS)
    return [cone(stone, 0.52, height, 0.92), cone(stone, 0.48, 0.2, 1.2).at(z=height - 0.2),
            cone(Paint(roof, SHINGLES), 0.66, 1).at(z=height), cone(DARK_WOOD, 0.015, 0.45, 1, 4).at(z=height + 0.9),
            box("#ffcf45", 0.16, 0.02, 0.34, 0).turned("y", 90).turned("z", -45).at(z=height + 1.26),
            *(box(WINDOW, 0.12, 0.1, 0.26).at(0, 0.46, height - 0.65).turned("z", turn) for turn in (0, -90))]


def keep(roof: str) -> Model:
    stone = Paint("#d9d2c8", BRICKS)
    model = [box(stone, 1.7, 1.7, 1.35), box(DARK_WOOD, 0.44, 0.06, 0.65).at(0, 0.85), *tower(roof, 2.35)]
    for turn in range(4):
        model += turned([box(stone, 0.2, 0.14, 0.2).at(step * 0.375, 0.8, 1.35) for step in range(-2, 3)], turn * 90)
    banners = [box("#c9403c", 0.22, 0.03, 0.6).at(x, 0.86, 0.6) for x in (-0.5, 0.5)]
    return model + banners + turned(window(-0.4, 0.85, 0.7) + window(0.4, 0.85, 0.7), -90)


def wall() -> Model:
    stone = Paint("#d9d2c8", courses(0.13, 0.25))
    return [box(stone, 1, 0.34, 0.78), *(box(stone, 0.25, 0.34, 0.16).at(x, 0, 0.78) for x in (-0.25, 0.25))]


def fence() -> Model:
    return [*(box(WOOD, 0.06, 0.06, 0.32).at(x) for x in (-0.25, 0.25)),
            *(box("#d9a86c", 1, 0.03, 0.05).at(z=z) for z in (0.1, 0.22))]


def pyramid() -> Model:
    stone = Paint("#f5cd88", courses(0.14, 0.3, 0.12))
    return [box(stone, 2.9, 2.9, 2, 0.14), box("#ffd93b", 0.41, 0.41, 0.33, 0).at(z=2),
            box(stone, 0.66, 0.6, 0.6, 0.85).at(0, 1.25), box("#4a3040", 0.28, 0.1, 0.42).at(0, 1.5)]


def column(height: float) -> Model:
    capital = [box("#fdeccb", 0.4, 0.4, 0.1).at(z=height)] if height > 0.9 else []
    return [box("#f0d5a4", 0.46, 0.46, 0.12), cone(Paint("#fdeccb", courses(0.3, 9)), 0.15, height, 0.88, 10), *capital]


def cliff(rock: str, top: str, height: float, seed: int) -> Model:
    strata = Paint(rock, courses(height / 3.1, 0.7, 0.05), bare=True)
    return [solid.turned("z", seed * 23) for solid in
            (cone(strata, 0.74, height - 0.05, 0.92, 7), cone(top, 0.71, 0.1, 1, 7).at(z=height - 0.1))]


def jetty() -> Model:
    boards = [box(("#d2a06a", "#c08b58")[board % 2], 0.185, 0.8, 0.04).at(board * 0.2) for board in range(-2, 3)]
    return boards + [cone(DARK_WOOD, 0.045, 0.2, 1, 6).at(0.4, y) for y in (-0.42, 0.42)]


def boat(sail: str, phase: float) -> Model:
    model = [cone(Paint("#a65a3a", PLANKS), 0.22, 0.26, 1.45, 6).turned("z", 30).scaled(2.4, 1, 1).at(z=-0.05),
             cone("#e9c48d", 0.27, 0.22, 1, 6).turned("z", 30).scaled(2.5, 1, 1), cone(DARK_WOOD, 0.025, 1.5, 1, 6),
             gable(LINEN, 0.02, 1.3, 1.1).turned("z", 90).at(z=0.36),
             gable(sail, 0.03, 0.5, 0.43).turned("z", 90).at(z=1.04)]
    return [solid.turned("x", 3.5 * math.sin(phase * math.tau)) for solid in model]


def stall(color: str) -> Model:
    model = [box(Paint(WOOD, PLANKS), 0.75, 0.45, 0.25)]
    model += [box(DARK_WOOD, 0.035, 0.035, 0.66).at(x, y) for x in (-0.37, 0.37) for y in (-0.24, 0.24)]
    model += [gable((color, LINEN)[strip % 2], 0.17, 0.64, 0.17).at(strip * 0.17, 0, 0.66) for strip in range(-2, 3)]
    return model + [lump(("#ff6b4a", "#ffd24a")[i % 2], 0.06).at(i * 0.14, 0.14, 0.29) for i in range(-2, 3)]


def fountain() -> Model:
    return [cone(Paint("#d9d2c8", BRICKS), 0.5, 0.18, 1, 8), cone("#62d0ea", 0.41, 0.185, 1, 8),
            cone("#d9d2c8", 0.07, 0.45, 1, 8), cone("#d9d2c8", 0.08, 0.1, 2.8, 8).at(z=0.42),
            cone("#62d0ea", 0.18, 0.01, 1, 8).at(z=0.52), cone("#dff8ff", 0.05, 0.22).at(z=0.52)]


def lamp() -> Model:
    return [cone("#39405a", 0.04, 0.7, 0.5, 6), box(Paint("#ffe9a8", glows=True), 0.11, 0.11, 0.17, 1.4).at(z=0.68),
            box("#39405a", 0.2, 0.2, 0.09, 0.1).at(z=0.85)]


def tent(color: str) -> Model:
    return [gable(color, 0.9, 0.9, 0.62), gable("#4a3040", 0.91, 0.42, 0.42)]


def fire(phase: float) -> Model:
    model = [lump("#8f8c98", 0.06, 12, stone).at(0.22, 0, 0.02).turned("z", stone * 45) for stone in range(8)]
    for tongue in range(3):
        height = 0.3 + 0.12 * math.sin((phase + tongue / 3) * math.tau)
        paint = Paint(("#ff7a2e", "#ffc53d", "#ff9d33")[tongue], glows=tongue == 1, bare=True)
        model.append(cone(paint, 0.08, height, 0, 5).at(0.05).turned("z", tongue * 120 - 60))
    return model


def sheep(turn: float) -> Model:
    legs = [box("#4a4050", 0.035, 0.035, 0.12).at(x, y) for x in (-0.1, 0.1) for y in (-0.06, 0.06)]
    body = [lump("#ffffff", 0.13).scaled(1.4, 1, 1).at(z=0.2), lump("#4a4050", 0.065).at(0.2, 0, 0.24)]
    return turned(legs + body, turn)


def snowman() -> Model:
    return [lump("#ffffff", 0.2, 50).at(z=0.16), lump("#ffffff", 0.14, 50).at(z=0.45),
            cone(Paint("#e8503f", bare=True), 0.13, 0.05, 1).at(z=0.33),
            cone(Paint("#30344a", bare=True), 0.09, 0.15, 1).at(z=0.56),
            cone(Paint("#ff9433", bare=True), 0.03, 0.28).turned("x", -90).at(z=0.46)]


def walker(stride: float | None) -> Model:
    """Faces +x. `stride` is how far it is through two steps, or None when it stands."""
    swing = 0 if stride is None else math.sin(stride * math.tau)
    model = [cone("#2f6fd6", 0.125, 0.26, 0.7).at(z=0.19), lump("#ffd2a8", 0.125, 60).at(z=0.55),
             cone("#ffcf45", 0.1, 0.045, 1).at(z=0.42), box("#a8623a", 0.11, 0.18, 0.2).at(-0.14, 0, 0.24),
             cone("#ee4b3c", 0.165, 0.03, 0.9).turned("y", -12).at(z=0.62),
             cone("#ee4b3c", 0.11, 0.24).turned("y", -12).at(z=0.63)]
    for side in (-1, 1):
        model += [lump("#2a2238", 0.018).at(0.115, side * 0.048, 0.55),
                  box("#4a3545", 0.075, 0.065, 0.21).at(z=-0.21).turned("y", 34 * swing * side).at(0, side * 0.055, 0.21),
                  box("#2559b0", 0.055, 0.05, 0.19).at(z=-0.19).turned("y", -40 * swing * side).at(0, side * 0.13, 0.42)]
    return placed(model, z=0.02 * (1 - abs(swing)) * (stride is not None), scale=1.15)
