"""Draws the adventure's pictures, writes its Tiled maps and makes its sounds."""
import random
import sys
from pathlib import Path
from xml.etree import ElementTree as xml

from PIL import Image

sys.path[:0] = [str(Path(__file__).resolve().parents[2] / folder) for folder in ("examples", "templates")]
import synth
from pixels import picture, sheet

ASSETS = Path(__file__).parent / "assets"
Properties = dict[str, str | int | bool]


def speckled(color: str, fleck: str, seed: int) -> Image.Image:
    image, rng = Image.new("RGBA", (16, 16), color), random.Random(seed)
    for _ in range(5):
        x, y = rng.randrange(14), rng.randrange(16)
        image.paste(fleck, (x, y, x + 2, y + 1))
    return image


def courses(color: str, joint: str, height: int) -> Image.Image:
    image = Image.new("RGBA", (16, 16), color)
    for y in range(0, 16, height):
        image.paste(joint, (0, y + height - 1, 16, y + height))
        for x in range(y // height % 2 * 4, 16, 8):
            image.paste(joint, (x, y, x + 1, y + height))
    return image


def on(back: Image.Image, rows: str) -> Image.Image:
    return Image.alpha_composite(back, picture(rows))


GRASS, PLASTER = speckled("#74c365", "#62b25c", 1), courses("#f0dcb4", "#dcc398", 8)
GROUND = {".": GRASS, ":": speckled("#e3c78e", "#cfae78", 2), "_": speckled("#453e5e", "#524a6e", 3),
          ",": on(GRASS, ".w........ wyw....... .w......r. .G.....ryr ........r. ........G. . .")}
WALLS = {
    "T": picture("""....DDDDDD.... ..DDGGggGGDD.. .DGGggggGGGGD. .DGgggGGGGGGD. DGGggGGGGgGGGD DGGGGGGGggGGGD
                    DGGGGgGGGGGGDD DDGGggGGGGGDDD .DDGGGGGGDDDD. .DDDDGGDDDDDD. ..DDDDDDDDDD.. ....DDNNDD....
                    ......NN...... ....GNnNNG.... ...GGGGGGGG..."""),
    "~": speckled("#4f9fe0", "#9ad4f7", 4), "#": courses("#7a7f9a", "#565a78", 8),
    "^": courses("#d4564d", "#a8364a", 4),
    "=": on(PLASTER, "NNNNNNNN NbwNNbbN NbbNNbbN NNNNNNNN NbbNNbbN NNNNNNNN . . . . ."),
    "D": on(PLASTER, ".NNNNNN. " + "NnnnnnnN " * 5 + "NnnnnynN " + "NnnnnnnN " * 5),
}
FACE = "..kssssssk.. ..kssksskk.. ..kssssssk.."
THINGS = {
    "K": picture("""....kkkk.... ...kBBBBk... ..kBBBBBBk.. .kkyyyyyykk. ..kskssksk.. ..kwsssswk.. ..kwwwwwwk..
                    .kBBwwwwBBk. kBBBBwwBBBBk ksBBBBBBBBsk .kBBBBBBBBk. ..kNNkkNNk.. ..kkk..kkk.."""),
    "F": picture("""..kk....kk.. .kwwk..kwwk. .kwkgkkgkwk. kggggggggggk kggRRRRRRggk .kggggggggk. kGkgwwwwgkGk
                    kGGgwwwwgGGk .kkkkkkkkkk. . ."""),
    "S": picture("NNNNNNNNNNNN NnnnnnnnnnnN NnNNNnNNNNnN NnnnnnnnnnnN NnNNNNNnNNnN NnnnnnnnnnnN NNNNNNNNNNNN "
                 + "NN " * 4 + "."),
    "G": picture("NNNNNNNNNNNNNNNN " + "Nn.nN.NnnN.Nn.nN " * 5 + "EEEEEEyyyyEEEEEE EEEEEEykkyEEEEEE EEEEEEyyyyEEEEEE "
                 + "Nn.nN.NnnN.Nn.nN " * 6),
    "k": picture(".kkk........ kyyykkkkkkk. kykyyyyyyyyk kyyykkkYkYk. .kkk...k.k.. . . . . ."),
    "L": picture("...kk... ..k..k.. ..kkkk.. .kYYYYk. kYyyyyYk kYywwyYk kYywwyYk kYyyyyYk .kYYYYk. kkkkkkkk . . ."),
}
TILES = GROUND | WALLS | THINGS
HERO = f"""...kkkkk.... ..krrrrrk... .krrrrrrrk.. .kRRRRRRRRk. {FACE} ...kbbbbk... ..kbbbbbbk.. ..ksbbbbsk..
           ...kBBBBk..."""
LEGS = ["...kNkkNk... ...kk..kk...", "..kNk..kNk.. ..kk....kk..", "....kNNk.... ....kkkk...."]

STORY: dict[str, tuple[str, Properties]] = {
    "K": ("Keeper", {"text": "Night is coming, and the bats have made off with my lamp!\n"
                             "Try the wood, to the east. The frog there sees everything.",
                     "needs": 2, "then": "My lamp! The boats will find their way home tonight.\nThe end.", "gives": 8}),
    "S": ("Sign", {"text": "East: the wood. Mind the frog."}),
    "F": ("Frog", {"text": "A lamp? It flew north, into the cave. Lamps seldom do.\n"
                           "The gate is locked, but something glitters beyond my pond."}),
    "k": ("Key", {"text": "A brass key, still wet.", "gives": 1, "vanishes": True}),
    "G": ("Gate", {"text": "It is locked.", "needs": 1, "then": "The key turns.", "gives": 4, "vanishes": True}),
    "L": ("Lamp", {"text": "The keeper's lamp! Take it home.", "gives": 2, "vanishes": True}),
}
EXITS = {"v": "village", "w": "wood", "c": "cave"}
# Each map's usual ground, and its cells.
MAPS = {
    "village": (".", """TTTTTTTTTTTTTTTTTTTT ~~T..,.....T....,.TT ~~...^^^^....^^^...T ~~.,.^^^^..,.^^^.T.T
                        ~~...=D==....=D=...T ~~~...:K......:..S.T ~~~...:::@:::::::::w ~~~.,.....:....,...T
                        ~~~~...T..:..,...T.T ~~~~~.....:......,.T ~~~~~~~::::..T....TT ~~~~~~~~~~~~TTTTTTTT"""),
    "wood": (".", """TTTTTTTTT##c##TTTTTT TT..T.,.T##G##.T..TT T..,.......:.....,.T T.T....~~..:..T....T
                     T....,F~~~.:....T..T T......~~..:.,.....T v:::::::::::..~~~..T T..,..T......~~~~~.T
                     T.T.....T..,.~~~k..T T....T.......~~~~,.T TT.,....T..T..~~..TT TTTTTTTTTTTTTTTTTTTT"""),
    "cave": ("_", """#################### ####_____####____### ##________##__L___## ##__~~____##______##
                     #__~~~~___###____### #__~~~_____###__#### ##_____##________### ###___####____~~__##
                     ####___##____~~~~_## ######________~~_### #########____####### ###########w########"""),
}


def add(parent: xml.Element, tag: str, **attributes: object) -> xml.Element:
    return xml.SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def write(root: xml.Element, name: str) -> None:
    xml.indent(root, " ")
    (ASSETS / name).write_bytes(xml.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def gid(cell: str) -> int:
    return list(TILES).index(cell) + 1


def add_object(layer: xml.Element, cell: str, x: int, y: int) -> None:
    number = len(layer) + 1
    if cell == "@":
        add(add(layer, "object", id=number, name="spawn", x=x + 8, y=y + 8), "point")
    elif cell in EXITS:
        add(layer, "object", id=number, name=EXITS[cell], type="exit", x=x, y=y, width=16, height=16)
    elif cell in STORY:
        name, story = STORY[cell]
        thing = add(layer, "object", id=number, name=name, type="thing", gid=gid(cell), x=x, y=y + 16, width=16, height=16)
        properties = add(thing, "properties")
        for key, value in story.items():
            if isinstance(value, str):
                add(properties, "property", name=key).text = value
            else:
                add(properties, "property", name=key, type=type(value).__name__, value=str(value).lower())


def write_map(name: str, usual: str, rows: list[str]) -> None:
    root = xml.Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", width="20",
                       height="12", tilewidth="16", tileheight="16", nextlayerid="4", nextobjectid="20")
    add(root, "tileset", firstgid=1, source="tiles.tsx")
    under = {cell: cell for cell in GROUND} | (dict.fromkeys("@Gvwc", ":") if usual == "." else {})
    layers = {"ground": [[gid(under.get(cell, usual)) for cell in row] for row in rows],
              "walls": [[gid(cell) * (cell in WALLS) if cell in TILES else 0 for cell in row] for row in rows]}
    for number, (title, cells) in enumerate(layers.items(), 1):
        data = add(add(root, "layer", id=number, name=title, width=20, height=12), "data", encoding="csv")
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in cells) + "\n"
    things = add(root, "objectgroup", id=3, name="things")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            add_object(things, cell, x * 16, y * 16)
    write(root, f"{name}.tmx")


if __name__ == "__main__":
    sheet(list(TILES.values()), 4).save(ASSETS / "tiles.png", optimize=True)
    tileset = xml.Element("tileset", version="1.8", name="tiles", tilewidth="16", tileheight="16", tilecount="16", columns="4")
    add(tileset, "image", source="tiles.png", width=64, height=64)
    write(tileset, "tiles.tsx")
    for title, (ground, plan) in MAPS.items():
        write_map(title, ground, plan.split())
    sheet([picture(f"{HERO} {legs}") for legs in LEGS], 3).save(ASSETS / "hero.png", optimize=True)
    (ASSETS / "hero.sheet").write_text("grid 16 16\npivot 8 11\nanimation stand 0\nanimation walk 1 2 fps 8\n")
    THINGS["k"].save(ASSETS / "key.png", optimize=True)
    THINGS["L"].save(ASSETS / "lamp.png", optimize=True)
    synth.save(ASSETS / "talk.wav", synth.level(synth.blip("A4"), 0.2))
    synth.save(ASSETS / "found.wav", synth.coin(), rate=16000)
