"""Opening .wad2 files: our own of every chunk version, and other people's."""

import json
import time

import numpy as np
import pytest
from PIL import Image

from engine.model.animation import Box, Link, Transition
from engine.model.art import Blend
from engine.model.commands import PlaySound, Shift
from formats.chunks import chunk, leb, lebs, new_file, parent
from formats.errors import FormatError
from formats.images import texture_pixels
from formats.opening import open_path
from formats.wad2.library import combined, read_library
from tests.formats.wad2.libraries import old_and_new_library


def test_every_version_of_an_animation_is_read(file):
    source = open_path(file)
    door = source.project.objects["object-57"]
    newest, second, old, oldest = door.animations
    assert (door.behaviour, newest.name, second.name) == ("door", "SWING", "open 1")
    assert [len(it.frames) for it in door.animations] == [5, 3, 3, 2]
    assert [(it.speed, it.acceleration) for it in (newest, old)] == [(8, 2), (2, 1)]
    assert (newest.next, oldest.next) == (Link("animation-2", 1), Link("animation-3", 1))
    assert newest.transitions == (Transition(1, 0, 2, Link("animation-2", 1)),)
    assert newest.end_commands == (Shift(10, 256, 30),)
    assert old.frames[0].commands == (PlaySound("sound-12", "in water"),)
    for keys in (newest.keyframes, second.keyframes):
        assert keys.angles[1].tolist() == [[0, 8192, 0], [-16384, 0, 0]]
        assert keys.roots[2].tolist() == [0, 90, 0]
        assert keys.bounds[0].tolist() == [-10, 10, 0, 90, -20, 20]
    assert second.next == Link("animation-0", 0)
    assert "its next animation, 7, does not exist" in source.load_warnings[0].cause


def test_skeletons_statics_and_sprites_are_read(file):
    project = open_path(file).project
    root, lid = project.objects["object-57"].bones
    assert (root.name, lid.name, lid.offset) == ("bone 0", "lid", (0, 100, 0))
    assert (root.mesh.ball, lid.mesh.vertices[1].tolist()) == ((1, 2, 3, 20), [0, 10, 0])
    triangle = project.tiles[lid.mesh.tiles[1]]
    assert (triangle.blend, triangle.double_sided) == (Blend.ADDITIVE, True)
    assert triangle.corners == ((0, 0), (2, 0), (2, 1))
    tree = project.objects["object-74"].bones
    assert [(it.name, it.parent) for it in tree] == [
        ("hub", -1),
        ("arm", 0),
        ("hand", 1),
        ("leg", 0),
    ]
    static = project.scenery["scenery-3"]
    assert static.solid == Box(-2, 2, 0, 30, -1, 1)
    assert static.mesh.light.tolist() == [8192, 0, 4095, 8192]
    (sprite,) = project.objects["object-93"].billboards
    assert (sprite.left, sprite.right, sprite.bottom, sprite.top) == (-8, 8, 0, 16)


def test_a_linked_texture_is_read_from_its_file_or_else_from_the_library(file):
    def pixels():
        return texture_pixels(open_path(file).project.assets.first()).tolist()

    file.write_bytes(old_and_new_library(linked=b"art\\wood.png"))
    assert pixels() == [[[0, 0, 255, 255], [0, 0, 0, 0]]]
    (file.parent / "Art").mkdir()
    Image.new("RGB", (1, 1), (9, 8, 7)).save(file.parent / "Art/Wood.PNG")
    assert pixels() == [[[9, 8, 7, 255]]]


def test_the_first_library_with_an_object_wins_and_their_art_is_kept_apart(file):
    first = read_library(file, "a", known={"object-74"})
    both = combined([first, read_library(file, "b")])
    assert both.objects["object-57"] is first.objects["object-57"]
    tiles = (both.objects[it].bones[0].mesh.tiles[0] for it in ("object-57", "object-74"))
    assert len({both.tiles[it].image for it in tiles}) == 2


def moveable_file(*children):
    moveable = parent(b"W2Moveable", children, leb(7))
    return new_file(b"WAD2", [parent(b"W2Moveables", [moveable])])


LONG = parent(b"W2Ani2", [parent(b"W2Kf", [])] * 258, lebs(0, 65000, 255, 0, 0))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.wad", b"\x81\0\0\0", "save it as a .wad2"),
        ("a.wad2", b"Wad2\0\0\0\0\0", "Tomb Editor 1.3.15"),
        ("a.wad2", b"PRJ2\0\0\0\0\0", "does not start with WAD2"),
        ("a.wad2", old_and_new_library()[:900], "cut short"),
        ("a.wad2", old_and_new_library(game=40), "for game 40"),
        ("a.wad2", moveable_file(*[LONG] * 20), "more than 1,000,000 frames"),
        ("a.wad2", moveable_file(*[parent(b"W2Bone", [])] * 300), "more than 255 bones"),
        ("a.wad2", b"WAD2\0\0\0\0" + chunk(b"x").raw * 3_000_000, "lists over 300,000 chunks"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_what_cannot_be_opened_is_refused_at_once_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    start = time.process_time()
    with pytest.raises(FormatError, match=cause):
        open_path(tmp_path / name)
    assert time.process_time() - start < 2


def test_real_libraries_have_their_known_counts_and_are_saved_unchanged(shared, cli, tmp_path):
    expected = json.loads((shared / "builders/expected.json").read_text())["files"]
    libraries = {name: facts for name, facts in expected.items() if facts["format"] == "wad2"}
    assert libraries
    for name, facts in libraries.items():
        path, copy = shared / "builders/files" / name, tmp_path / "copy.wad2"
        found = json.loads(cli("info", path, "--json")[1])
        assert len(common := found.keys() & facts.keys()) == 15
        assert {it: found[it] for it in common} == {it: facts[it] for it in common}
        assert cli("convert", path, copy)[0] == 0
        assert copy.read_bytes() == path.read_bytes()


@pytest.mark.parametrize("level", ["tr1.PHD", "tr2.TR2", "tr3.TR2"])
def test_objects_are_those_of_the_level_that_tomb_editor_compiled(shared, level):
    folder = shared / "builders/files/generated"
    compiled = open_path(folder / f"features_{level}").project.objects
    for obj in open_path(folder / f"{level[:3]}.wad2").project.objects:
        theirs = compiled[obj.id]
        for bone, other in zip(obj.bones, theirs.bones, strict=True):
            assert (bone.parent, bone.mesh.ball) == (other.parent, other.mesh.ball)
            assert np.array_equal(bone.mesh.vertices, other.mesh.vertices)
        for animation, other in zip(obj.animations, theirs.animations, strict=True):
            for field in set(animation.__struct_fields__) - {"name"}:
                assert getattr(animation, field) == getattr(other, field), (obj.id, other.id, field)
