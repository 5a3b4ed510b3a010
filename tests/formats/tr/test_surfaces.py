"""Folds, diagonal steps and diagonal walls, between corner heights and floor data."""

from random import Random

import pytest

from engine.model.heights import Corner, Diagonal, plane_of_half
from formats.tr.surfaces import SectorShape, Shape, read_sector, write_sector

NW, NE, SE, SW = Corner
LEVEL = Shape((12, 12, 12, 12))


def read_back(shape):
    floor, ceiling = write_sector(shape)
    return read_sector(
        floor.height, floor.fold or floor.slant, ceiling.height, ceiling.fold or ceiling.slant
    )


def planes(shape):
    """The plane over each quarter of the sector: north, east, south and west."""
    quarters = [(NW, NE), (NE, SE), (SE, SW), (SW, NW)]
    halves = (a if a in shape.diagonal.halves else b for a, b in quarters)
    return [plane_of_half(shape.corners, shape.diagonal, half) for half in halves]


def random_shape(rng, height):
    corners = [height + rng.randint(-2, 2) for _ in Corner]
    diagonal = rng.choice(list(Diagonal)[1:])
    if (flat := diagonal.flat_half) is not None:
        corners[flat - 1] = corners[flat - 3]
    return Shape(tuple(corners), diagonal, rng.choice([None, *diagonal.halves]))


@pytest.mark.parametrize(
    ("floor", "height", "words"),
    [
        (Shape((0, 2, 0, 0), Diagonal.FOLD_NW_SE), 2, (0x0807, 0x2000)),
        (Shape((2, 0, 0, 0), Diagonal.FOLD_SW_NE), 2, (0x0048, 0x0200)),
        (Shape((-13, -13, -13, -13), Diagonal.FOLD_SW_NE, SE), -13, (0x000E, 0)),
    ],
)
def test_a_fold_has_the_words_that_tomb_editor_gives_it(floor, height, words):
    stored, _ = write_sector(SectorShape(floor, LEVEL))
    assert (stored.height, stored.fold) == (height, words)
    assert read_sector(height, words, 12, ()).floor == floor


def test_a_diagonal_wall_is_a_floor_and_a_ceiling_that_pass_each_other():
    floor, ceiling = (Shape((y, y, y, y), Diagonal.STEP_SE) for y in (0, 12))
    wall = SectorShape(floor, ceiling, is_half_wall=True)
    assert [it.fold for it in write_sector(wall)] == [(0x6408, 0), (0x1C0A, 0)]
    assert read_back(wall) == wall


def test_random_folds_and_steps_come_back_as_the_same_surfaces():
    rng = Random(19)
    for _ in range(1000):
        shape = SectorShape(random_shape(rng, 0), random_shape(rng, 12))
        found = read_back(shape)
        assert found.is_exact and not found.is_half_wall
        for was, now in zip(shape[:2], found[:2], strict=True):
            assert (planes(now), now.open_half) == (planes(was), was.open_half)


def test_a_fold_of_more_than_fifteen_clicks_is_known_to_be_inexact():
    def stored(rise):
        return write_sector(SectorShape(Shape((0, rise, 0, 0), Diagonal.FOLD_NW_SE), LEVEL))[0]

    assert stored(15).is_exact and not stored(16).is_exact
