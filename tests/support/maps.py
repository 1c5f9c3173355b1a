"""Rendering maps with Minnow and with Tiled."""
import os
import subprocess

import numpy as np
from PIL import Image

from support import minnow

NO_DISPLAY = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}


def premultiplied(path):
    return np.asarray(Image.open(path).convert("RGBA").convert("RGBa")).astype(np.int16)


def render(path, output, *options):
    minnow("render", path, "-o", output, *options)
    return premultiplied(output)


def share_unlike_tiled(path, folder, tiled_path=None):
    """Of the pixels that either side drew, the share that differs visibly."""
    subprocess.run(["tmxrasterizer", "--no-smoothing", tiled_path or path, folder / "tiled.png"], env=NO_DISPLAY,
                   check=True, capture_output=True)
    ours, theirs = render(path, folder / "ours.png"), premultiplied(folder / "tiled.png")
    assert ours.shape == theirs.shape
    return (np.abs(ours - theirs).max(2) > 8).sum() / max(1, (np.maximum(ours, theirs)[..., 3] > 0).sum())
