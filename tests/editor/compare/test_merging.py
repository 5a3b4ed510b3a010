"""The merge of whole projects, as reloading uses it."""

import random

import pytest
from msgspec.structs import replace

from editor.compare.merging import merge
from editor.compare.places import Place
from editor.compare.three_way import SideNames, Versions
from editor.compare.versions import ReloadMerge
from editor.edits.level import rooms, sectors
from editor.edits.level.corners import set_corner, set_diagonal_wall
from editor.edits.level.stages import add_entry, change_part, remove_parts
from editor.edits.paths import in_animation, in_item, in_stage, in_trigger, setting
from engine.model.animation import Marker
from engine.model.commands import PlaySound
from engine.model.heights import Corner
from engine.model.room import Side
from engine.model.stage import Spawn
from formats.opening import open_path
from tests.editor.compare import edits as do
from tests.small import SMALL_STREET, small

STREET = small("street")
CHIME = (PlaySound("chime"),)


def merged(base, ours, theirs, prefers_theirs=False):
    versions = Versions(base, ours(base), theirs(base))
    value, conflicts = merge(versions, Place.top(*versions), SideNames(), prefers_theirs)
    return value, list(map(str, conflicts))


def both(*edits):
    return lambda project: do.edited(project, *edits)


def spawn(name, at):
    return in_stage("street", lambda old: add_entry(old, Spawn(name, at, "thug")))


@pytest.mark.parametrize(
    ("sample", "first", "second"),
    [
        ("tomb", do.floor("hall", (4, 6)), do.floor("hall", (4, 7), by=-2)),
        ("tomb", do.floor("hall", (4, 6)), do.shape(sectors.move_ceiling, "hall", [(4, 6)], 1)),
        ("tomb", do.floor("hall", (4, 6)), do.shape(sectors.set_wall, "hall", [(3, 5)], False)),
        (
            "tomb",
            do.floor("hall", (4, 6)),
            do.shape(set_diagonal_wall, "hall", [(4, 7)], Corner(1)),
        ),
        (
            "tomb",
            do.shape(set_corner, "hall", [(4, 6)], Side.FLOOR, Corner(0), 96),
            do.shape(set_corner, "hall", [(4, 6)], Side.CEILING, Corner(1), 2000),
        ),
        ("tomb", do.floor("den", (2, 2)), do.light("new", "den", (3, 3))),
        ("tomb", do.on_level(rooms.change_room, "vault", "Crypt"), do.move_room("vault", up=2)),
        ("tomb", do.frame("wolf", "run", 8, commands=CHIME), do.insert("wolf", "run", 3)),
        ("tomb", do.frame("wolf", "run", 8, commands=CHIME), do.delete("wolf", "run", 3)),
        (
            "street",
            do.frame("ada", "walk", 0, delay=99),
            do.rearrange("ada", "walk", lambda it: it[::-1]),
        ),
        ("street", do.insert("ada", "attack2", 2, "a"), do.insert("ada", "attack2", 0, "b")),
        (
            "street",
            in_animation("ada", "freespecial", setting(dropframe=Marker(2))),
            both(do.insert("ada", "freespecial", 2, "a"), do.delete("ada", "freespecial", 0)),
        ),
        (
            "tomb",
            do.pose("wolf", "run", 2),
            both(do.pose("wolf", "run", 3), do.frame("wolf", "run", 8, commands=CHIME)),
        ),
        ("street", spawn("late", 55), spawn("early", 30)),
    ],
)
def test_edits_that_do_not_meet_give_what_one_after_the_other_gives(tomb, sample, first, second):
    base = tomb if sample == "tomb" else STREET
    expected = (second(first(base)), [])
    assert merged(base, first, second) == merged(base, second, first) == expected


@pytest.mark.parametrize("seed", range(25))
def test_any_edits_of_different_frames_merge(seed):
    dice = random.Random(seed)
    base = do.edited(STREET, *(do.insert("ada", "freespecial", 1, f"{n}") for n in range(6)))
    # From the back, so that each edit finds its frame where it was.
    edits = []
    for number in (9, 7, 5, 3, 1):
        choices = (
            do.frame("ada", "freespecial", number, delay=50 + number),
            do.insert("ada", "freespecial", number, f"new {number}"),
            do.delete("ada", "freespecial", number),
        )
        edits.append((dice.random() < 0.5, dice.choice(choices)))
    ours, theirs = (both(*(it for whose, it in edits if whose is side)) for side in (True, False))
    assert merged(base, ours, theirs) == (both(*(it for _, it in edits))(base), [])


@pytest.mark.parametrize(
    ("ours", "theirs", "conflict"),
    [
        (
            do.floor("hall", (4, 6)),
            do.floor("hall", (4, 6), by=2),
            "Hall: floor at (4, 6) was changed on both sides",
        ),
        (
            do.floor("den", (2, 2), by=8),
            do.shape(sectors.move_ceiling, "den", [(2, 2)], -8),
            "Den: floor at (2, 2) would be over its ceiling",
        ),
        (
            do.floor("hall", (4, 6)),
            do.shape(sectors.set_wall, "hall", [(4, 6)], True),
            "Hall: sector at (4, 6) was walled up on one side, and shaped on the other",
        ),
        (
            do.frame("wolf", "run", 2, delay=2),
            do.frame("wolf", "run", 2, delay=3),
            "Wolf: run frame 2 delay is 2 in ours, but 3 in theirs",
        ),
        (
            in_item("tomb", "door-1", setting(yaw=7)),
            do.remove("door-1"),
            "Hall: Door 1 was deleted in theirs, but changed in ours",
        ),
        (
            do.pad("new", "hall", (4, 6), "door-1"),
            do.remove("door-1"),
            "Hall: Door 1 was deleted in theirs, but is used in ours",
        ),
        (
            do.pose("wolf", "run", 2),
            both(do.pose("wolf", "run", 2), do.pose("wolf", "run", 2)),
            "Wolf: run keyframes 2 were posed on both sides",
        ),
        (
            do.insert("wolf", "run", 2),
            do.insert("wolf", "run", 7),
            "Wolf: run had its frames rearranged on both sides",
        ),
    ],
)
def test_a_conflict_is_named_and_either_side_can_be_had(tomb, ours, theirs, conflict):
    more = do.floor("hall", (6, 8))
    assert merged(tomb, ours, both(theirs, more)) == (more(ours(tomb)), [conflict])
    other, _ = merged(tomb, both(ours, more), theirs, prefers_theirs=True)
    level, wanted = other.levels.first(), more(theirs(tomb))
    assert (level.rooms, level.items) == (wanted.levels.first().rooms, wanted.levels.first().items)
    assert other.objects == wanted.objects


@pytest.mark.parametrize("how", [{"by": (0, 3)}, {"quarters": 2}, {"mirror": True}])
def test_nothing_is_quietly_put_into_a_room_that_was_moved(tomb, how):
    moved = do.move_room("den", **how)
    assert "moved or resized" in merged(tomb, do.floor("den", (3, 2)), moved)[1][0]
    assert (
        "Den: Wolf 2 was put in a room" in merged(tomb, do.place("n", "den", (3, 2)), moved)[1][0]
    )


def test_two_people_extend_one_trigger(tomb):
    def extend(cell):
        return in_trigger("tomb", "exit", lambda old: replace(old, cells=(*old.cells, cell)))

    value, conflicts = merged(tomb, extend((1, 2)), extend((5, 2)))
    assert {(1, 2), (5, 2)} < set(value.levels.first().triggers["exit"].cells) and not conflicts


def test_unsaved_work_follows_a_module_whose_entries_were_renumbered(cli, tmp_path):
    cli("convert", SMALL_STREET, tmp_path, "--to", "openbor")
    mine, other = open_path(tmp_path), open_path(tmp_path)
    stage = mine.project.stages.first()
    ours = both(
        in_stage(stage.id, lambda it: change_part(it, stage.entries[1].id, {"health": 77})),
        do.frame("ada", "walk", 2, delay=33),
    )
    theirs = both(
        in_stage(stage.id, lambda it: remove_parts(it, [stage.entries[0].id])),
        do.delete("ada", "walk", 0),
    )
    other.save(theirs(other.project), tmp_path)
    again = open_path(tmp_path)
    value, conflicts = ReloadMerge(mine.project, ours(mine.project), again).merged()
    again.save(value, tmp_path)
    saved = open_path(tmp_path).project
    first, *rest = saved.stages.first().entries
    assert (first.alias, first.health, len(rest)) == ("Lookout", 77, len(stage.entries) - 2)
    assert saved.objects["ada"].animations["walk"].frames[1].delay == 33 and not conflicts


def test_unsaved_work_follows_a_level_file_that_was_renumbered(shared, tmp_path):
    path = tmp_path / "level.phd"
    path.write_bytes((shared / "tr1/levels/rando_TEST1.PHD").read_bytes())
    mine, other = open_path(path), open_path(path)
    door = next(it.id for it in mine.project.levels.first().items if it.name == "Door A 1")
    ours = both(do.pad("new", "room-5", (1, 1), door), do.floor("room-5", (2, 2), by=-1))
    theirs = both(do.remove("item-2"), do.on_level(rooms.delete_room, "room-1"))
    other.save(theirs(other.project), path)

    again = open_path(path)
    value, conflicts = ReloadMerge(mine.project, ours(mine.project), again).merged()
    assert not conflicts
    again.save(value, path)
    mine.save(theirs(ours(mine.project)), tmp_path / "expected.phd")
    got, expected = (open_path(it).project.levels.first() for it in (path, mine.path))
    assert (got.items, got.triggers, got.rooms) == (
        expected.items,
        expected.triggers,
        expected.rooms,
    )
    assert ReloadMerge(mine.project, mine.project, again).merged().value is again.project


def test_a_portal_that_only_the_merge_leaves_without_a_way_back_is_a_conflict(tomb):
    def without_portal(name, to):
        def change(level):
            room = level.rooms[name]
            kept = tuple(it for it in room.portals if it.room != to)
            return replace(level, rooms=level.rooms.put(replace(room, portals=kept)))

        return do.on_level(change)

    one_way = without_portal("den", "hall")(tomb)
    _, conflicts = merged(one_way, without_portal("hall", "den"), lambda _: tomb)
    assert conflicts == ["Den: wall portal to Hall has no way back once both are merged"]
    assert merged(one_way, do.floor("hall", (4, 6)), do.floor("den", (2, 2)))[1] == []
