"""An edit to a level comes back when it is reopened, and takes nothing else with it."""

from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level import triggers
from editor.edits.level.sectors import move_ceiling, move_floor, set_wall
from editor.edits.objects.commands import add_command
from editor.edits.objects.transitions import add_transition
from editor.edits.paths import in_animation, in_level, in_trigger, setting
from engine.model.animation import Link, Marker, Transition
from engine.model.commands import PlaySound
from engine.model.trigger import TriggerKind
from engine.terrain.faces import room_mesh
from formats.errors import FormatError
from formats.opening import open_path
from tests.builders import navigation, reshaped


@pytest.fixture
def source(shared):
    return open_path(shared / "tr1/levels/rando_TEST1.PHD")


@pytest.fixture
def reopened(source, tmp_path):
    def save_and_open(project):
        source.save(project, tmp_path / "rando_TEST1.PHD")
        return open_path(tmp_path / "rando_TEST1.PHD")

    return save_and_open


def changed_sections(before, after):
    def differs(name):
        old, new = before.sections[name], after.sections[name]
        return isinstance(old, np.ndarray) and old.tobytes() != new.tobytes()

    return {name for name in before.sections if differs(name)}


def wiring(level):
    """What each sector's trigger does, by where its targets stand and not by their numbers."""
    place = {item.id: (item.object, item.position) for item in level.items}.get
    return {
        (t.room, cell): (t.kind, t.timer, place(t.source), [place(a.target) for a in t.actions])
        for t in level.triggers
        for cell in t.cells
    }


def faces_of(mesh):
    return sorted(
        (mesh.vertices[face[face >= 0]].tolist(), mesh.light[face[face >= 0]].tolist(), tile)
        for face, tile in zip(mesh.faces, mesh.tiles, strict=True)
    )


def test_a_painted_trigger_on_a_slope_is_saved(source, reopened):
    paint = partial(triggers.paint_trigger, identifier="new", kind=TriggerKind.PAD, room="room-0")
    project = in_level("level", partial(paint, cells=[(5, 9), (4, 12)]))(source.project)
    project = in_trigger("level", "new", partial(triggers.add_item_action, item="item-5"))(project)
    project = in_trigger("level", "new", setting(timer=8))(project)
    saved = reopened(project)
    assert wiring(saved.project.levels["level"]) == wiring(project.levels["level"])
    assert saved.project.levels["level"].rooms == project.levels["level"].rooms
    assert changed_sections(source, saved) == {"floor_data"}


def test_triggers_keep_their_targets_when_an_earlier_item_goes(source, reopened):
    delete = in_level("level", lambda old: replace(old, items=old.items.without("item-2")))
    project = delete(source.project)
    assert wiring(reopened(project).project.levels["level"]) == wiring(project.levels["level"])


def test_a_sound_and_a_transition_are_saved(source, reopened):
    def edit(run):
        run = add_command(run, 7, PlaySound("sound-4"))
        return add_transition(run, Transition(15, 2, 9, Link("animation-73", 3)))

    project = in_animation("object-0", "animation-0", edit)(source.project)
    saved = reopened(project)
    assert saved.project == project
    tables = {"animations", "commands", "state_changes", "dispatches"}
    assert changed_sections(source, saved) == tables


def test_reshaped_sectors_get_new_faces_and_boxes_and_the_rest_stays(source, reopened):
    project = reshaped(source.project, move_floor, [(3, 7), (3, 8)], 3, room="room-0")
    project = reshaped(project, move_ceiling, [(2, 12)], -2, room="room-0")
    project = reshaped(project, set_wall, [(4, 12)], True, room="room-0")
    level, saved = project.levels["level"], reopened(project).project.levels["level"]
    old, new = source.project.levels["level"].rooms["room-0"], saved.rooms["room-0"]

    assert (new.floor[3, 7], new.ceiling[2, 12]) == (3, old.ceiling[2, 12] - 2)
    assert faces_of(new.mesh) == faces_of(room_mesh(level.rooms["room-0"], level.layout()))
    far_away = [face for face in faces_of(old.mesh) if max(z for _, _, z in face[0]) < 7 * 1024]
    assert far_away and all(face in faces_of(new.mesh) for face in far_away)
    assert saved.rooms["room-7"] == level.rooms["room-7"]
    assert set(saved.navigation.zones) <= set(navigation(project).zones)
    assert saved.navigation.rooms == navigation(project).rooms


def test_undoing_and_saving_again_gives_the_first_bytes(source, tmp_path):
    content, copy = source.path.read_bytes(), tmp_path / "a.phd"
    source.save(reshaped(source.project, move_floor, [(3, 7)], 3, room="room-0"), copy)
    assert copy.read_bytes() != content
    source.save(source.project, copy)
    assert copy.read_bytes() == content


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (in_animation("object-0", "animation-0", setting(landframe=Marker(3))), "frame markers"),
        (in_trigger("level", "trigger-0-1-11", setting(actions=())), "Room 0.*needs a target"),
    ],
)
def test_what_the_format_cannot_hold_is_named_and_nothing_is_written(source, tmp_path, edit, cause):
    with pytest.raises(FormatError, match=cause):
        source.save(edit(source.project), tmp_path / "a.phd")
    assert not list(tmp_path.iterdir())
