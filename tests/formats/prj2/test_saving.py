"""Saving Tomb Editor projects, and exporting to them."""

from functools import partial

import pytest
from msgspec.structs import replace

from editor.cli.main import main
from editor.compare.differences import differences
from editor.edits.copy_resources import copy_resources
from editor.edits.import_objects import import_objects, placeholders_in
from editor.edits.level import portals, rooms, sectors, things
from editor.edits.level.corners import set_corner
from editor.edits.level.placeables import place_in_level, placeables_of
from editor.edits.level.portal_settings import portals_at, set_opacity
from editor.edits.paths import in_item, in_level, in_object, setting
from editor.locations import open_location
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.heights import Corner
from engine.model.references import Reference, ResourceKind
from engine.model.room import Opacity, Side
from engine.model.trigger import Action, ActionKind, TriggerKind
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.prj2.records import Kind
from formats.prj2.stored import read_stored
from formats.progress import no_progress
from formats.registry import exporters
from tests.formats.prj2 import projects as p
from tests.formats.prj2.test_edit_sequences import assert_saved, edited, wiring
from tests.formats.wad2.libraries import old_and_new_library
from tests.fuzz.targets import rooms as small_level

HALL = "room-0"


@pytest.fixture
def source(tmp_path):
    return open_path(p.written(tmp_path, p.everything()))


def saved(source, change):
    """Save an edit of the level, and return the level as it is read again."""
    source.save(in_level("level", change)(source.project), source.path)
    return open_path(source.path).project.levels.first()


def records(path):
    return {n: it for n, (_, it) in read_stored(path.read_bytes(), path).records.items()}


def changed_chunks(path):
    """Return the ids of the records, and the sectors, that differ from `everything`."""

    def parts(content):
        stored = read_stored(content, path)
        return {
            **{number: it.chunk.raw for number, (_, it) in stored.records.items()},
            **{
                (room.number, n): it.raw
                for room in stored.rooms
                for n, it in enumerate(room.parts[b"TeSecs"].children())
            },
        }

    return {key for key, _ in parts(p.everything()).items() ^ parts(path.read_bytes()).items()}


def with_trigger(level, at, **fields):
    old = next(it for it in level.triggers if it.cells == (at,))
    return replace(level, triggers=level.triggers.put(replace(old, **fields)))


def test_an_unedited_project_is_the_same_and_no_placeholder_is_written(tmp_path):
    project, source = open_location(p.written(tmp_path, p.everything()))
    source.save(project, source.path)
    assert source.path.read_bytes() == p.everything()
    assert not source.left_out

    source.save(in_object("object-0", setting(animations=Table()))(project), source.path)
    assert source.path.read_bytes() == p.everything()
    assert not list(tmp_path.glob("*.wad2"))
    assert "starter hero are not saved" in source.left_out[0]


def test_raising_a_floor_changes_one_sector_and_keeps_its_unknown_parts(source):
    raised = partial(sectors.move_floor, cells=[(2, 2)], clicks=1)
    level = saved(source, lambda it: sectors.reshape(it, HALL, raised))
    assert level.rooms[HALL].floor_corners[2, 2].tolist() == [256] * 4
    assert changed_chunks(source.path) == {(0, 14)}
    assert (
        level.rooms[HALL].flags[2, 2] == source.project.levels.first().rooms[HALL].flags[2, 2] > 0
    )
    assert b"unknown" in source.path.read_bytes()


def test_moving_an_item_keeps_its_exact_angle_and_its_surplus_bytes(source):
    before = records(source.path)
    saved(source, lambda it: things.move_things(it, ["item-1", "item-2"], -512, 0, it.rooms[HALL]))
    after = records(source.path)
    assert changed_chunks(source.path) == {1, 2}
    assert (after[1].tail, after[2].get("yaw")) == (b"surplus", before[2].get("yaw"))


def test_a_field_that_an_old_record_lacks_makes_it_a_new_one(source):
    source.save(in_item("level", "item-1", setting(light=4096))(source.project), source.path)
    assert open_path(source.path).project.levels.first().items["item-1"].light == 4096


def test_a_triggers_timer_changes_only_its_leading_record(source):
    level = saved(source, lambda it: with_trigger(it, (2, 3), timer=9))
    assert [it.timer for it in level.triggers if it.source] == [9]
    assert changed_chunks(source.path) == {12}
    assert b"TePl" in records(source.path)[12].tail


def test_editing_one_of_two_triggers_that_share_records_leaves_the_other(source):
    actions = (Action(ActionKind.MUSIC, number=7), Action(ActionKind.ITEM, "item-2"))
    change = partial(with_trigger, at=(3, 3), kind=TriggerKind.PAD, actions=actions, bits=3)
    level, wanted = saved(source, change), change(source.project.levels.first())
    assert {replace(it, id="") for it in level.triggers} == {
        replace(it, id="") for it in wanted.triggers
    }
    assert not source.left_out


def test_what_is_only_kept_turns_with_its_room(source):
    level = saved(source, lambda it: rooms.move_room(it, HALL, (0, 20), up=4, quarters=1))
    after = records(source.path)
    assert (after[6].get("position"), after[6].get("yaw")) == ((2560, 500, 2560), 180)
    assert (after[7].get("x"), after[7].get("z"), after[7].get("floor_ne")) == (2, 4, 256)
    assert [after[13].get(it) for it in ("west", "south")] == [2, 4]
    assert b"from a later editor" in source.path.read_bytes()
    assert not any(room.portals for room in level.rooms)


def test_deleting_a_room_leaves_the_others_their_numbers_and_no_portal_to_it(source):
    level = saved(source, lambda it: rooms.delete_room(it, "room-1"))
    assert list(level.rooms.mapping) == [HALL, "room-5"]
    assert [n for n, it in records(source.path).items() if it.kind is Kind.PORTAL] == [15, 22]


def test_cutting_off_a_flyby_is_reported_and_clears_the_trigger_that_named_it(source):
    level = saved(source, lambda it: rooms.resize_room(it, HALL, (1, 1, 2, 3)))
    assert "Flyby 1, camera 2" in source.left_out[-1]
    assert next(it for it in level.triggers if it.cells == ((1, 2),)).kind is TriggerKind.OTHER


def test_closing_part_of_a_floor_portal_forces_that_floor_solid(source):
    level = saved(source, lambda it: portals.close_portals(it, HALL, [(3, 1)]))
    assert list(level.rooms[HALL].portal_rooms[Side.FLOOR]) == [(4, 1)]
    assert not source.left_out


def test_a_tiles_settings_are_saved_and_an_unused_texture_is_reported(source):
    project = source.project
    tile = project.tiles[project.levels.first().rooms[HALL].paints[0].tile]
    tiles = project.tiles.put(replace(tile, double_sided=True), replace(tile, id="unused"))
    source.save(replace(project, tiles=tiles), source.path)
    again = open_path(source.path).project
    assert again.tiles[again.levels.first().rooms[HALL].paints[0].tile].double_sided
    assert source.left_out == ["Textures that are on no face are not saved: 1 tile."]


def test_names_are_kept_beside_the_project(source):
    source.save(in_item("level", "item-2", setting(name="Gate"))(source.project), source.path)
    assert source.path.read_bytes() == p.everything()
    assert open_path(source.path).project.levels.first().items["item-2"].name == "Gate"


def test_an_edited_object_goes_into_the_projects_own_library(tmp_path):
    (tmp_path / "shared.wad2").write_bytes(old_and_new_library())
    path = p.written(tmp_path, p.project(p.room(0), libraries=["shared.wad2"]))
    for speed in (12, 13):
        source = open_path(path)
        obj = next(o for o in source.project.objects if o.id not in source.placeholders and o.bones)
        faster = obj.animations.put(replace(obj.animations.first(), speed=speed))
        source.save(in_object(obj.id, setting(animations=faster))(source.project), path)
        assert open_path(path).project.objects[obj.id].animations.first().speed == speed
    assert sorted(it.name for it in tmp_path.glob("*.wad2")) == ["level-edits.wad2", "shared.wad2"]
    assert (tmp_path / "shared.wad2").read_bytes() == old_and_new_library()


def test_a_starter_object_that_is_placed_gets_a_slot(tmp_path):
    project, source = open_location(p.written(tmp_path, p.everything(p.TR1)))
    project = copy_resources(project, small_level(), [Reference(ResourceKind.OBJECTS, "wolf")])[0]
    kind = next(it for it in placeables_of(project) if it.resource_id == "wolf")
    place = in_level("level", lambda it: place_in_level(project, it, kind, "new", HALL, (2, 2)))
    source.save(place(project), source.path)
    again = open_path(source.path)
    placed = again.project.levels.first().items.by_id()[-1]
    assert placed.object == "object-7" and placed.object not in again.placeholders


def test_a_copy_in_another_folder_still_finds_its_textures(source, tmp_path_factory):
    copy = tmp_path_factory.mktemp("elsewhere") / "copy.prj2"
    source.save(source.project, copy)
    assert copy.read_bytes() == p.everything()
    assert not open_path(copy).missing


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_are_saved_or_reported(source, seed):
    changed = edited(source.project, seed, 6)
    source.save(changed, source.path)
    again = open_path(source.path).project.levels.first()
    assert_saved(changed.levels.first(), again, " ".join(source.left_out))


def test_an_export_has_its_library_textures_and_wiring(tmp_path):
    project, path = small_level(), tmp_path / "out.prj2"
    exporters()["prj2"].write(ExportJob(project), path, no_progress)
    source = open_path(path)
    (level,), (again,) = project.levels, source.project.levels
    assert not source.missing and not source.placeholders
    assert wiring(again) == wiring(level)
    behaviours = [
        [of.objects[item.object].behaviour for item in of.levels.first().items.by_id()]
        for of in (project, source.project)
    ]
    assert behaviours[0] == behaviours[1]


def test_an_export_names_the_sheet_of_every_animated_frame(tmp_path):
    project, path = small_level(), tmp_path / "out.prj2"
    first = project.tiles["flagstones"]
    second = replace(first, id="second", image="other.png", next=first.id)
    project = replace(
        project,
        tiles=project.tiles.put(replace(first, next=second.id), second),
        assets=project.assets.put(Asset.from_bytes("other.png", p.sheet_png())),
    )
    exporters()["prj2"].write(ExportJob(project), path, no_progress)
    tiles = open_path(path).project.tiles
    assert any(it.next and tiles[it.next].image != it.image for it in tiles)


def test_exporting_a_project_copies_its_files_and_changes_nothing(source, tmp_path_factory):
    copy = tmp_path_factory.mktemp("elsewhere") / "copy.prj2"
    assert main(["convert", str(source.path), str(copy)]) == 0
    assert copy.read_bytes() == p.everything()
    assert (copy.parent / "Art/Sheet.PNG").read_bytes() == p.sheet_png()


def test_imported_objects_replace_their_placeholders(tmp_path, capsys):
    (library := tmp_path / "other.wad2").write_bytes(old_and_new_library())
    path = p.written(tmp_path, p.project(p.room(0, p.moveable(0, 57, (1, 1))), game=p.TR1))
    assert "object-57" in open_path(path).placeholders
    main(["import", str(path), str(library)])
    assert "Door A replaces its placeholder." in capsys.readouterr().out
    again = open_path(path)
    assert "object-57" not in again.placeholders
    assert again.project.objects["object-57"].animations.first().name == "SWING"


def test_an_imported_static_mesh_takes_its_placeholders_slot(tmp_path):
    (library := tmp_path / "other.wad2").write_bytes(old_and_new_library())
    source = open_path(p.written(tmp_path, p.project(p.room(0, p.static(0, 3, (1, 1))))))
    wanted = [Reference(ResourceKind.SCENERY, "scenery-3")]
    placeholders = placeholders_in(source.project, source)
    filled = import_objects(source.project, open_path(library).project, wanted, {}, placeholders)
    assert [it.id for it in filled.scenery] == ["scenery-3"]
    assert "scenery-3" in placeholders - placeholders_in(filled, source)


def test_a_portal_with_closed_sectors_stays_one_portal_when_its_opacity_changes(shared, tmp_path):
    source = open_path(shared / "builders/files/generated/features_tr3.prj2")
    before, hall = records(source.path), source.project.levels.first().rooms[HALL]
    (portal,) = portals_at(hall, [(3, 8)])
    solid = partial(set_opacity, room_id=HALL, portal=portal, opacity=Opacity.SOLID)
    source.save(in_level("level", solid)(source.project), tmp_path / "solid.prj2")
    assert records(source.path).keys() == before.keys()
    again = open_path(source.path).project.levels.first().rooms[HALL]
    assert [it.opacity for it in portals_at(again, [(3, 8)])] == [Opacity.SOLID]


def test_a_folded_floor_is_not_told_as_repainted(shared, tmp_path):
    source = open_path(shared / "builders/files/generated/features_tr3.prj2")
    fold = partial(
        set_corner, cells=[(6, 4)], side=Side.FLOOR, corner=Corner.NORTH_EAST, height=256
    )
    before, path = source.project, tmp_path / source.path.name
    source.save(in_level("level", partial(sectors.reshape, room=HALL, change=fold))(before), path)
    told = [it.text for it in differences(before, open_path(path).project)]
    assert told == ["1 floor raised", "1 floor sloped differently"]


@pytest.mark.parametrize("name", ["level.prj2", "things.wad2", "level.tr2", "level.phd"])
def test_a_git_lfs_pointer_is_named(tmp_path, name):
    (tmp_path / name).write_text("version https://git-lfs.github.com/spec/v1\nsize 3\n")
    with pytest.raises(FormatError, match="git lfs pull"):
        open_path(tmp_path / name)


def test_a_library_is_not_made_of_placeholders(source):
    reason = exporters()["wad2"].disabled_reason(ExportJob(source.project, source))
    assert "Locate its libraries" in reason
