"""Writes hills.ldtk in the format of LDtk 1.5.3: an IntGrid layer with rules that pick its tiles, and entities."""
import json
import uuid
from pathlib import Path

ROWS = r"""
#..............................................................................#
#..............................................................................#
#..............................................................................#
#..............................................o.o.............................#
#.....................o.o......................................................#
#....................-----....................-----............................#
#...............................................................o..............#
#.........o......................o.o....................##..................F..#
#................----...................................##..............rR######
#......../##\...........................................##..M.........rR########
#.H...../####\..o..B.....s....M..........s..M...C.......##.........srR##########
############################............##################........##############
############################............##################........##############
############################............##################........##############
""".split()
CELL, WIDTH, HEIGHT = 16, len(ROWS[0]), len(ROWS)
# A value's name gives it its shape. Its tile has the same number; 0 is deep earth.
VALUES = {"#": "ground", "-": "ledge", "/": "slope_bottom_right", "\\": "slope_bottom_left", "r": "ramp_right_low",
          "R": "ramp_right_high", "s": "sign"}
ENTITIES = {"H": ("Hero", 16, 16), "o": ("Coin", 16, 16), "B": ("Beetle", 16, 16), "M": ("Lift", 32, 8),
            "C": ("Crate", 16, 16), "F": ("Flag", 16, 32)}
ENDS = {(19, 10): (23, 10), (30, 10): (37, 10), (44, 10): (44, 5), (60, 9): (64, 9)}
TILESET, WALLS, THINGS = 1, 2, 3
Json = dict[str, object]


def iid(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def value_at(x: int, y: int) -> int:
    return "".join(VALUES).find(ROWS[y][x]) + 1


# Each rule is a tile, the value that it is for, and the value that must be above, or 0 for any.
RULES = [(0, 1, 1), (8, 1, 3), (9, 1, 4), (10, 1, 5), (11, 1, 6)] + [(value, value, 0) for value in range(1, 8)]


def rule(index: int, tile: int, value: int, above: int) -> Json:
    return {"uid": 100 + index, "active": True, "size": 3, "tileRectsIds": [[tile]], "alpha": 1, "chance": 1,
            "breakOnMatch": True, "pattern": [0, above, 0, 0, value, 0, 0, 0, 0], "flipX": False, "flipY": False,
            "xModulo": 1, "yModulo": 1, "checker": "None", "tileMode": "Single", "outOfBoundsValue": 1,
            "invalidated": False, "perlinActive": False, "perlinSeed": 1, "perlinScale": 0.2, "perlinOctaves": 2,
            **dict.fromkeys(("xOffset", "yOffset", "tileXOffset", "tileYOffset", "tileRandomXMin", "tileRandomXMax",
                             "tileRandomYMin", "tileRandomYMax", "pivotX", "pivotY"), 0)}


def tile_at(x: int, y: int) -> Json:
    index, tile = next((index, tile) for index, (tile, value, above) in enumerate(RULES)
                       if value == value_at(x, y) and above in (0, value_at(x, y - 1) if y else 1))
    return {"px": [x * CELL, y * CELL], "src": [tile * CELL, 0], "f": 0, "t": tile, "d": [100 + index, y * WIDTH + x], "a": 1}


def layer_definition(name: str, kind: str, uid: int) -> Json:
    return {"__type": kind, "identifier": name, "type": kind, "uid": uid, "gridSize": CELL, "displayOpacity": 1,
            "inactiveOpacity": 1, "hideInList": False, "hideFieldsWhenInactive": False, "canSelectWhenInactive": True,
            "renderInWorldView": True, "parallaxScaling": True, "useAsyncRender": False,
            **dict.fromkeys(("guideGridWid", "guideGridHei", "pxOffsetX", "pxOffsetY", "parallaxFactorX",
                             "parallaxFactorY", "tilePivotX", "tilePivotY"), 0),
            **{key: [] for key in ("requiredTags", "excludedTags", "uiFilterTags", "intGridValues",
                                   "intGridValuesGroups", "autoRuleGroups")}}


def entity_definition(uid: int, name: str, width: int, height: int) -> Json:
    to = {"identifier": "to", "__type": "Point", "type": "F_Point", "uid": uid + 10, "canBeNull": True,
          "editorDisplayMode": "PointPath", "editorDisplayScale": 1, "editorDisplayPos": "Above",
          "editorLinkStyle": "ArrowsLine", "editorShowInWorld": True, "allowedRefs": "OnlySame", "allowedRefTags": [],
          **dict.fromkeys(("isArray", "editorAlwaysShow", "editorCutLongValues", "useForSmartColor", "exportToToc",
                           "searchable", "symmetricalRef", "autoChainRef", "allowOutOfLevelRef"), False)}
    return {"identifier": name, "uid": uid, "width": width, "height": height, "color": "#FFCC44", "tags": [],
            "tileOpacity": 1, "fillOpacity": 0.5, "lineOpacity": 1, "renderMode": "Rectangle", "showName": True,
            "tileRenderMode": "FitInside", "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
            "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 0.5 if name == "Lift" else 1,
            "fieldDefs": [to] if name in ("Lift", "Beetle") else [],
            **dict.fromkeys(("exportToToc", "allowOutOfBounds", "resizableX", "resizableY", "keepAspectRatio", "hollow"), False)}


def entity(x: int, y: int) -> Json:
    name, width, height = ENTITIES[ROWS[y][x]]
    uid, pivot = 10 + list(ENTITIES).index(ROWS[y][x]), 0.5 if name == "Lift" else 1
    fields = [{"__identifier": "to", "__type": "Point", "__value": {"cx": to[0], "cy": to[1]}, "defUid": uid + 10,
               "realEditorValues": [{"id": "V_String", "params": [f"{to[0]},{to[1]}"]}]}
              for to in [ENDS.get((x, y))] if to]
    return {"__identifier": name, "__grid": [x, y], "__pivot": [0.5, pivot], "__tags": [], "__smartColor": "#FFCC44",
            "iid": iid(f"{x} {y}"), "width": width, "height": height, "defUid": uid,
            "px": [x * CELL + CELL // 2, round((y + pivot) * CELL)], "fieldInstances": fields}


def layer(name: str, kind: str, uid: int) -> Json:
    return {"__identifier": name, "__type": kind, "__cWid": WIDTH, "__cHei": HEIGHT, "__gridSize": CELL, "__opacity": 1,
            "iid": iid(name), "layerDefUid": uid, "visible": True,
            **dict.fromkeys(("__pxTotalOffsetX", "__pxTotalOffsetY", "levelId", "pxOffsetX", "pxOffsetY", "seed"), 0),
            **{key: [] for key in ("optionalRules", "intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances")}}


def main() -> None:
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    walls = layer_definition("Walls", "IntGrid", WALLS) | {
        "tilesetDefUid": TILESET,
        "intGridValues": [{"value": value, "identifier": name, "color": "#8A5A3C", "groupUid": 0}
                          for value, name in enumerate(VALUES.values(), 1)],
        "autoRuleGroups": [{"uid": 99, "name": "Tiles", "active": True, "isOptional": False, "usesWizard": False,
                            "requiredBiomeValues": [], "biomeRequirementMode": 0,
                            "rules": [rule(index, *parts) for index, parts in enumerate(RULES)]}]}
    tileset = {"__cWid": 12, "__cHei": 1, "identifier": "Tiles", "uid": TILESET, "relPath": "tiles.png", "pxWid": 12 * CELL,
               "pxHei": CELL, "tileGridSize": CELL, "spacing": 0, "padding": 0, "tags": [], "enumTags": [],
               "customData": [], "savedSelections": []}
    layers = [layer("Entities", "Entities", THINGS) | {"entityInstances": [entity(x, y) for x, y in cells if ROWS[y][x] in ENTITIES]},
              layer("Walls", "IntGrid", WALLS) | {"__tilesetDefUid": TILESET, "__tilesetRelPath": "tiles.png",
                                                  "intGridCsv": [value_at(*cell) for cell in cells],
                                                  "autoLayerTiles": [tile_at(*cell) for cell in cells if value_at(*cell)]}]
    level = {"identifier": "Meadow", "iid": iid("level"), "uid": 0, "worldX": 0, "worldY": 0, "worldDepth": 0,
             "pxWid": WIDTH * CELL, "pxHei": HEIGHT * CELL, "__bgColor": "#5DB4F0", "useAutoIdentifier": False,
             "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#5DB4F0", "fieldInstances": [], "__neighbours": [],
             "layerInstances": layers}
    project = {
        "iid": iid("project"), "dummyWorldIid": iid("world"), "jsonVersion": "1.5.3", "appBuildId": 0, "nextUid": 200,
        "identifierStyle": "Capitalize", "worldLayout": "Free", "defaultPivotX": 0.5, "defaultPivotY": 1,
        "defaultGridSize": CELL, "defaultEntityWidth": CELL, "defaultEntityHeight": CELL, "bgColor": "#40465B",
        "defaultLevelBgColor": "#5DB4F0", "minifyJson": True, "imageExportMode": "None", "backupLimit": 10,
        "levelNamePattern": "Level_%idx", "toc": [], "customCommands": [], "flags": [], "worlds": [], "levels": [level],
        **dict.fromkeys(("externalLevels", "exportTiled", "simplifiedExport", "exportLevelBg", "backupOnSave"), False),
        "defs": {"layers": [layer_definition("Entities", "Entities", THINGS), walls], "tilesets": [tileset],
                 "entities": [entity_definition(uid, *parts) for uid, parts in enumerate(ENTITIES.values(), 10)],
                 "enums": [], "externalEnums": [], "levelFields": []}}
    (Path(__file__).parent / "assets/hills.ldtk").write_text(json.dumps(project, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
