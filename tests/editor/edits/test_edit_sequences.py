"""Any sequence of edits can be undone, saved and reopened, and leaves no cache out of date."""

import pickle
from contextlib import suppress
from functools import partial
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.document.undo import UndoHistory
from editor.edits.level import (
    clipboard,
    corners,
    overrides,
    portal_settings,
    portals,
    rooms,
    sculpt,
    sectors,
    textures,
    things,
    triggers,
)
from editor.edits.level.placeables import place_in_level, placeables_of
from editor.edits.paths import Refused, in_item, in_level, in_object, setting
from editor.level.outliner_nodes import outliner_nodes
from editor.render.level_scene import level_scene
from editor.render.map_outlines import outlines
from editor.render.sector_map import SectorMap
from editor.render.sector_marks import lava_marks, trigger_marks
from engine.model.base import Table
from engine.model.heights import Corner, Diagonal
from engine.model.room import CLIMB_FLAGS, Flag, Side, bounding_rectangle, cells_in
from engine.model.trigger import TriggerKind
from engine.nav.build import navigation_of
from engine.play import play
from engine.terrain.rims import rim_of
from engine.terrain.trigger_map import trigger_map
from formats.errors import FormatError
from formats.opening import open_path
from formats.project.source import ProjectSource
from formats.registry import room_format
from tests.formats.tr.test_saving import faces_of


def some_edit(project, dice, name, diagonals=True):
    """One of the editor's level edits, with arguments that its tools could give."""
    level = project.levels.first()
    room = dice.choice(level.rooms.by_id())
    a, b = ((dice.randint(1, room.size[0] - 2), dice.randint(1, room.size[1] - 2)) for _ in "ab")
    area = bounding_rectangle([a, b])
    cells, small = cells_in(area), partial(dice.randint, -2, 2)
    placed, side = sorted(things.things_of(level)), dice.choice([Side.FLOOR, Side.CEILING])
    chosen = dice.sample(placed, min(len(placed), 2))
    beside = (room.x + room.size[0] - 1, room.z + 1, room.x + room.size[0] + 1, room.z + 2)

    def shape(change, **arguments):
        return lambda: sectors.reshape(level, room.id, partial(change, **arguments))

    def whole(change, *arguments, **named):
        return lambda: change(level, room.id, *arguments, **named)

    def paint():
        faces, tile = (
            textures.faces_of(level, room.id),
            next(t.id for t in project.tiles if t.image),
        )
        some = dice.sample(range(len(faces.mesh.tiles)), min(len(faces.mesh.tiles), 3))
        return textures.paint_faces(
            level, room.id, [replace(faces.paint_of(f), tile=tile, turns=1) for f in some]
        )

    def wire():
        painted = triggers.paint_trigger(level, name, TriggerKind.PAD, room.id, cells)
        if name not in painted.triggers or not level.items or trigger_map(painted).conflicts:
            return level
        aimed = triggers.add_item_action(
            painted.triggers[name], dice.choice(level.items.by_id()).id
        )
        return replace(painted, triggers=painted.triggers.put(aimed))

    def paste():
        target = dice.choice(level.rooms.by_id())
        clip = clipboard.copy_sectors(level, room.id, cells).moved((target.x + 1, target.z + 1))
        return clipboard.paste_sectors(level, target.id, clip)

    def open_portals():
        every = cells_in(rooms.inner_rectangle(room))
        ways = portals.possible_openings(level, room.id, every, dice.choice(list(Side)))
        return portals.open_portals(level, room.id, ways)

    edits = [
        shape(sectors.move_floor, cells=cells, clicks=small()),
        shape(sectors.move_ceiling, cells=cells, clicks=small()),
        shape(sectors.set_wall, cells=[a], is_wall=dice.random() < 0.6),
        shape(
            sectors.set_flag,
            cells=cells,
            flag=dice.choice([Flag.LAVA, Flag.UNWALKABLE]),
            is_on=True,
        ),
        shape(sectors.set_slope, cells=cells, side=side, axis=dice.randint(0, 1), rise=2 * small()),
        shape(sculpt.ramp, start=a, end=b),
        shape(sculpt.smooth, cells=cells),
        shape(sculpt.fill, start=a),
        shape(overrides.draw_box, area=area),
        lambda: overrides.set_link(level, name, (room.id, a), (room.id, b), dice.random() < 0.5),
        whole(overrides.reset_overrides, cells),
        lambda: rooms.draw_room(
            level, name, beside, 0, rooms.starting_finish(project, level, room)
        ),
        whole(rooms.move_room, (small(), small()), small()),
        whole(rooms.move_room, quarters=dice.randint(0, 3), mirror=dice.random() < 0.5),
        whole(
            rooms.resize_room, (area[0] - abs(small()), area[1], area[2], area[3] + abs(small()))
        ),
        whole(rooms.split_room, name, (1, 1, a[0], room.size[1] - 2)),
        whole(rooms.stack_room, name, side, cells),
        whole(rooms.change_room, water=not room.water, ambient=2000),
        whole(rooms.delete_room) if len(level.rooms) > 2 else wire,
        whole(rooms.add_flip_room, name) if room.id not in level.flip_partners else wire,
        whole(clipboard.duplicate_room, name),
        whole(clipboard.rotate_sectors, cells, dice.randint(0, 3), dice.random() < 0.5),
        whole(portals.close_portals, cells),
        lambda: place_in_level(
            project, level, dice.choice(list(placeables_of(project))), name, room.id, a
        ),
        lambda: things.move_things(level, chosen, 1024 * small(), 1024 * small(), room),
        lambda: things.remove_things(level, chosen),
        *(paint, wire, paste, open_portals, open_portals),
    ]
    corner, height = dice.choice(list(Corner)), int(room.corners(side)[a][0]) + 192 * small()
    if diagonals:
        edits += [
            shape(corners.set_corner, cells=cells, side=side, corner=corner, height=height),
            shape(corners.set_diagonal, cells=cells, side=side, diagonal=Diagonal(small() + 3)),
            shape(corners.set_diagonal_wall, cells=[a], solid=corner),
            shape(sectors.set_flag, cells=cells, flag=dice.choice(CLIMB_FLAGS), is_on=True),
            whole(portal_settings.set_open_half, cells, side, corner),
        ]
    return in_level(level.id, lambda _: dice.choice(edits)())


def edited(project, dice, count, diagonals=True):
    history = UndoHistory(project)
    for number in range(count):
        with suppress(Refused):
            edit = some_edit(history.project, dice, f"new-{number}", diagonals)
            history = history.then("edit", edit(history.project))
        if dice.random() < 0.8:  # The window's analysis may skip an edit.
            list(problems_in(history.project, None))
    return history


def assert_sound(project):
    """Portals have both their sides, nothing names what is gone, and it draws and plays."""
    level = project.levels.first()
    # A recording is meant to report that what it expects has been deleted.
    problems = problems_in(replace(project, recordings=Table()), None)
    messages = [problem.message for problem in filter(None, problems)]
    assert not [each for each in messages if "portal" in each or "does not exist" in each]
    assert all(item.room in level.layout() for item in level.items)
    assert all(level.rooms[t.room].has_cell(cell) for t in level.triggers for cell in t.cells)
    plan = SectorMap(level, project.objects, navigation_of(level, project.objects))
    assert list(outlines(plan, (-99, -99, 199, 199)))
    world = play(project, level.id)
    for _ in range(20):
        world.step({"forward"})


@pytest.mark.long
@given(st.integers(0, 1 << 30), st.integers(1, 14))
def test_any_edits_to_a_project(tomb, tmp_path_factory, seed, count):
    history = edited(tomb, Random(seed), count)
    project = history.project
    assert_sound(project)

    folder = tmp_path_factory.mktemp("project")
    without_figures = replace(project, objects=Table(), assets=Table())  # They are slow to write.
    ProjectSource.create(without_figures, folder)
    assert open_path(folder).project == without_figures

    while history.past:
        history = history.undone()
    assert history.project is tomb


def derived(project, previous_map=None):
    """Return all that is kept up to date from edit to edit, and the map for the next call."""
    level = project.levels.first()
    navigation, current = (
        navigation_of(level, project.objects),
        min(level.rooms.mapping, default=""),
    )
    plan = SectorMap(level, project.objects, navigation, current, previous=previous_map)
    problems = list(filter(None, problems_in(project, None)))
    shown = frozenset(level.rooms.mapping)
    found = {
        "navigation": navigation,
        "meshes": [textures.mesh_of(level, room.id) for room in level.rooms],
        "problems": [(it.message, it.where, it.fix and it.fix.label) for it in problems],
        "counters": room_format().counters(project, level, None),
        "triggers": trigger_map(level),
        "outliner": outliner_nodes(project, ""),
        "marks": [
            it(level, shown, (0, 0, 0, 0)).corners.tolist() for it in (trigger_marks, lava_marks)
        ],
        "things": things.things_of(level),
        "batches": [it.rows.tolist() for it in level_scene(project, level).batches],
        "map": plan.sectors.tolist(),
    }
    return found, plan


def some_damage(project, dice):
    """An edit that gives the checks something to find, as a merge or a script may."""
    level = project.levels.first()
    room, item = dice.choice(level.rooms.by_id()), dice.choice(level.items.by_id())
    moved = tuple(n + dice.choice([0, 0, 300, -1024, 5000]) for n in item.position)

    def put(*rooms):
        return in_level(level.id, setting(rooms=level.rooms.put(*rooms), navigation=None))

    edits = [
        put(replace(room, portals=room.portals[1:])),
        put(replace(room, name=level.rooms.first().name)),
        put(replace(room, finish=replace(room.finish, wall="missing"))),
        in_level(level.id, setting(rooms=level.rooms.without(room.id), navigation=None)),
        in_level(level.id, setting(items=level.items.without(item.id))),
        in_item(level.id, item.id, setting(position=moved)),
        in_item(level.id, item.id, setting(name="Renamed")),
        in_object(item.object, setting(behaviour=dice.choice(["door", "creature", "explorer"]))),
        in_object(item.object, setting(bones=(), animations=Table(), name="Renamed")),
    ]
    return dice.choice(edits)


@settings(max_examples=20)
@given(st.integers(0, 1 << 30))
def test_what_is_kept_up_to_date_equals_what_is_made_afresh(tomb, seed):
    dice, history = Random(seed), UndoHistory(replace(tomb, recordings=Table()))
    _, plan = derived(history.project)
    for number in range(6):
        project, choice = history.project, dice.random()
        if choice < 0.15:
            history = history.undone()
        else:
            choose = some_damage if choice < 0.45 else partial(some_edit, name=f"new-{number}")
            with suppress(Refused, LookupError):  # The tools need not cope with that damage.
                history = history.then("edit", choose(project, dice)(project))
        kept, plan = derived(project := history.project, plan)
        strangers = pickle.loads(pickle.dumps(project.levels))  # No cache has seen any part of it.
        assert kept == derived(replace(project, levels=strangers))[0]


@pytest.fixture(scope="module", params=["rando_TEST1", "opentomb_altroom1"])
def source(request, shared):
    return open_path(shared / f"tr1/levels/{request.param}.PHD")


@pytest.mark.long
@settings(max_examples=20)
@given(st.integers(0, 1 << 30), st.integers(1, 8))
def test_any_edits_to_a_level_file(source, tmp_path_factory, seed, count):
    project, path = (
        edited(source.project, Random(seed), count, diagonals=False).project,
        tmp_path_factory.mktemp("level") / "a.phd",
    )
    level = project.levels.first()
    assert_sound(project)
    try:
        source.save(project, path)
    except FormatError as error:
        assert trigger_map(level).conflicts or "needs" in str(error)
        return
    saved = open_path(path).project.levels.first()

    numbers = {
        row.id: number
        for table in (level.rooms, level.items)
        for number, row in enumerate(table.by_id())
    }
    for room, copy in zip(level.rooms.by_id(), saved.rooms, strict=True):
        is_open = room.flags & Flag.WALL == 0
        assert (copy.name, copy.x, copy.z, copy.water) == (room.name, room.x, room.z, room.water)
        assert np.array_equal(copy.floor * is_open, room.floor * is_open)
        assert np.array_equal(copy.ceiling_slope, room.ceiling_slope)
        assert copy.drawn_boxes == room.drawn_boxes
        assert [each.position for each in copy.lights] == [each.position for each in room.lights]
        # A file has the rim round a ceiling's opening as wall portals.
        rim = rim_of(room, level.layout(room.id in level.alternates))
        ways = [
            *portals.openings_of(room),
            *(portals.Opening(Side.WALL, *it) for it in rim.items()),
        ]
        assert set(portals.openings_of(copy)) == {
            way._replace(to=f"room-{numbers[way.to]}") for way in ways
        }
        assert [face[::2] for face in faces_of(copy.mesh)] == [
            face[::2] for face in faces_of(textures.mesh_of(level, room.id))
        ]
    assert [(i.name, i.object, i.position) for i in saved.items] == [
        (i.name, i.object, i.position) for i in level.items.by_id()
    ]

    def wiring(of, number):
        return {
            (number(room), cell): (
                trigger.kind,
                [number(a.target) for a in trigger.actions if a.kind.aims_at_item],
            )
            for (room, cell), trigger in trigger_map(of).on.items()
        }

    assert wiring(saved, lambda name: int(name.split("-")[1])) == wiring(level, numbers.get)
    assert set(saved.navigation.zones) <= set(navigation_of(level, project.objects).zones)
