"""Making pictures for `minnow pack`, and cutting them back out of what it writes."""
import json

import numpy as np
from PIL import Image

from . import pixels


def blob(width, height, seed, margin=(0, 0, 0, 0)):
    """Noise with some clear pixels, opaque corners, and a clear margin: left, top, right, bottom."""
    random = np.random.default_rng(seed)
    noise = random.integers(1, 256, (height, width, 4), np.uint8)
    noise[..., 3] = random.choice([0, 128, 255, 255], (height, width))
    noise[0, 0, 3] = noise[-1, -1, 3] = 255
    return Image.fromarray(np.pad(noise, ((margin[1], margin[3]), (margin[0], margin[2]), (0, 0))))


def assortment(count, seed=0):
    sizes = np.random.default_rng(seed).integers(0, 30, (count, 6))
    return {f"set {i % 3}/é{i}.png": blob(1 + w, 1 + h, i, margin // 6)
            for i, (w, h, margin) in enumerate((row[0], row[1], row[2:]) for row in sizes)}


def visible(picture):
    """An array of the picture with its clear pixels zeroed, since their colour does not show."""
    array = np.array(picture.convert("RGBA") if isinstance(picture, Image.Image) else picture, np.int16)
    array[array[..., 3] == 0] = 0
    return array


def restore(page, x, y, width, height, quarter_turns, left, top, source_width, source_height):
    """A frame as it was. `quarter_turns` anticlockwise undo the packer's turn."""
    across, down = (height, width) if quarter_turns else (width, height)
    image = np.zeros((source_height, source_width, 4), np.int16)
    image[top:top + height, left:left + width] = np.rot90(page[y:y + down, x:x + across], quarter_turns)
    return visible(image)


def unpack(output):
    """Every frame of the JSON atlas at OUT, by name."""
    frames = {}
    for index in output.parent.glob(output.name + "*.json"):
        data = json.loads(index.read_text())
        page = pixels(index.parent / data["meta"]["image"])
        assert data["meta"]["size"] == {"w": page.shape[1], "h": page.shape[0]}
        for name, entry in data["frames"].items():
            kept = entry["spriteSourceSize"]
            frames[name] = restore(page, *(entry["frame"][key] for key in "xywh"), int(entry["rotated"]),
                                   kept["x"], kept["y"], entry["sourceSize"]["w"], entry["sourceSize"]["h"])
    return frames


def assert_same(frames, sources):
    assert frames.keys() == sources.keys()
    for name, source in sources.items():
        assert np.array_equal(frames[name], visible(source)), name
