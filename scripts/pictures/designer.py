"""The picture of the level designer's tutorial."""

from functools import partial

from msgspec.structs import replace

from editor.app.window import Window
from editor.edits.level import placeables, portals, rooms, sectors
from editor.edits.paths import in_level
from engine.model.base import FULL_TURN
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import Side
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind

_DOORWAY, _LAIR = (3, 5), (3, 2)


def ambush(window: Window) -> None:
    document = window.document
    document.apply("Build", in_level("tomb", partial(_with_ambush, document.project)))
    document.reveal(room="crypt")
    document.select(room="hall", trigger="pad")
    window.level.toolbox.take("trigger")


def _with_ambush(project: Project, level: Level) -> Level:
    level = sectors.reshape(level, "hall", lambda it: sectors.move_floor(it, [(7, 3), (7, 4)], 2))
    finish = rooms.starting_finish(project, level, level.rooms["hall"])
    level = rooms.draw_room(level, "crypt", (4, -3, 8, 1), 0, finish)
    level = rooms.change_room(level, "crypt", "Crypt")
    ways = portals.possible_openings(level, "crypt", [_DOORWAY], Side.WALL)
    level = portals.open_portals(level, "crypt", ways)
    for kind, cell, yaw in (("door", _DOORWAY, -FULL_TURN // 2), ("wolf", _LAIR, 0)):
        what = placeables.Placeable(placeables.StockKind.ITEM, project.objects[kind].name, kind)
        level = placeables.place_stock(project, level, what, kind, "crypt", cell, yaw)
    targets = Action(ActionKind.ITEM, "door"), Action(ActionKind.ITEM, "wolf")
    pad = Trigger("pad", TriggerKind.PAD, "hall", ((4, 6), (5, 6), (6, 6)), targets, timer=20)
    return replace(level, triggers=level.triggers.put(pad))
