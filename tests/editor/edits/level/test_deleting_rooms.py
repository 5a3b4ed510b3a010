"""Deleting a flip room, in each way that real files pair their rooms."""

import pytest
from msgspec.structs import replace

from editor.edits.level.rooms import delete_room
from engine.model.base import Table
from tests.builders import project, room


@pytest.mark.parametrize("doomed", ["dry", "wet"])
@pytest.mark.parametrize(
    "named",
    [{"dry": "wet"}, {"wet": "dry"}, {"dry": "wet", "wet": "dry"}, {"dry": "wet", "spare": "wet"}],
)
def test_no_room_is_left_naming_one_that_is_gone(named, doomed):
    level = project(room(". .", "hall"), room(".", "dry", x=3)).levels.first()
    rooms = [*level.rooms, *(replace(level.rooms["dry"], id=name) for name in ("wet", "spare"))]
    level = replace(level, rooms=Table(replace(it, alternate=named.get(it.id, "")) for it in rooms))
    left = delete_room(level, doomed).rooms
    assert doomed not in left and "hall" in left
    assert [it.alternate for it in left] == [""] * len(left)
