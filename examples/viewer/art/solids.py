"""A small ray caster for convex solids, seen from the isometric camera. A unit is the side of a cell."""
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor, ImageFilter

Array = NDArray[np.float64]
Triple = tuple[float, float, float]
Pattern = Callable[[Array, Array], Array]  # From places and normals to brightness.

TO_EYE = np.array([0.6124, 0.6124, 0.5])
RIGHT, DOWN = np.array([0.7071, -0.7071, 0]), np.array([0.3536, 0.3536, -0.866])
TO_SUN = np.array([-0.26, 0.56, 0.787])
PIXELS = 64 * math.sqrt(2)  # In a unit, which makes a cell 128 by 64.
SAMPLES = 2  # Each way in a pixel.


def rgb(color: str) -> Array:
    return np.array(ImageColor.getrgb(color)) / 255


@dataclass(frozen=True)
class Light:
    sun: str
    sky: str
    shadow: str  # On the ground.
    snow: str | None = None  # Lies on what faces upwards.
    lamps: bool = False


@dataclass(frozen=True)
class Paint:
    color: str
    pattern: Pattern | None = None
    glows: bool = False  # When the lamps are lit.
    bare: bool = False  # Snow does not settle on it.


@dataclass(frozen=True)
class Solid:
    """The points p with normals @ p <= distances. `corners` are those of a box round them."""

    normals: Array
    distances: Array
    corners: Array
    paint: Paint

    def mapped(self, matrix: Array) -> "Solid":
        return replace(self, normals=self.normals @ np.linalg.inv(matrix), corners=self.corners @ matrix.T)

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Solid":
        step = np.array([x, y, z])
        return replace(self, distances=self.distances + self.normals @ step, corners=self.corners + step)

    def turned(self, axis: str, degrees: float) -> "Solid":
        a, b = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        matrix, angle = np.eye(3), math.radians(degrees)
        matrix[a, a] = matrix[b, b] = math.cos(angle)
        matrix[b, a], matrix[a, b] = math.sin(angle), -math.sin(angle)
        return self.mapped(matrix)

    def scaled(self, x: float, y: float, z: float) -> "Solid":
        return self.mapped(np.diag([x, y, z]))


def unit_solid(planes: ArrayLike, paint: Paint | str, low: float = 0, reach: float = 1) -> Solid:
    rows = np.array(planes, float)
    corners = np.array(list(product((-reach, reach), (-reach, reach), (low, reach))))
    return Solid(rows[:, :3], rows[:, 3], corners, Paint(paint) if isinstance(paint, str) else paint)


def cone(paint: Paint | str, radius: float, height: float, top: float = 0, sides: int = 12) -> Solid:
    """Stands on the origin, and narrows to `top` times its radius."""
    angles = np.arange(sides) * math.tau / sides
    walls = [(math.cos(angle), math.sin(angle), 1 - top, 1) for angle in angles]
    reach = max(top, 1) / math.cos(math.pi / sides)
    return unit_solid([*walls, (0, 0, 1, 1), (0, 0, -1, 0)], paint, 0, reach).scaled(radius, radius, height)


def box(paint: Paint | str, x: float, y: float, z: float, top: float = 1) -> Solid:
    return cone(paint, 0.5, 1, top, 4).scaled(x, y, z)


def gable(paint: Paint | str, x: float, y: float, z: float) -> Solid:
    """Its ridge runs along x."""
    planes = [(1, 0, 0, 1), (-1, 0, 0, 1), (0, 1, 1, 1), (0, -1, 1, 1), (0, 0, -1, 0)]
    return unit_solid(planes, paint).scaled(x / 2, y / 2, z)


def lump(paint: Paint | str, radius: float, facets: int = 26, seed: int = 0) -> Solid:
    """A ball cut into uneven facets, about the origin."""
    index, noise = np.arange(facets), np.random.default_rng(seed)
    z = 1 - (2 * index + 1) / facets
    normals = np.stack([np.sqrt(1 - z * z) * np.cos(index * 2.4 + seed),
                        np.sqrt(1 - z * z) * np.sin(index * 2.4 + seed), z], 1)
    planes = np.column_stack([normals, 1 + noise.uniform(-1, 1, facets) * 1.5 / facets])
    return unit_solid(planes, paint, -1.4, 1.4).scaled(radius, radius, radius)


def cast(solids: Sequence[Solid], origins: Array, way: Array) -> tuple[Array, NDArray[np.int64], Array]:
    """Along each line, the hit that lies farthest towards `way`: how far, which solid (or -1), its normal."""
    across = np.cross(way, [0, 0, 1])
    basis = np.stack([across, np.cross(way, across)])
    flat = basis @ origins.T
    depth, which, normal = np.full(len(origins), -np.inf), np.full(len(origins), -1), np.zeros_like(origins)
    for number, solid in enumerate(solids):
        outline = solid.corners @ basis.T
        low, high = outline.min(0), outline.max(0)
        near = np.flatnonzero((flat[0] > low[0]) & (flat[0] < high[0]) & (flat[1] > low[1]) & (flat[1] < high[1]))
        slopes = solid.normals @ way + 1e-9
        crossings = (solid.distances - origins[near] @ solid.normals.T) / slopes
        exits = crossings[:, slopes > 0]
        leaves = exits.min(1)
        hit = (leaves > crossings[:, slopes < 0].max(1)) & (leaves > depth[near])
        depth[near[hit]], which[near[hit]] = leaves[hit], number
        normal[near[hit]] = solid.normals[slopes > 0][exits[hit].argmin(1)]
    return depth, which, normal / np.maximum(np.linalg.norm(normal, axis=1, keepdims=True), 1e-9)


def lit(solids: Sequence[Solid], which: NDArray[np.int64], places: Array, normals: Array, light: Light) -> Array:
    facing = np.clip(normals @ TO_SUN * 1.25, 0, 1)
    sun = np.where(cast(solids, places + normals * 0.004, TO_SUN)[0] > 0, 0.12, 1) * facing
    sky = (0.93 + 0.07 * normals[:, 2] + 0.05 * normals[:, 1]) * np.clip(0.84 + places[:, 2] * 0.5, 0.8, 1)
    shade = rgb(light.sky) * sky[:, None]
    shade += (rgb(light.sun) - shade) * sun[:, None]
    for number, solid in enumerate(solids):
        own, paint = which == number, solid.paint
        colors = np.tile(rgb(paint.color), (own.sum(), 1))
        if paint.pattern:
            colors *= paint.pattern(places[own], normals[own])[:, None]
        if light.snow and not paint.bare:
            colors[normals[own, 2] > 0.56] = rgb(light.snow)
        shade[own] = rgb("#ffd777") if paint.glows and light.lamps else shade[own] * colors
    return shade


def blurred(mask: NDArray[np.bool_], radius: float) -> Array:
    picture = Image.fromarray(mask.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(radius))
    return np.asarray(picture) / 255


def tinted(color: str, alpha: Array) -> Image.Image:
    picture = Image.new("RGBA", alpha.shape[::-1], color)
    picture.putalpha(Image.fromarray((alpha * 255).astype(np.uint8)))
    return picture


def photograph(solids: Sequence[Solid], size: tuple[int, int], anchor: tuple[int, int], light: Light,
               shadow: bool = True) -> Image.Image:
    """The solids with their shadow on the ground. The origin lands on the pixel `anchor`."""
    rows, columns = (np.mgrid[:size[1] * SAMPLES, :size[0] * SAMPLES] + 0.5) / SAMPLES
    origins = ((columns.reshape(-1, 1) - anchor[0]) * RIGHT + (rows.reshape(-1, 1) - anchor[1]) * DOWN) / PIXELS
    floor = origins - TO_EYE * origins[:, 2:] / TO_EYE[2]
    depth, which, normals = cast(solids, origins, TO_EYE)
    seen = origins[:, 2] + depth * TO_EYE[2] > 0
    pixels = np.zeros((len(origins), 4))
    pixels[seen, :3] = lit(solids, which[seen], origins[seen] + depth[seen, None] * TO_EYE, normals[seen], light)
    pixels[seen, 3] = 1
    picture = Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8).reshape(*rows.shape, 4))
    if shadow:
        ground = floor.reshape(*rows.shape, 3)[::SAMPLES, ::SAMPLES]
        shaded = (cast(solids, ground.reshape(-1, 3), TO_SUN)[0] > 0).reshape(ground.shape[:2])
        under = tinted(light.shadow, 0.3 * blurred(shaded, 1.5) + 0.1 * blurred(shaded, 5))
        lamps = [solid.corners.mean(0) for solid in solids if solid.paint.glows and light.lamps]
        if lamps:
            reach = min(anchor[0] / PIXELS, 1.5)
            spread = np.linalg.norm(ground[..., :2] - np.mean(lamps, 0)[:2], axis=2) / reach
            under.alpha_composite(tinted("#ffc05a", 0.8 * np.clip(1 - spread ** 2, 0, 1) ** 2))
        return Image.alpha_composite(under, picture.reduce(SAMPLES))
    return picture.reduce(SAMPLES)


def courses(height: float, length: float, joint: float = 0.14, variety: float = 0.06) -> Pattern:
    """Bricks, planks or roof tiles, in level rows."""
    def pattern(places: Array, normals: Array) -> Array:
        along = places[:, 0] * normals[:, 1] - places[:, 1] * normals[:, 0]
        row, up = np.divmod(places[:, 2] / height + 0.01, 1)
        piece, within = np.divmod(along / length + row / 2, 1)
        in_joint = (up < 0.16) | (within < 0.012 / length)
        wall: Array = 1 + variety * np.sin(piece * 12.9 + row * 78.2) - joint * in_joint
        return np.where(normals[:, 2] > 0.95, 1, wall)
    return pattern
