"""The marks on soft locks follow saves, merges and edits."""

import pytest
from msgspec.structs import replace

from editor.compare.differences import differences
from editor.compare.merging import merge
from editor.compare.places import Place
from editor.compare.renumbering import renumbered
from editor.compare.three_way import SideNames, Versions
from editor.edits.level.rooms import resize_room
from editor.edits.paths import in_level, setting
from editor.locations import open_location
from engine.model.base import Table
from engine.model.soft_lock_keys import place_key, split_key
from tests.reach_levels import with_pit
from tests.small import SMALL_TOMB


def marked(project, *keys):
    return in_level(project.levels.first().id, setting(meant_soft_locks=keys))(project)


def meanings(project):
    level = project.levels.first()
    marks = map(split_key, level.meant_soft_locks)
    return {
        (level.rooms[it].name, cell) if cell else level.items[it].position for it, cell in marks
    }


@pytest.mark.long
@pytest.mark.parametrize("name", ["project", "level.phd", "level.prj2"])
def test_marks_are_saved_while_items_are_renumbered(cli, tmp_path, name):
    assert cli("convert", SMALL_TOMB, tmp_path / name)[0] == 0
    project, source = open_location(tmp_path / name)
    level = project.levels.first()
    items = [it for it in level.items.by_id() if project.objects[it.object].behaviour == "creature"]
    fewer = replace(level, items=level.items.without(items[0].id), triggers=Table())
    keys = sorted([fewer.items.by_id()[-1].id, place_key(level.rooms.by_id()[-1].id, (1, 2))])
    edited = marked(replace(project, levels=Table([fewer])), *keys)
    source.save(edited, source.path)
    read = open_location(tmp_path / name).project
    assert meanings(read) == meanings(edited) and len(meanings(read)) == 2
    if name != "project":
        (alike,) = renumbered([edited], read)
        assert alike.levels.first().meant_soft_locks == read.levels.first().meant_soft_locks


def test_marks_are_listed_as_differences_and_merge_without_conflict():
    base = marked(with_pit(), "room 3,1")
    ours, theirs = marked(base, "key", "room 3,1"), marked(base, "room 5,1")
    assert [it.text for it in differences(base, theirs)] == [
        "soft lock in room at (3, 1) no longer marked as meant",
        "soft lock in room at (5, 1) marked as meant",
    ]
    merged = merge(Versions(base, ours, theirs), Place.top(base, ours), SideNames("here", "there"))
    assert not merged.conflicts
    assert merged.value.levels.first().meant_soft_locks == ("key", "room 5,1")


def test_a_mark_stays_on_its_sector_when_the_room_is_resized():
    level = marked(with_pit(), "key", "room 3,1", "room 6,1").levels.first()
    assert resize_room(level, "room", (0, 1, 5, 1)).meant_soft_locks == ("key", "room 4,1")
