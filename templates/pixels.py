"""Pixel art from text, for the templates' make_assets.py."""
from PIL import Image

INKS = {"k": "#2b2340", "w": "#fff6e0", "s": "#f7c59f", "r": "#e5534b", "R": "#a8364a", "y": "#ffd45e",
        "Y": "#e0952f", "g": "#7ed367", "G": "#3f9b58", "D": "#276b4f", "b": "#5aa9e6", "B": "#3a66b0",
        "n": "#b07d4f", "N": "#74492f", "e": "#b9bfd0", "E": "#7a7f9a", ".": "#00000000"}


def picture(rows: str, side: int = 16) -> Image.Image:
    """A square with these rows of inks in the middle of its bottom edge. White space parts the rows."""
    image = Image.new("RGBA", (side, side))
    lines = rows.split()
    for y, line in enumerate(lines, side - len(lines)):
        for x, ink in enumerate(line, (side - len(line)) // 2):
            image.paste(INKS[ink], (x, y, x + 1, y + 1))
    return image


def sheet(cells: list[Image.Image], columns: int) -> Image.Image:
    width, height = cells[0].size
    image = Image.new("RGBA", (columns * width, -(-len(cells) // columns) * height))
    for i, cell in enumerate(cells):
        image.paste(cell, (i % columns * width, i // columns * height))
    return image
