"""What each game's levels cannot hold of a level's rooms, items and triggers."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from engine.model.art import Blend
from engine.model.base import WHITE
from engine.model.cache import room_cache
from engine.model.heights import CLICK
from engine.model.level import Level
from engine.model.lights import LightKind
from engine.model.project import Project
from engine.model.room import CLIMB_FLAGS, Flag, Room, Side
from engine.model.trigger import ActionKind
from formats.phrases import counted, first_few, listed
from formats.source import Feature
from formats.tr.games import Game
from formats.tr.limits import ROOM_SIDE, ROOM_VERTICES
from formats.tr.navigation import LAST_SECTOR
from formats.tr.needed import EMPTY_PROJECT
from formats.tr.packing import packing_of
from formats.tr.read_art import has_additive_blending
from formats.tr.read_rooms import quicksand_flag
from formats.tr.room_meshes import mesh_to_write
from formats.tr.surfaces import too_steep_cells
from formats.tr.trigger_kinds import action_kinds, trigger_kinds
from formats.tr.write_rooms import is_imported, room_vertices

MOST_NAMED = 12
_WITH_FOLDS = (Game.TR1X, Game.TR2X, Game.TR3)
_SIDES = (Side.FLOOR, Side.CEILING)


class _RoomFeature(NamedTuple):
    name: str
    outcome: str
    """What a game that lacks it gets."""
    games: tuple[Game, ...]
    """The games that have it."""
    is_in: Callable[[Room], object]
    feature: Feature | None = None


def _has_flags(flags: int) -> Callable[[Room], object]:
    return lambda room: (room.flags & flags).any()


def _is_open(room: Room) -> np.typing.NDArray[np.bool_]:
    return np.asarray(room.flags & Flag.WALL == 0)


def _has_folds(room: Room) -> bool:
    is_whole = room.flags & (Flag.WALL | Flag.HALF_WALL) == 0
    return any(room.diagonals(side)[is_whole].any() for side in _SIDES)


def _has_fine_heights(room: Room) -> bool:
    return any((room.corners(side)[_is_open(room)] % CLICK).any() for side in _SIDES)


def _has_colour(room: Room) -> bool:
    colours = [room.ambient_colour, *(it.colour for it in room.lights)]
    colours += [it.colour for it in room.props]
    baked = room.mesh.colours if room.mesh else np.zeros((0, 3))
    return any(len(set(it)) > 1 for it in colours) or bool(np.ptp(baked, axis=1).any())


def _fits_boxes(room: Room) -> bool:
    """Return whether a later game's boxes, whose edges are bytes, can cover a room's inside."""
    edges = (room.x + 1, room.z + 1, room.x + room.size[0] - 1, room.z + room.size[1] - 1)
    return 0 <= min(edges) <= max(edges) <= LAST_SECTOR


def _has_lights(*kinds: LightKind) -> Callable[[Room], object]:
    return lambda room: any(it.kind in kinds for it in room.lights)


_ROOM_FEATURES = (
    _RoomFeature(
        "folds and diagonal steps",
        "are walked on as one plane for each sector",
        _WITH_FOLDS,
        _has_folds,
        Feature.DIAGONALS,
    ),
    _RoomFeature(
        "diagonal walls",
        "do not fill their half of the sector",
        _WITH_FOLDS,
        _has_flags(Flag.HALF_WALL),
    ),
    _RoomFeature(
        "half-open portals",
        "are open over the whole sector",
        _WITH_FOLDS,
        lambda room: room.open_halves,
    ),
    _RoomFeature("heights between clicks", "are rounded", (), _has_fine_heights),
    _RoomFeature(
        "ladders",
        "cannot be climbed",
        (*_WITH_FOLDS, Game.TR2),
        _has_flags(sum(CLIMB_FLAGS)),
        Feature.LADDERS,
    ),
    _RoomFeature(
        "monkey swings",
        "cannot be held",
        _WITH_FOLDS,
        _has_flags(Flag.MONKEY),
        Feature.MONKEY_SWINGS,
    ),
    _RoomFeature(
        "quicksand rooms",
        "become dry",
        tuple(filter(quicksand_flag, Game)),
        lambda room: room.quicksand,
        Feature.QUICKSAND,
    ),
    _RoomFeature(
        "flip groups",
        "are lost, so every flip swaps all rooms",
        (),
        lambda room: room.alternate and room.flip_group is not None,
        Feature.FLIP_GROUPS,
    ),
    _RoomFeature(
        "coloured lights", "become grey", (Game.TR3,), _has_colour, Feature.COLOURED_LIGHT
    ),
    _RoomFeature(
        "spot and shadow lights",
        "light the room's faces, but not the objects in it",
        (),
        _has_lights(LightKind.SPOT, LightKind.SHADOW),
        Feature.LIGHT_KINDS,
    ),
    _RoomFeature(
        "suns",
        "light the room's faces, but not the objects in it",
        (Game.TR3,),
        _has_lights(LightKind.SUN),
    ),
)
_TOO_STEEP = "Folds and diagonal walls of over 15 clicks are cut to that"
_TOO_FAR = f"Enemies lose their way outside sectors 0 to {LAST_SECTOR} along X and Z"
_COLLISION = _ROOM_FEATURES[:7]


def features_lacking(game: Game) -> dict[Feature, str]:
    """Return the features of rooms that a game's levels cannot store, each with the reason."""
    lacking = (it for it in _ROOM_FEATURES if game not in it.games)
    return {it.feature: f"{game.title} has no {it.name}." for it in lacking if it.feature}


@room_cache
def _features_in(room: Room) -> list[_RoomFeature]:
    return [it for it in _ROOM_FEATURES if it.is_in(room)]


def lost_collision(level: Level, game: Game) -> list[str]:
    """Return the names of what a level has, and would not be walked or climbed on in a game."""
    found = {it.name for room in level.rooms for it in _features_in(room) if game not in it.games}
    return [it.name for it in _COLLISION if it.name in found]


def room_losses(rooms: Iterable[Room], game: Game) -> Iterator[str]:
    """Yield a sentence for each feature of these rooms that the game lacks."""
    with_features = [(room, _features_in(room)) for room in rooms]
    if game in _WITH_FOLDS and (
        steep := [it.name for it, _ in with_features if too_steep_cells(it)]
    ):
        yield f"{_TOO_STEEP}: in {first_few(steep, MOST_NAMED)}."
    far = [it.name for it, _ in with_features if not _fits_boxes(it)]
    if far and game.original is not Game.TR1:
        yield f"{_TOO_FAR}: in {first_few(far, MOST_NAMED)}."
    for feature in (it for it in _ROOM_FEATURES if game not in it.games):
        if names := [room.name for room, found in with_features if feature in found]:
            where = first_few(names, MOST_NAMED)
            yield f"{feature.name.capitalize()} {feature.outcome}: in {where}."


def _too_large(level: Level, game: Game) -> Iterator[str]:
    """Yield a sentence for each limit that imported rooms exceed. Other rooms are refused."""
    rooms = list(filter(is_imported, level.rooms))
    vertices = [len(room_vertices(it, mesh_to_write(it, level)).rows) for it in rooms]
    for limit, counts in ((ROOM_SIDE, [max(it.size) for it in rooms]), (ROOM_VERTICES, vertices)):
        most = limit.of(game).most
        if names := [it.name for it, n in zip(rooms, counts, strict=True) if n > most]:
            where = first_few(names, MOST_NAMED)
            rooms_of = f"rooms of over {most:,} {limit.counts}"
            yield f"{game.title} draws {rooms_of} wrongly, or crashes: in {where}."


def level_losses(project: Project, level: Level, game: Game) -> Iterator[str]:
    """Yield a sentence for each thing in a level that a compile for the game changes or drops."""
    yield from room_losses(level.rooms, game)
    yield from _too_large(level, game)
    kinds, actions = trigger_kinds(game), action_kinds(game)
    if lost := [it.kind for it in level.triggers if it.kind not in kinds]:
        types = listed(dict.fromkeys(lost))
        yield f"{counted(len(lost), 'trigger')} of a type that {game.title} lacks: {types}."
    if gone := [
        it.kind for each in level.triggers for it in each.actions if it.kind not in actions
    ]:
        names = ("flybys, events and others" if it is ActionKind.OTHER else it for it in gone)
        which = listed(dict.fromkeys(names))
        yield f"{counted(len(gone), 'trigger action')} that {game.title} lacks: {which}."
    if items := [it.name for it in level.items if it.ocb]:
        yield f"OCBs, which came with Tomb Raider 4: those of {first_few(items, MOST_NAMED)}."
    tinted = (it.name for it in level.items if it.light is not None and it.colour != WHITE)
    if game is not Game.TR3 and (items := list(tinted)):
        yield f"The colours of items become grey: {first_few(items, MOST_NAMED)}."
    if markers := [it.kind for room in level.rooms for it in room.markers]:
        counts = (counted(markers.count(it), it) for it in dict.fromkeys(markers))
        yield f"What only Tomb Editor can compile: {listed(counts)}."
    held = {Blend.NORMAL, Blend.ADDITIVE} if has_additive_blending(game) else {Blend.NORMAL}
    used = packing_of(EMPTY_PROJECT, project, level).added
    if modes := sorted({it.blend for it in used} - held):
        yield f"Blend modes that {game.title} lacks get the nearest that it has: {listed(modes)}."
