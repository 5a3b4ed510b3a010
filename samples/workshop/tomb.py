"""The tomb sample."""

from msgspec.structs import replace

from engine.model.base import Point, Table
from engine.model.level import Item, Level
from engine.model.project import Project
from engine.model.recording import Fires, Reaches, Remark, Setup, Survives
from engine.model.room import CLICK, SECTOR, Finish, Light
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind
from engine.sim.angles import HALF_TURN, QUARTER_TURN
from samples.workshop.figures.starter import starter_set
from samples.workshop.plans import joined, room_from_plan
from samples.workshop.runs import hold, with_test
from samples.workshop.textures import texture_sheet, tiles

_HALL = """
    3 3 . . . . . . .
    3 3 . . . . . . .
    2 . # . . . # . .
    1 . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . # . . . # . .
    . . . . . . . . .
    . . . . . . . . .
    4 . . . . . . 2 2
    4 4 . . . . . 2 2
"""
_DEN = """
    # . . . 1 1
    n . . . . 1
    n . . # . .
    # . . . . .
    # 1 . . . .
"""
_VAULT = """
    1 1 2 1 1
    . 1 1 1 .
    . . . . .
    # # n # #
"""


def _at(x: int, z: int, clicks: int = 0) -> Point:
    return x * SECTOR + SECTOR // 2, clicks * CLICK, z * SECTOR + SECTOR // 2


def _level() -> Level:
    rooms = joined(
        room_from_plan(
            "Hall",
            2,
            2,
            _HALL,
            ambient=1700,
            lights=(Light(_at(6, 4, 7), 2400, 2800), Light(_at(6, 11, 7), 2600, 2600)),
            finish=Finish("flagstones", "sandstone", "sandstone"),
        ),
        room_from_plan(
            "Den",
            11,
            6,
            _DEN,
            height=10,
            ambient=1900,
            lights=(Light(_at(13, 8, 6), 3200, 2400),),
            finish=Finish("slate", "rubble", "rubble"),
        ),
        room_from_plan(
            "Vault",
            4,
            13,
            _VAULT,
            ambient=2200,
            lights=(Light(_at(6, 15, 7), 3600, 2000),),
            finish=Finish("mosaic", "sandstone", "mosaic"),
        ),
    )
    items = [
        Item("hero", "Hero", "hero", "hall", _at(6, 3)),
        Item("wolf-1", "Wolf 1", "wolf", "den", _at(16, 7), yaw=-QUARTER_TURN),
        Item("door-1", "Door 1", "door", "hall", _at(6, 12), yaw=-HALF_TURN),
    ]
    across_the_hall = tuple((x, 4) for x in range(1, 10))
    wake = (Action(ActionKind.ITEM, "wolf-1"),)
    triggers = [
        Trigger("ambush", TriggerKind.TRIGGER, "hall", across_the_hall, wake),
        Trigger("exit", TriggerKind.PAD, "vault", ((3, 4),), (Action(ActionKind.END_LEVEL),)),
    ]
    return Level("tomb", "Tomb", Table(rooms), Table(items), Table(triggers))


def tomb() -> Project:
    starter = starter_set()
    project = replace(
        starter,
        name="Tomb",
        levels=Table([_level()]),
        tiles=Table([*tiles(), *starter.tiles]),
        assets=Table([texture_sheet(), *starter.assets]),
    )
    return with_test(
        project,
        "Wakes the wolf",
        Setup("tomb"),
        [hold(100, "forward"), hold(20)],
        Remark(40, "The wolf wakes here. The Why tab says what it wants."),
        Fires(45, "ambush"),
        Reaches(120, _at(6, 8), SECTOR // 2, landed=True),
        Survives(120),
    )
