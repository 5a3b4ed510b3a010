"""Our compile of a .prj2 is the same level as Tomb Editor's, and plays the same."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from editor.checks.runner import problems_in
from engine.model.recording import Start
from engine.model.room import GRIDS, Flag, Side
from engine.play import play_level
from engine.terrain.room_sectors import point_to_stand_on, sectors_of
from engine.terrain.sector import WALL
from engine.terrain.trigger_map import trigger_map
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.tr.export import LEVEL_EXPORTERS
from formats.tr.games import game_of
from tests.face_colours import FaceColours

pytestmark = pytest.mark.long

GENERATED = {
    name: (f"generated/{name}.prj2", f"generated/{name}.{ending}")
    for name, ending in [
        ("features_tr1", "PHD"),
        ("features_tr1x", "PHD"),
        ("features_tr2", "TR2"),
        ("features_tr3", "TR2"),
        ("caves_tr3", "TR2"),
    ]
}
PAIRS = GENERATED | {
    "golden-skull": (
        "golden-skull/Levels/The Venice Return/The_Venice_Return.prj2",
        "golden-skull/Engine/data/The_Venice_Return.tr2",
    )
}
MOVES = [
    *(["forward"], ["forward"], ["forward", "left"], ["forward", "right"], ["forward", "jump"]),
    *(["forward", "action"], ["forward", "jump", "action"], ["jump", "action"], ["roll"]),
    *(["back"], ["left"], ["forward", "walk"], ["forward", "crouch"], ["forward", "sprint"]),
]
# Tomb Editor takes footstep materials, which are in higher bits, from the textures.
COMPARED_FLAGS = sum(Flag)


@pytest.fixture(scope="module")
def compiled(shared, tmp_path_factory):
    """Our level and Tomb Editor's, both as they open."""
    found = {}

    def pair(name):
        if name not in found:
            source, theirs = (open_path(shared / "builders/files" / it) for it in PAIRS[name])
            path = tmp_path_factory.mktemp(name) / theirs.path.name
            job = ExportJob(source.project, source, allow_hang=True)
            LEVEL_EXPORTERS[game_of(source.project)].write(job, path, no_progress)
            found[name] = open_path(path).project, theirs.project
        return found[name]

    return pair


def room_places(level):
    """Something that tells each room from the others, whatever its number."""
    return {
        it.id: (it.x, it.z, it.size, it.heights, it.id in level.alternates) for it in level.rooms
    }


def by_place(project, describe):
    level = project.levels.first()
    places = room_places(level)
    assert len(set(places.values())) == len(level.rooms)
    return {places[room.id]: describe(room, places) for room in level.rooms}


def sectors(room, places):
    is_open = room.flags & Flag.WALL == 0
    masked = replace(room, flags=room.flags & COMPARED_FLAGS)
    grids = [getattr(masked, name)[is_open].tolist() for name in GRIDS]
    return is_open.tolist(), grids, room.water, room.quicksand, places.get(room.alternate)


def portals(room, places):
    passed = {
        (side, cell): (places[to], room.open_halves.get((side, cell)))
        for side in Side
        for cell, to in room.portal_rooms[side].items()
    }
    return passed, {(places[it.room], it.normal) for it in room.outlines}


def faces(room, _):
    def ring(face):
        corners = list(dict.fromkeys(map(tuple, room.mesh.vertices[face[face >= 0]].tolist())))
        return min(tuple(corners[n:] + corners[:n]) for n in range(len(corners)))

    if max(room.size) > 64:  # Tomb Editor mixes up the vertices that wrap round onto others.
        return len(room.mesh.faces)
    return Counter(map(ring, room.mesh.faces))


def triggers(project):
    """What each sector's trigger does, by where its targets stand. None fires in mid-air."""
    level = project.levels.first()
    places = room_places(level)
    targets = {it.id: it.position for it in (*level.items, *level.viewpoints)}
    return {
        (places[it.room], cell): (
            (it.kind, targets.get(it.source), it.timer, it.bits, it.once),
            [replace(action, target=targets.get(action.target)) for action in it.actions],
        )
        for it in level.triggers
        for room in [level.rooms[it.room]]
        for cell in it.cells
        if cell not in room.portal_rooms[Side.FLOOR] or (Side.FLOOR, cell) in room.open_halves
    }


@pytest.mark.parametrize("describe", [sectors, portals, faces])
@pytest.mark.parametrize("name", PAIRS)
def test_every_room_is_the_same(compiled, name, describe):
    ours, theirs = (by_place(project, describe) for project in compiled(name))
    assert ours == theirs


@pytest.mark.parametrize("name", PAIRS)
def test_every_sector_has_the_same_trigger(compiled, name):
    ours, theirs = map(triggers, compiled(name))
    assert ours == theirs
    assert ours or name == "caves_tr3"


@pytest.mark.parametrize("name", PAIRS)
def test_every_face_has_the_same_picture_the_same_way_up(compiled, name):
    ours, theirs = (FaceColours(project) for project in compiled(name))
    rooms = {place: theirs.level.rooms[it] for it, place in room_places(theirs.level).items()}
    compared = 0
    for room, place in zip(ours.level.rooms, room_places(ours.level).values(), strict=True):
        expected = theirs.laid(rooms[place])
        for face, own in ours.laid(room).items() if max(room.size) <= 64 else ():
            (_, a), (_, b) = own, expected[face]
            # The games' corners lie up to a pixel inside the picture.
            assert np.abs(a - a.min(axis=0) - b + b.min(axis=0)).max() <= 2, face
            colours = ours.colours(*own)
            if np.ptp(colours, axis=1).any():  # A missing texture file's placeholder is grey.
                assert np.median(np.abs(colours - theirs.colours(*expected[face]))) <= 8, face
                compared += 1
    assert compared > 400


@pytest.mark.parametrize("name", PAIRS)
def test_boxes_overlaps_and_zones_are_the_same(compiled, name):
    def described(project):
        found = project.levels.first().navigation
        # Where a box has no neighbour we list itself, and Tomb Editor points past the table.
        boxes = [
            replace(box, overlaps=tuple(it for it in box.overlaps if it != number))
            for number, box in enumerate(found.boxes)
        ]
        grids = by_place(project, lambda room, _: found.rooms[room.id].of_sector.tolist())
        return boxes, found.zones, grids

    ours, theirs = map(described, compiled(name))
    assert ours == theirs


def route(project, seed, ticks=300):
    """The hero's place and animation on each tick, from a random start with random buttons."""
    rng, level = Random(seed), project.levels.first()
    places = room_places(level)
    rooms = sorted(
        (it for it in level.rooms if not places[it.id][-1]), key=lambda it: places[it.id]
    )
    floors = [
        (room, sector)
        for room in rooms
        for column in sectors_of(room)
        for sector in column
        if sector.floor != WALL and not sector.beside and sector.ceiling - sector.floor >= 1024
    ]
    room, sector = rng.choice(floors)
    x, z = point_to_stand_on(room, sector)
    start = Start(room.id, (x, sector.floor, z), rng.randrange(8) * 8192 - 32768)
    world, steps = play_level(project, level.id, start=start, seed=seed), []
    while len(steps) < ticks:
        buttons = set(rng.choice(MOVES))
        for _ in range(rng.randrange(5, 40)):
            world.step(buttons)
            hero = world.state.hero
            steps.append((hero.x, hero.y, hero.z, hero.yaw, hero.state, hero.frame, hero.health))
    return steps


@pytest.mark.parametrize("name", GENERATED)
def test_random_routes_are_the_same(compiled, name):
    ours, theirs = compiled(name)
    visited = set()
    for seed in range(25):
        steps = route(ours, seed)
        assert steps == route(theirs, seed), seed
        visited.update((x // 1024, z // 1024) for x, _, z, *_ in steps)
    assert len(visited) > 30


def test_a_trigger_over_an_open_floor_never_fires_and_is_pointed_out(shared):
    project, level = (open_path(shared / "builders/files" / it) for it in PAIRS["golden-skull"])
    assert any("1 trigger on only open floors" in it.cause for it in project.load_warnings)

    def ends(of):
        on = trigger_map(of).on
        return {room for (room, _), it in on.items() if it.actions[0].kind == "end level"}

    problems = filter(None, problems_in(level.project, None))
    (problem,) = [it for it in problems if "over an open floor" in it.message]
    before = level.project.levels.first()
    assert (ends(before), ends(problem.fix.change(before))) == ({"room-2"}, {"room-3"})
