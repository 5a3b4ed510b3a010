"""The textures of Tomb Editor's projects: read, edited, saved and exported."""

import io
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from editor.edits.level import corners, sectors, textures
from editor.edits.level.rooms import resize_room
from editor.edits.paths import in_level
from engine.model.art import Blend
from engine.model.base import Table
from engine.model.heights import Corner, Diagonal
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import INVISIBLE, Paint, Side, Surface
from engine.terrain.faces import room_mesh
from engine.terrain.paints import SURFACES, face_places, only_faces
from formats.chunks import chunk, floats, leb, lebs, parent
from formats.exporter import ExportJob
from formats.images import texture_pixels
from formats.opening import open_path
from formats.prj2.face_chunks import face_chunks_in
from formats.prj2.stored import read_stored
from formats.prj2.wall_splits import with_splits_and_paints
from formats.progress import no_progress
from formats.registry import exporters
from formats.tr.water import RIPPLES, mesh_with_water
from samples import load_sample
from samples.workshop.sector_maps import link_walls
from tests import builders
from tests.face_colours import FaceColours
from tests.formats.prj2 import projects as p

ROOM, CELL = "room-0", (2, 2)
FLOOR = Paint(CELL, Surface.FLOOR, "")
TILE_5 = "sheet-0-sheet-64-64-64x64"
NORTH_QA, NORTH_SPLIT = 0, 5


def stored_face(face, *corners, flags=0, sheet=0):
    return chunk(b"\x12", leb(face), floats(*corners), floats(1, 2, 3, 4), lebs(flags, sheet))


def opened(folder, sector, **settings):
    return open_path(p.written(folder, p.project(p.room(0, sectors={CELL: sector}), **settings)))


def shown(project, paint):
    """Each face's tile, and the pixel at each of its corners."""
    faces, found = textures.faces_of(project.levels.first(), ROOM), []
    for face in faces.faces_at(paint):
        tile = project.tiles.get(name := faces.mesh.tiles[face])
        vertices = faces.mesh.vertices[[it for it in faces.mesh.faces[face] if it >= 0]].tolist()
        laid = zip(vertices, faces.mesh.tile_corners[face], strict=False)
        found.append({tuple(at): tile.corners[it] for at, it in laid} if tile else name)
    return found


def saved(source, project):
    source.save(project, source.path)
    return open_path(source.path).project


def painted(project, *paints):
    return in_level("level", lambda it: textures.paint_faces(it, ROOM, paints))(project)


def chunks_at(path, cell=CELL):
    return face_chunks_in(read_stored(path.read_bytes(), path).rooms[0].sectors.faces[cell])


def test_each_kind_of_face_takes_the_stored_corners_in_tomb_editors_order(tmp_path):
    square = (0, 0, 64, 0, 64, 64, 0, 64)
    faces = [stored_face(it, *square) for it in (25, 27, NORTH_QA)]
    project = opened(tmp_path, p.sector((512, 0, 0, 0), more=faces)).project
    a, b, c, d = (0, 0), (64, 0), (64, 64), (0, 64)
    assert shown(project, FLOOR) == [
        "",
        {(3072, 0, 3072): a, (3072, 0, 2048): b, (2048, 0, 2048): c},
    ]
    assert shown(project, Paint(CELL, Surface.CEILING, "")) == [
        {(2048, 3072, 2048): a, (2048, 3072, 3072): b, (3072, 3072, 3072): c, (3072, 3072, 2048): d}
    ]
    assert shown(project, Paint((2, 3), Surface.SOUTH, "", band=-1)) == [
        {(3072, 0, 3072): a, (2048, 512, 3072): b, (2048, 0, 3072): c}
    ]


@pytest.mark.parametrize(
    "stored",
    [
        chunk(b"\x11", leb(25)),
        stored_face(25, *[8] * 8),
        stored_face(25, 0, 0, 64, 0, 0, 64, 64, 64),
        stored_face(25, float("nan"), 0, 64, 0, 64, 64, 0, 64),
        stored_face(25, 0, 0, 64, 0, 64, 64, 0, 64, sheet=7),
    ],
)
def test_a_face_with_nothing_to_show_is_invisible_and_is_saved_as_it_was(tmp_path, stored):
    source = opened(tmp_path, p.sector(more=[stored]))
    assert shown(source.project, FLOOR) == [INVISIBLE]
    saved(source, painted(source.project, Paint(CELL, Surface.CEILING, TILE_5)))
    assert chunks_at(source.path)[25] == stored.raw


@pytest.mark.parametrize("kind", ["TGA", "BMP", "PNG"])
def test_a_wide_sheet_has_its_rows_put_in_turn_and_its_magenta_cut_out(tmp_path, kind):
    pixels = np.zeros((128, 512, 3), np.uint8)
    pixels[:64, 256:], pixels[64:, :256] = (9, 8, 7), (255, 0, 255)
    Image.fromarray(pixels).save(stream := io.BytesIO(), kind)
    (tmp_path / "wide.pic").write_bytes(stream.getvalue())
    parts = {b"TeI": leb(0), b"TePath": b"wide.pic", b"Te512C": b"\1", b"TeMagentaR": b"\1"}
    sheets = parent(b"TeTextures", [parent(b"TeLvlTexture", [chunk(*it) for it in parts.items()])])
    project = opened(tmp_path, p.sector(), settings=[sheets]).project
    sheet = texture_pixels(project.assets["images/sheet-0-wide.png"])
    assert sheet.shape == (256, 256, 4)
    assert sheet[::64, 0].tolist() == [[0, 0, 0, 255], [9, 8, 7, 255], [0] * 4, [0, 0, 0, 255]]
    assert sum(it.image == "images/sheet-0-wide.png" for it in project.tiles) == 16


def test_an_edit_keeps_the_textures_of_other_faces_and_of_none_even_without_the_sheet(tmp_path):
    others = [
        stored_face(26, 0, 0, 9, 0, 9, 9, 0, 9),
        stored_face(27, 0.5, 0, 64, 3, 64, 64, 0, 64, flags=13),
        stored_face(44, 64, 0, 0, 0, 0, 64, 0, 64),
        stored_face(120, 0, 0, 9, 0, 9, 9, 0, 9),
    ]
    source = opened(tmp_path, p.sector(more=[p.texture(25), *others]), textures=["lost.tga"])
    assert texture_pixels(source.project.assets["images/sheet-0-lost.png"]).shape[1] >= 256
    edited = painted(source.project, replace(FLOOR, tile="sheet-0-lost-64-0-64x64", turns=2))
    assert shown(saved(source, edited), FLOOR) == shown(edited, FLOOR)
    assert list(chunks_at(source.path).values())[1:] == [it.raw for it in others]
    assert not list(tmp_path.glob("*.png"))


def animated_set(*tiles):
    corners = (p.texture(0, tile).payload[1:33] for tile in tiles)
    frames = parent(b"TeFrames", [chunk(b"TeFrame", leb(0), it, leb(1)) for it in corners])
    return parent(b"TeAnimatedTextureSets", [parent(b"TeAnimatedTextureSet", [frames])])


def cycle_of(project, paint):
    faces = textures.faces_of(project.levels.first(), ROOM)
    cycle = [project.tiles[faces.mesh.tiles[faces.face_at(paint)]]]
    while cycle[-1].next not in ("", cycle[0].id):
        cycle.append(project.tiles[cycle[-1].next])
    return cycle


def test_part_of_an_animated_frame_shows_the_same_part_of_the_others(tmp_path):
    face = stored_face(25, 64, 32, 64, 0, 96, 0, 96, 32, flags=5)
    project = opened(tmp_path, p.sector(more=[face]), settings=[animated_set(0, 1, 6)]).project
    cycle = cycle_of(project, FLOOR)
    assert [it.corners[2] for it in cycle] == [(96, 32), (160, 96), (32, 32)]
    assert {(it.blend, it.double_sided) for it in cycle} == {(Blend.ADDITIVE, True)}


def test_animations_that_are_ended_or_begun_are_saved(tmp_path):
    source = opened(tmp_path, p.sector(more=[p.texture(25, 5)]), settings=[animated_set(0, 1)])
    project = textures.animate_tiles(source.project, ["sheet-0-sheet-0-0-64x64"])
    project = saved(source, textures.animate_tiles(project, [TILE_5, "sheet-0-sheet-0-64-64x64"]))
    assert [it.corners[0] for it in cycle_of(project, FLOOR)] == [(64, 64), (0, 64)]
    assert sum(bool(it.next) for it in project.tiles) == 2


def test_in_the_oldest_chunks_a_face_under_a_split_out_of_reach_has_the_upper_texture(tmp_path):
    floor = chunk(b"\1", lebs(1, *[13] * 4, *[14] * 4))
    faces = [p.texture(NORTH_QA, 5), p.texture(NORTH_SPLIT, 6)]
    source = opened(tmp_path, [chunk(b"\0", leb(1)), floor, *faces])
    wall = Paint((2, 3), Surface.SOUTH, "", band=-2)
    assert cycle_of(source.project, wall)[0].id == TILE_5
    edited = painted(source.project, replace(wall, tile="sheet-0-sheet-0-0-64x64"))
    assert shown(saved(source, edited), wall) == shown(edited, wall)


def randomly_painted(project, dice):
    level = project.levels.first()
    for _ in range(6):
        cell, corner = (dice.randrange(1, 5), dice.randrange(1, 4)), dice.choice(list(Corner))
        side = dice.choice([Side.FLOOR, Side.CEILING])
        height = 256 * dice.randrange(3) + 2560 * (side is Side.CEILING)
        change, arguments = dice.choice(
            [
                (corners.set_corner, (side, corner, height)),
                (corners.set_diagonal_wall, (corner,)),
                (sectors.move_floor, (dice.randrange(-2, 4),)),
            ]
        )
        level = replace(level, rooms=level.rooms.put(change(level.rooms[ROOM], [cell], *arguments)))
        faces = textures.faces_of(level, ROOM)
        for face in dice.sample(range(len(faces.mesh.tiles)), 8):
            new = replace(faces.paint_of(face), tile=TILE_5, turns=dice.randrange(4))
            project, mirrored = textures.mirrored(project, faces.current_paint(face))
            paint = dice.choice([new, mirrored, textures.rotated(faces.current_paint(face))])
            level = textures.paint_faces(level, ROOM, [paint])
    level = resize_room(level, ROOM, (dice.randrange(3), 1, 4, 3))
    return replace(project, levels=project.levels.put(level))


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_of_shapes_and_paints_look_the_same_once_saved(tmp_path, seed):
    every = [p.texture(face, face) for face in range(29)]
    source = opened(tmp_path, p.sector((768, 256, 0, 0), more=every))
    edited = randomly_painted(source.project, Random(seed))
    assert FaceColours(saved(source, edited)).of_all() == FaceColours(edited).of_all()


@pytest.mark.long
@pytest.mark.parametrize("is_imported", [False, True])
def test_rooms_without_splits_get_those_that_keep_their_faces(is_imported):
    project = load_sample("temple")
    level = project.levels.first()
    meshes = {room.id: mesh_with_water(room, level) for room in level.rooms}
    if is_imported:
        level = replace(
            level,
            rooms=level.rooms.put(
                *(replace(it, mesh=meshes[it.id], paints=()) for it in level.rooms)
            ),
        )
    _, level = with_splits_and_paints(project, level)
    for room in level.rooms:
        assert room.splits is not None and room.mesh is None
        after = room_mesh(room, level.layout_containing(room.id))
        # Water loses its surface where a sector is half open.
        before = meshes[room.id]
        before = only_faces(
            before, (np.array(before.tiles) != RIPPLES[0].id) | (before.faces[:, 3] >= 0)
        )
        assert areas_by_tile(after) == pytest.approx(areas_by_tile(before)), room.id


def test_a_wall_portal_with_no_way_back_is_split_as_the_wall_that_it_becomes():
    hall, annex = link_walls(builders.room("0", name="hall"), builders.room("0", name="annex", x=2))
    level = Level("level", "Level", Table([hall, replace(annex, portals=())]))
    meshed = replace(hall, mesh=room_mesh(replace(hall, portals=()), {}))
    _, level = with_splits_and_paints(
        Project("", "tr1"), replace(level, rooms=level.rooms.put(meshed))
    )
    assert level.rooms["hall"].portals == ()
    assert len(room_mesh(level.rooms["hall"], {}).tiles) == len(meshed.mesh.tiles)


def test_a_step_whose_flat_half_stands_out_keeps_its_upright_face():
    made = corners.set_diagonal(builders.room("0 0"), [(1, 1)], Side.FLOOR, Diagonal.STEP_NE)
    made = corners.set_corner(made, [(1, 1)], Side.FLOOR, Corner.NORTH_EAST, 512)
    _, level = with_splits_and_paints(Project("", "tr1"), Level("level", "Level", Table([made])))
    before, after = (room_mesh(it, {}) for it in (made, level.rooms.first()))
    assert Surface.DIAGONAL in {SURFACES[it] for it in face_places(after)[:, 2]}
    assert areas_by_tile(after) == pytest.approx(areas_by_tile(before))


def areas_by_tile(mesh):
    a, b, c, d = mesh.vertices[mesh.quads.T].astype(float)
    areas, found = np.linalg.norm(np.cross(c - a, d - b), axis=1), {}
    for tile, area in zip(mesh.tiles, areas, strict=True):
        name = tile.partition("-part-")[0]
        found[name] = found.get(name, 0) + area
    return found


@pytest.mark.long
def test_an_export_looks_as_its_project_does(tmp_path):
    project = load_sample("temple")
    exporters()["prj2"].write(ExportJob(project, None), tmp_path / "temple.prj2", no_progress)
    before = FaceColours(project).of_all()
    after = FaceColours(open_path(tmp_path / "temple.prj2").project).of_all()
    # Walls beside slopes may be divided at other heights.
    kept = before.keys() & after.keys()
    assert len(kept) > 0.95 * len(before)
    assert sum(before[it] == after[it] for it in kept) > 0.99 * len(kept)
