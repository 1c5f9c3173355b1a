"""Paints the six levels and their key. Any paint program can change them afterwards."""
import random
from pathlib import Path

from PIL import Image

LEVELS = Path(__file__).parent / "assets/levels"
KEY = {
    "#": ("wall", "#000000"), "S": ("spawn", "#ff0000"), "o": ("ring", "#ff9900"), "P": ("portal", "#00cc66"),
    "B": ("bumper", "#ff66cc"), "x": ("mine", "#990033"), "m": ("moon", "#999999"), "=": ("ice:solid", "#66ddff"),
    "J": ("slope_bottom_right", "#0000ff"), "L": ("slope_bottom_left", "#3333ff"),
    "7": ("slope_top_right", "#6666ff"), "F": ("slope_top_left", "#9999ff"),
}

DRAWN = ["""
#############
#F.........7#
#.S..o.o.o..#
#########...#
#F.....7#.o.#
#...P...#...#
#.......#.o.#
#.o.#####...#
#...........#
#L..o.o.o..J#
#############
""", """
.....#########.....
...###F.....7###...
..##F...o.o...7##..
.##F.o.......o.7##.
.#F...J#####L...7#.
##...J#F...7#L...##
#F.o.#F..o..7#.o.7#
#....#............#
#.S..#.o.P.o......#
#....#............#
#L.o.#L..o..J#.o.J#
##...7#L...J#F...##
.#L...7#####F...J#.
.##L.o.......o.J##.
..##L...o.o...J##..
...###L.....J###...
.....#########.....
""", """
...###############...
..##F...........7##..
.##F...o..S..o...7##.
##F......###......7##
#F...B...7#F...B...7#
#..o.............o..#
#.....m..B.B..m.....#
#...................#
#L..B..o..o..o..B..J#
##.................##
#F...J#L..B..J#L...7#
#..o.7#F.....7#F.o..#
#.......m...m.......#
#L....B...o...B....J#
##L...............J##
.##L..o.......o..J##.
..####L...P...J####..
.....###########.....
""", """
#####################
#F...7#F...........7#
#..S..#..o..=..o....#
#.###.#.....=.......#
#.....#...#####.....#
#..o..#.o.#F.7#=====#
#.....#...#.P.#.....#
#=====#===#...#..o..#
#.....#...#===#.....#
#..o..#.o.#...#=====#
#.....#...#.o.#.m.m.#
#=====#===#...#..o..#
#.m.m.#...#===#.....#
#..o......#.........#
#L....o..J#L...o...J#
#####################
""", """
#######################
#F.......x...........7#
#.S..o.......o....o...#
#####........x........#
#################...o.#
#F.....x.......7#x....#
#..o......o.....#.....#
#............o..#..o..#
#....######.....#....x#
#x...#F..7#x....#.....#
#....#.P.....o..#..o..#
#..o.#L........J#.....#
#....############.....#
#...........x.........#
#..o....o.......o..o..#
#L....x..............J#
#######################
"""]


def long_way_home() -> str:
    """A 50 by 50 maze of seven rooms a side, with a few loops, and something in most rooms."""
    rng = random.Random(11)
    cells = [["#" if x % 7 == 0 or y % 7 == 0 else "." for x in range(50)] for y in range(50)]
    doors = {(x, y): 0 for x in range(7) for y in range(7)}

    def join(a: tuple[int, int], b: tuple[int, int], fill: str) -> None:
        doors[a] += 1
        doors[b] += 1
        for along in range(2, 6):
            x, y = 7 * max(a[0], b[0]), 7 * max(a[1], b[1])
            cells[y + along * (a[1] == b[1])][x + along * (a[0] == b[0])] = fill

    path = [(0, 0)]
    while path:
        x, y = path[-1]
        fresh = [room for room in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if doors.get(room) == 0]
        if fresh:
            path.append(rng.choice(fresh))
            join((x, y), path[-1], ".")
        else:
            path.pop()
    for x, y in rng.sample([(x, y) for x in range(6) for y in range(7)], 16):
        if cells[7 * y + 3][7 * x + 7] == "#":
            join((x, y), (x + 1, y), "=")
    for x, y in doors:
        things = {(1, 1): "F", (6, 1): "7", (1, 6): "L", (6, 6): "J"}
        if (x, y) == (0, 0):
            things |= {(3, 3): "S", (3, 4): "#"}
        elif (x, y) == (3, 3):
            things[3, 3] = "P"
        elif (x + 2 * y) % 3 == 0:
            things |= {(3, 3): "o", (4, 4): "o"}
        else:
            things |= rng.choice([{(3, 4): "B"}, {(2, 2): "x"}, {(3, 3): "m", (4, 4): "m"},
                                  {(3, 3): "J", (4, 3): "L", (3, 4): "7", (4, 4): "F"}])
        for (across, down), letter in things.items():
            cells[7 * y + down][7 * x + across] = letter
    return "\n".join(map("".join, cells))


def paint(name: str, text: str) -> None:
    rows = text.split()
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.paste(KEY[letter][1], (x, y, x + 1, y + 1))
    image.save(LEVELS / f"{name}.png")


def main() -> None:
    LEVELS.mkdir(parents=True, exist_ok=True)
    paint("key", "".join(KEY))
    (LEVELS / "key.txt").write_text("size=32\n" + " ".join(name for name, _ in KEY.values()) + "\n")
    for number, text in enumerate([*DRAWN, long_way_home()], 1):
        paint(f"level_{number}", text)


if __name__ == "__main__":
    main()
