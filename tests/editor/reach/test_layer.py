"""What the Reach layer shows, and which edits start a new search."""

from functools import partial

import pytest
from msgspec.structs import replace

from editor.edits.level.rooms import change_room
from editor.edits.level.sectors import move_floor
from editor.edits.paths import in_level, in_object, setting
from editor.reach.layer import Mark, far_from_edits, layer_of
from editor.reach.relevance import can_matter
from engine.reach.level_reach import LevelReach
from tests.builders import reshaped
from tests.reach_levels import corridor, with_pit, with_timed_door

LETTERS = dict(zip(Mark, " ?XL.n", strict=True))


@pytest.mark.parametrize(
    ("make", "row"),
    [
        (with_pit, "..LL.."),
        (partial(corridor, ". . -30 . 9 9"), "..X.??"),
        (with_timed_door, "....nnnn"),
    ],
)
def test_each_sector_is_marked(make, row):
    project = make()
    layer = layer_of(project.levels.first(), LevelReach(project, "level").run())
    assert "".join(LETTERS[it] for it in layer.normal["room"][1:-1, 1]) == row


def test_an_earlier_search_counts_only_far_from_an_edit():
    before = corridor(". " * 8)
    after = reshaped(before, move_floor, [(7, 1)], 9)
    reached = LevelReach(before, "level").run().reached
    kept = far_from_edits(reached, before.levels.first(), after.levels.first())
    assert {it.place.cell[0] for it in kept} == {1, 2, 3}


@pytest.mark.parametrize(
    ("edit", "matters"),
    [
        (in_level("level", partial(change_room, room_id="room", ambient=100)), False),
        (in_level("level", setting(meant_soft_locks=("key",))), False),
        (in_object("wolf", setting(health=99)), False),
        (lambda it: replace(it, name="Another"), False),
        (in_level("level", partial(change_room, room_id="room", water=True)), True),
        (in_object("hero", setting(health=99)), True),
        (lambda it: reshaped(it, move_floor, [(2, 1)], 1), True),
        (lambda it: replace(it, rules="tr2"), True),
    ],
)
def test_only_edits_that_can_change_the_report_matter(edit, matters):
    before = with_pit()
    assert can_matter(before, edit(before), "level") == matters
