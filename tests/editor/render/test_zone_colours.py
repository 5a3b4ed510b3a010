from itertools import combinations, pairwise

import numpy as np
import pytest

from editor.edits.level.sectors import move_floor, set_wall
from editor.render import legend
from editor.render.map_outlines import outlines
from editor.render.sector_map import MapLayers, SectorMap
from engine.model.navigation import ZoneKind
from tests.builders import navigation, project, reshaped, room

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = np.array([(0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)])


def in_lab(colour, sight):
    linear = ((np.array(colour) / 255 + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_XYZ @ (sight @ linear).clip(0, 1) / TO_XYZ.sum(axis=1))
    return np.array((116 * y - 16, 500 * (x - y), 200 * (y - z)))


def plan_of(made, previous=None, **layers):
    level = made.levels.first()
    return SectorMap(level, made.objects, navigation(made), "room", MapLayers(**layers), previous)


def colours(plan):
    """Of the southmost row, from west to east."""
    return [tuple(pixel[:3]) for pixel in plan.pixels[1:-1, 1].tolist()]


@pytest.mark.parametrize("sight", SIGHTS)
def test_zones_differ_clearly_from_each_other_and_from_what_is_no_zone(sight):
    for a, b in combinations((*legend.ZONES, legend.WALL, legend.NO_ZONE), 2):
        if a in legend.ZONES:
            assert np.linalg.norm(in_lab(a, SIGHTS[sight]) - in_lab(b, SIGHTS[sight])) > 20


def test_neighbours_differ_however_many_zones_there_are():
    plan = plan_of(project(room("4 . " * 8 + "\n" + ". 4 " * 8)))
    grid = plan.pixels[1:-1, 1:-1]
    assert all((a != b).any() for row in (*grid, *grid.swapaxes(0, 1)) for a, b in pairwise(row))


def test_an_edit_that_renumbers_the_zones_leaves_their_colours():
    before = project(room(". . 4 4 . . 4 4"))
    after = reshaped(before, move_floor, [(1, 1)], 4)
    first = plan_of(before)
    second = plan_of(after, first)
    assert second.zones.zone_of_box.max() == first.zones.zone_of_box.max() + 1
    assert colours(second)[2:] == colours(first)[2:]


def test_the_larger_part_of_a_zone_that_is_cut_in_two_keeps_its_colour():
    whole = project(room(". . . . . ."))
    first = plan_of(whole)
    cut = colours(plan_of(reshaped(whole, set_wall, [(2, 1)], True), first))
    assert cut[0] != cut[-1] == colours(first)[-1]


def test_a_look_at_another_kind_of_zone_changes_nothing():
    made = project(room(". . 4 4 . 4"))
    edited = reshaped(made, move_floor, [(1, 1)], 4)
    first = plan_of(edited, plan_of(made))
    assert colours(plan_of(edited, plan_of(edited, first, zones=ZoneKind.FLY))) == colours(first)


def test_a_line_parts_two_zones_but_not_two_boxes_of_one():
    plan = plan_of(project(room(". 1 4")), boxes=False)
    lines = [
        line for each in outlines(plan, (0, 0, 9, 9)) if each.width == 2 for line in each.segments
    ]
    assert (3, 1, 3, 2) in lines and (2, 1, 2, 2) not in lines
