from collections import Counter
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from engine.model.base import frozen
from engine.model.heights import Corner, Diagonal
from engine.model.room import INVISIBLE, Flag, Opacity, Paint, Portal, Side, Surface, WallSplit
from engine.terrain.faces import room_faces, room_mesh
from engine.terrain.paints import face_corners
from samples.workshop.sector_maps import link_walls
from tests.builders import room

CELL = (1, 1)


def with_sector(of, cell=CELL, **values):
    """`values` are the cell's in grids such as `floor_corners`."""
    grids = {field: getattr(of, field).copy() for field in values}
    for field, value in values.items():
        grids[field][cell] = value
    return replace(of, **{field: frozen(grid) for field, grid in grids.items()})


def box(plan="0", **fields):
    made = room(plan, **fields)
    return replace(made, ceiling_corners=frozen(np.full(made.floor_corners.shape, 3072)))


def faces_on(of, surface, cell=CELL, layout=None):
    """Each face's band or half, with the heights of its corners."""
    faces = room_faces(of, layout or {})
    found = []
    for number, corners in enumerate(faces.unpainted_corners()):
        paint = faces.paint_of(number)
        if (paint.cell, paint.surface) == (cell, surface):
            heights = corners[: 3 + (faces.mesh.faces[number, 3] >= 0), 1].tolist()
            found.append((paint.half if paint.band is None else paint.band, heights))
    return found


def tile_corners_on_floor(of):
    mesh = room_mesh(of, {})
    return {
        (x // 1024, z // 1024, corner)
        for points, corners, face in zip(
            face_corners(mesh).tolist(), mesh.tile_corners.tolist(), mesh.faces, strict=True
        )
        if max(y for _, y, _ in points) < 3072 and len({(x, z) for x, _, z in points}) > 2
        for (x, _, z), corner in zip(points[: 3 + (face[3] >= 0)], corners, strict=False)
    }


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("diagonal", [Diagonal.FOLD_NW_SE, Diagonal.FOLD_SW_NE, Diagonal.STEP_SE])
def test_a_tile_lies_on_a_folded_floor_as_on_a_flat_one(diagonal, turns):
    flat = box(paints=(Paint(CELL, Surface.FLOOR, "sand", turns),))
    folded = with_sector(flat, floor_corners=(256, 0, 0, 0), floor_diagonal=diagonal)
    assert [len(heights) for _, heights in faces_on(folded, Surface.FLOOR)] == [3, 3]
    assert tile_corners_on_floor(folded) == tile_corners_on_floor(flat)
    assert len(tile_corners_on_floor(flat)) == 4


def random_room(dice, has_splits):
    """Ceilings are far over floors, and a step's flat half is the outer one."""
    made = box("0 0 0 0\n0 0 0 0\n0 0 0 0")
    made = replace(made, splits=() if has_splits else None)
    for cell in np.ndindex(4, 3):
        kind, flat = dice.randrange(6), dice.choice(list(Corner))
        floor = [dice.randrange(4) * 1024] * 4
        ceiling = [8192 + dice.randrange(4) * 1024] * 4
        values = {"flags": Flag.WALL * (kind == 0) | Flag.HALF_WALL * (kind == 1)}
        if kind in (1, 2):
            floor[flat] -= 512
            ceiling[flat] += 256
            values |= dict.fromkeys(("floor_diagonal", "ceiling_diagonal"), Diagonal.step(flat))
        elif kind == 3:
            floor[flat] += 256
            ceiling[flat.opposite] -= 512
        made = with_sector(
            made, (cell[0] + 1, cell[1] + 1), floor_corners=floor, ceiling_corners=ceiling, **values
        )
    return made


@pytest.mark.parametrize("has_splits", [False, True])
def test_random_rooms_have_no_gaps(has_splits):
    """Each line across a sector borders two faces, which run along it in opposite ways."""
    for seed in range(40):
        faces = room_faces(random_room(Random(seed), has_splits), {})
        edges = Counter()
        for corners in faces.unpainted_corners().tolist():
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
                if a[::2] != b[::2]:
                    edges[(*a, *b)] += 1
                    edges[(*b, *a)] -= 1
        assert edges and not any(edges.values()), seed


def test_without_splits_a_wall_is_divided_every_four_clicks():
    assert faces_on(box("1"), Surface.NORTH) == [
        (None, [1024, 1024, 256, 256]),
        (None, [2048, 2048, 1024, 1024]),
        (None, [3072, 3072, 2048, 2048]),
    ]


def test_a_wall_is_divided_at_its_own_floor_and_ceiling_and_their_splits():
    wall = (1, 2)
    splits = (
        WallSplit(wall, Side.FLOOR, (0, 0, 512, 0)),
        WallSplit(wall, Side.FLOOR, (-256,) * 4),
        WallSplit(wall, Side.CEILING, (2560,) * 4),
    )
    made = with_sector(box(splits=splits), wall, floor_corners=1024, ceiling_corners=2048)
    assert faces_on(made, Surface.NORTH) == [
        (-1, [1024, 1024, 512, 0]),
        (-2, [0, 512, 0]),
        (1, [2560, 2560, 2048, 2048]),
        (2, [3072, 3072, 2560, 2560]),
        (0, [2048, 2048, 1024, 1024]),
    ]


def test_a_step_that_crosses_the_floor_is_drawn_from_below_both():
    made = with_sector(box("0 0", splits=()), (2, 1), floor_corners=(512, 512, -256, -256))
    assert faces_on(made, Surface.EAST) == [(-1, [512, -256, -256])]


def test_a_doorway_takes_the_step_and_the_splits_of_the_room_behind_it():
    annex = box("4", name="annex", x=2, splits=(WallSplit(CELL, Side.FLOOR, (256,) * 4),))
    hall, annex = link_walls(box(splits=()), annex)
    steps = [(-1, [1024, 1024, 256, 256]), (-2, [256, 256, 0, 0])]
    assert faces_on(hall, Surface.EAST, layout={"annex": annex}) == steps

    barred = replace(hall, portals=(replace(hall.portals[0], opacity=Opacity.SOLID),))
    grating = (0, [3072, 3072, 1024, 1024])
    assert faces_on(barred, Surface.EAST, layout={"annex": annex}) == [*steps, grating]


@pytest.mark.parametrize("splits", [None, ()])
def test_a_floor_portal_leaves_out_what_is_open_unless_it_has_faces(splits):
    def floors(**fields):
        made = box(splits=splits, portals=(Portal(Side.FLOOR, "below", (CELL,), **fields),))
        return faces_on(made, Surface.FLOOR)

    assert floors() == []
    assert floors(halves=((CELL, Corner.NORTH_EAST),)) == [(Corner.SOUTH_WEST, [0, 0, 0])]
    assert floors(opacity=Opacity.PASSABLE) == [(None, [0, 0, 0, 0])]


def test_an_invisible_face_is_not_drawn_but_can_be_found():
    hiding = Paint(CELL, Surface.CEILING, INVISIBLE)
    faces = room_faces(box(paints=(hiding,)), {})
    assert len(faces.visible.tiles) == len(room_mesh(box(), {}).tiles) - 1
    assert INVISIBLE not in faces.visible.tiles
    assert faces.paint_of(faces.face_at(hiding)) == hiding


def test_an_imported_mesh_is_patched_with_triangles_where_a_floor_is_folded():
    made = box("0 0", ambient_colour=(255, 0, 0), paints=(Paint(CELL, Surface.FLOOR, "sand"),))
    imported = replace(made, mesh=room_mesh(made, {}), paints=())
    folded = with_sector(imported, floor_corners=(256, 0, 0, 0), flags=Flag.RESHAPED)
    faces = room_faces(folded, {})
    assert [faces.mesh.tiles[it] for it in faces.faces_at(made.paints[0])] == ["sand", "sand"]
    assert {tuple(it) for it in faces.mesh.colours.tolist()} == {(255, 0, 0)}
