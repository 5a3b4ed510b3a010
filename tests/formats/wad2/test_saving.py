"""Saving an edited .wad2, and exporting a new one."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.objects import library
from editor.edits.objects.frames import numbered_frames, replace_frames
from engine.model.animation import Link, Marker
from engine.model.base import Table, frozen
from engine.model.commands import Launch, PlaySound
from formats.chunks import floats, lebs
from formats.errors import FormatError
from formats.images import texture_pixels
from formats.opening import open_path
from formats.tr.games import Game
from formats.wad2.export import build_library, library_losses
from tests.formats.wad2.libraries import UNKNOWN, keyframe, mesh, reworked
from tests.small import SMALL_TOMB

DOOR = "object-57"


def saved(file, edit):
    """Save the door as `edit` leaves it, and return it as it was edited and as it is read again."""
    source = open_path(file)
    door = edit(source.project.objects[DOOR])
    source.save(library.with_object(source.project, door), file)
    return door, open_path(file).project.objects[DOOR]


def with_first(**fields):
    return lambda it: replace(
        it, animations=it.animations.put(replace(it.animations.first(), **fields))
    )


def test_a_new_state_changes_one_byte(file):
    before = file.read_bytes()
    edited, read = saved(file, with_first(state=1))
    assert read.animations.first() == edited.animations.first()
    assert sum(a != b for a, b in zip(before, file.read_bytes(), strict=True)) == 1
    assert not list(file.parent.glob("*/notes.json"))


def test_an_edit_keeps_what_only_later_engines_use(file):
    def edit(door):
        swing = door.animations.first()
        frames = numbered_frames(swing)
        door = replace_frames(door, swing.id, [frames[0], *frames])
        door = library.delete_animation(door, "animation-1")
        return with_first(speed=1, name="Slam", end_commands=(Launch(50, 20),))(door)

    edited, read = saved(file, edit)
    swing = read.animations.first()
    assert (swing.name, swing.speed, swing.acceleration, len(swing.frames)) == ("Slam", 1, 2, 6)
    assert swing.next == swing.transitions[0].to == Link("animation-1", 1)
    assert swing.frames == edited.animations.first().frames
    assert swing.keyframes == edited.animations.first().keyframes
    assert swing.end_commands == (Launch(50, 20),)
    content = file.read_bytes()
    assert floats(1, 11, 3, 5) in content, "the speeds to the side"
    assert lebs(0, 3, 1, 1, 3, 9) + UNKNOWN.raw in content, "the state change's blending"
    assert lebs(5, 2, 64, 3) in content, "the sound's condition"
    assert lebs(7, 2, 0, 0) in content, "the command of TombEngine"
    assert keyframe(45, UNKNOWN).raw in content
    assert content.count(UNKNOWN.raw) == 5


def test_old_chunks_take_edits_too(file):
    edited, read = saved(file, reworked)
    assert read.bones == tuple(
        replace(it, mesh=replace(it.mesh, tiles=got.mesh.tiles, normals=got.mesh.normals))
        for it, got in zip(edited.bones, read.bones, strict=True)
    )
    for wanted, got in zip(edited.animations, read.animations, strict=True):
        for field in ("state", "speed", "acceleration", "frames"):
            assert getattr(got, field) == getattr(wanted, field)
        assert np.array_equal(got.keyframes.roots, wanted.keyframes.roots[: len(got.frames)])
    assert [it.next.animation[-1] for it in read.animations] == ["0", "1", "3", "1"]


def test_a_sound_can_be_kept_to_land(file):
    def edit(door):
        first, *others = door.animations.first().frames
        first = replace(first, commands=(PlaySound("sound-3", "on land"),))
        return with_first(frames=(first, *others))(door)

    edited, read = saved(file, edit)
    assert read.animations.first() == edited.animations.first()


def test_a_new_mesh_leaves_the_others_as_they_are(file):
    def edit(door):
        root, lid = door.bones
        moved = replace(lid.mesh, vertices=frozen(lid.mesh.vertices + 7))
        return replace(door, bones=(root, replace(lid, mesh=moved, offset=(1, 2, 3))))

    _, read = saved(file, edit)
    assert (read.bones[1].mesh.vertices[0].tolist(), read.bones[1].offset) == ([7, 7, 7], (1, 2, 3))
    assert mesh(20, UNKNOWN).raw in file.read_bytes()


def test_a_new_bone_gets_an_angle_in_every_keyframe(file):
    def edit(door):
        def wider(it):
            angles = frozen(np.pad(it.keyframes.angles, ((0, 0), (0, 1), (0, 0))))
            return replace(it, keyframes=replace(it.keyframes, angles=angles))

        bones = (*door.bones, replace(door.bones[1], name="handle"))
        return replace(door, bones=bones, animations=Table(map(wider, door.animations)))

    edited, read = saved(file, edit)
    assert read.bones == edited.bones
    content = file.read_bytes()
    assert content.count(b"\5W2KfA") == 3 * content.count(b"\4W2Kf")


def test_objects_are_added_renamed_and_deleted(file):
    source = open_path(file)
    project = library.delete_object(source.project, "object-74")
    door = project.objects[DOOR]
    project = library.add_object(project, source.conventions, door, "Gate", "object-58").project
    source.save(replace(project, scenery=Table()), file)
    read = open_path(file).project
    assert [it.name for it in read.objects][:2] == ["Door A", "Gate"]
    assert (len(read.objects), len(read.scenery)) == (3, 0)
    assert read.objects["object-58"].bones == read.objects[DOOR].bones
    pairs = zip(read.objects["object-58"].animations, door.animations, strict=True)
    assert all((a.name, a.frames, a.next) == (b.name, b.frames, b.next) for a, b in pairs)


def test_an_object_without_a_slot_gets_the_likeliest_and_the_user_is_told(file):
    source = open_path(file)
    gate = replace(source.project.objects[DOOR], id="gate", name="Gate")
    project = library.with_object(source.project, gate)
    source.save(project, file)
    assert source.save_warnings(project) == ["Gate is in slot 58, the game's Door B."]
    assert open_path(file).project.objects["object-58"].name == "Gate"


def test_what_a_library_cannot_hold_is_refused(file):
    before = file.read_bytes()
    with pytest.raises(FormatError, match="Door A has landframes"):
        saved(file, with_first(landframe=Marker(1)))
    assert file.read_bytes() == before


def colours_of(project, obj):
    """Return the colour at the middle of each of an object's faces."""
    pixels = {it.id: texture_pixels(it) for it in project.assets if it.id.endswith(".png")}
    for tile in (project.tiles[it] for bone in obj.bones for it in bone.mesh.tiles):
        x, y = np.mean(tile.corners[:3] or [(0, 0)], axis=0).astype(int)
        yield tuple(pixels[tile.image][y, x, :3].tolist()) if tile.image else tile.colour


def test_a_project_is_exported_with_its_objects_in_the_games_slots(cli, tmp_path):
    status, losses, _ = cli("convert", SMALL_TOMB, tmp_path / "tomb.wad2")
    assert status == 0
    assert "Wolf: attack boxes" in losses
    ours, theirs = (open_path(it).project for it in (SMALL_TOMB, tmp_path / "tomb.wad2"))
    hero, wolf = theirs.objects["object-0"], theirs.objects["object-7"]
    assert (hero.behaviour, wolf.name) == ("explorer", "Wolf")
    stand, own = hero.animations["animation-11"], ours.objects["hero"].roles["stand"]
    assert (stand.role, len(stand.frames)) == ("stand", own.frame_starts()[-1])
    assert [*colours_of(theirs, wolf)] == [*colours_of(ours, ours.objects["wolf"])]
    assert len(theirs.scenery) == len(ours.scenery)


def test_a_library_for_another_game_has_that_games_slots(file):
    built = build_library(open_path(file).project, Game.TR2)
    file.write_bytes(built.content)
    project = open_path(file).project
    door = project.objects["object-106"]
    assert (project.game, door.behaviour, len(door.animations)) == ("TR2", "door", 4)


def test_a_new_mesh_of_the_third_games_heroine_goes_to_her_skin(shared, tmp_path):
    source = open_path(shared / "builders/files/generated/tr3.wad2")
    *body, head = (hero := source.project.objects["object-0"]).bones
    larger = replace(head.mesh, vertices=frozen(2 * head.mesh.vertices))
    hero = replace(hero, bones=(*body, replace(head, mesh=larger)))
    source.save(library.with_object(source.project, hero), tmp_path / "a.wad2")
    skin = open_path(tmp_path / "a.wad2").project.objects["object-315"]
    assert np.array_equal(skin.bones[-1].mesh.vertices, larger.vertices)


@pytest.mark.parametrize("name", ["features_tr1.PHD", "tr1.wad2"])
def test_the_games_own_objects_lose_nothing_in_a_library(shared, name):
    project = open_path(shared / "builders/files/generated" / name).project
    assert not [*library_losses(project, Game.TR1)]
