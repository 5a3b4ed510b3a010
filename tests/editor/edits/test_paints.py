"""Paints on the halves, diagonal faces and bands of rooms that have splits."""

from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level import clipboard, corners, rooms, sectors, textures
from editor.edits.level.textures import faces_of, paint_faces
from editor.edits.level.transform import RoomTransform
from editor.edits.paths import in_level
from editor.render.picking import Ray, first_hit
from engine.model.art import Blend, Tile
from engine.model.base import Table
from engine.model.heights import Corner
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import INVISIBLE, Paint, Prop, Side, Surface, WallSplit
from engine.terrain.faces import room_faces
from tests.builders import room
from tests.editor.compare.test_merging import merged

STEP = Paint((1, 2), Surface.EAST, "step", band=-1)
UNDER_STEP = Paint((1, 2), Surface.EAST, "under", band=-2)
SQUARE = ((0, 0), (64, 0), (64, 64), (0, 64))


def level():
    """A step with a split, a folded floor and a diagonal wall."""
    made = room("0 0 0 0\n0 4 0 0\n0 0 0 0", splits=(WallSplit((2, 2), Side.FLOOR, (256,) * 4),))
    made = corners.set_corner(made, [(3, 1)], Side.FLOOR, Corner.NORTH_EAST, 256)
    made = corners.set_diagonal_wall(made, [(4, 3)], Corner.NORTH_EAST)
    return Level("level", "Level", Table([made]))


def all_different():
    bare = level()
    faces = faces_of(bare, "room")
    every = (replace(faces.paint_of(n), tile=f"tile-{n}") for n in range(len(faces.mesh.tiles)))
    return paint_faces(bare, "room", every)


def tiles_at(of, paint):
    faces = faces_of(of, "room")
    return [faces.mesh.tiles[face] for face in faces.faces_at(paint)]


def middles(of):
    """Where in the level each tile is."""
    mesh = room_faces(of, {}).mesh
    return {
        tile: tuple((mesh.vertices[face[face >= 0]].mean(axis=0) + of.origin).round().tolist())
        for tile, face in zip(mesh.tiles, mesh.faces, strict=True)
    }


def test_every_face_can_have_its_own_tile():
    tiles = faces_of(all_different(), "room").mesh.tiles
    assert tiles == tuple(f"tile-{n}" for n in range(len(tiles)))


def test_a_tile_stays_on_its_face_when_heights_change():
    def moved(of, clicks):
        return sectors.reshape(of, "room", lambda it: sectors.move_floor(it, [(2, 2)], clicks))

    painted = paint_faces(level(), "room", [STEP, UNDER_STEP])
    assert middles(moved(painted, 4).rooms["room"])["step"][1] == (256 + 2048) / 2
    flattened = moved(painted, -4)
    assert tiles_at(flattened, STEP) == []
    assert middles(moved(flattened, 4).rooms["room"]) == middles(painted.rooms["room"])


def test_half_a_floor_is_painted_by_itself_and_a_whole_one_replaces_both():
    whole = Paint((3, 1), Surface.FLOOR, "sand")
    faces = faces_of(level(), "room")
    half = replace(faces.paint_of(faces.face_at(whole)), tile="moss")
    painted = paint_faces(paint_faces(level(), "room", [whole]), "room", [half])
    assert tiles_at(painted, whole) == ["moss", "sand"]
    again = paint_faces(painted, "room", [replace(whole, tile="rock")])
    assert [it.tile for it in again.rooms["room"].paints] == ["rock"]
    assert paint_faces(again, "room", [replace(half, tile="rock")]) is again


@pytest.mark.parametrize("mirrors", [False, True])
@pytest.mark.parametrize("quarters", range(4))
def test_tiles_turn_with_their_room(quarters, mirrors):
    before = all_different().rooms["room"]
    move = RoomTransform(before, (7, 9), 3, quarters, mirrors)
    after = middles(move.moved_room())
    assert after.keys() == middles(before).keys()
    for tile, position in middles(before).items():
        assert after[tile] == move.thing(Prop("", position)).position


def test_tiles_stay_where_they_are_when_the_room_is_cropped():
    before = all_different()
    after = middles(rooms.resize_room(before, "room", (2, 1, 4, 3)).rooms["room"])
    where = middles(before.rooms["room"])
    assert len(after) > 25
    assert all(where[tile][::2] == after[tile][::2] for tile in after if tile)


@pytest.mark.parametrize("splits", [None, ()])
def test_pasted_sectors_bring_the_tiles_of_their_halves_and_diagonals(splits):
    cells = [(3, 1), (4, 3)]
    source = all_different()
    target = Level("other", "Other", Table([room("0 0 0 0\n0 0 0 0\n0 0 0 0", splits=splits)]))
    pasted = clipboard.paste_sectors(target, "room", clipboard.copy_sectors(source, "room", cells))
    for face in (
        Paint(cells[0], Surface.FLOOR, ""),
        Paint(cells[1], Surface.DIAGONAL, "", 0, 1500),
    ):
        assert tiles_at(pasted, face) == tiles_at(source, face) != []


def test_two_people_paint_different_bands_of_one_wall():
    ours, theirs = (
        in_level("level", partial(paint_faces, room_id="room", paints=[it]))
        for it in (STEP, UNDER_STEP)
    )
    both, conflicts = merged(Project("", "tr1", levels=Table([level()])), ours, theirs)
    assert not conflicts
    assert [tiles_at(both.levels.first(), it) for it in (STEP, UNDER_STEP)] == [["step"], ["under"]]


def test_only_the_paint_tool_picks_an_invisible_face():
    hidden = paint_faces(level(), "room", [replace(STEP, tile=INVISIBLE)]).rooms["room"]
    ray = Ray(np.array([1500.0, 700, 2500]), np.array([1.0, 0, 0]))
    assert first_hit(ray, [hidden], {}, hits_invisible=True).face.face == STEP.face
    assert first_hit(ray, [hidden], {}).face.cell == (4, 2)


def test_a_triangle_keeps_its_part_of_the_picture_when_turned_or_mirrored():
    project = Project("", "tr1", tiles=Table([Tile("sand", "sheet", SQUARE)]))
    paint = Paint((1, 1), Surface.NORTH, "sand", corners=(3, 0, 1))
    assert textures.rotated(paint).corners == (1, 3, 0)
    project, mirrored = textures.mirrored(project, paint)
    pixels = [project.tiles[mirrored.tile].corners[it] for it in mirrored.corners]
    assert pixels == [SQUARE[1], SQUARE[0], SQUARE[3]]


def test_a_restyled_tile_stays_animated_and_is_restyled_back_to_itself():
    frames = [Tile("a", "one", SQUARE, next="b"), Tile("b", "two", SQUARE, next="a")]
    paint = Paint((1, 1), Surface.FLOOR, "a")
    project, glow = textures.restyled(
        Project("", "tr1", tiles=Table(frames)), paint, Blend.ADDITIVE
    )
    following = project.tiles[project.tiles[glow.tile].next]
    assert (following.image, following.blend, following.next) == ("two", Blend.ADDITIVE, glow.tile)
    assert textures.restyled(project, glow, Blend.NORMAL) == (project, paint)
