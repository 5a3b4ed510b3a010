"""What an export to a Tomb Raider 1 level keeps, lists and refuses."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor import api
from editor.cli.main import main
from engine.model.base import Table
from engine.model.heights import SECTOR
from engine.model.level import Viewpoint
from engine.model.room import Finish
from engine.model.trigger import Action, ActionKind
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.tr import floor_data
from formats.tr.export import TR1_LEVEL
from samples import load_sample
from tests.builders import item, navigation, project, room, trigger
from tests.small import FOLDER

HALL = room("0 0 0\n0 0 0\n2 2 2", finish=Finish("flagstones", "sandstone", "slate"))


def exported(built, folder):
    TR1_LEVEL.write(ExportJob(built), folder / "out.phd", no_progress)
    return open_path(folder / "out.phd")


def with_level(built, **fields):
    return replace(built, levels=Table([replace(built.levels.first(), **fields)]))


@pytest.mark.parametrize(("home", "is_camera_too"), [("room", False), ("room", True), ("", True)])
def test_a_current_keeps_its_strength_and_goal_and_a_camera_its_room(tmp_path, home, is_camera_too):
    kinds = [ActionKind.CURRENT, *[ActionKind.CAMERA] * is_camera_too]
    built = project(
        HALL, item("hero", (2, 2)), trigger("trigger", (2, 2), *(Action(it, "eye") for it in kinds))
    )
    for z in (1, 3):
        eye = Viewpoint("eye", "Eye", (2 * SECTOR + 9, 600, z * SECTOR + 9), home, strength=7)
        saved = exported(with_level(built, viewpoints=Table([eye])), tmp_path)
        level = saved.project.levels.first()
        current, *cameras = (level.viewpoints[it.target] for it in level.triggers.first().actions)
        assert (current.strength, current.position) == (7, eye.position)
        assert [it.room for it in cameras] == ["room-0"] * is_camera_too
        box = saved.sections.cameras["flags_or_box"][int(current.id[-1])]
        assert box == navigation(saved.project).box_under(eye.position)


@pytest.mark.parametrize("is_wet_first", [False, True])
def test_ripples_go_with_the_water_when_only_the_pool_flips(tmp_path, is_wet_first):
    tomb = load_sample("tomb")
    rooms = tomb.levels.first().rooms
    (bed,) = (it for it in rooms if it.name == "Pool bed")
    twin = replace(bed, id="twin", name="Twin", water=not is_wet_first)
    rooms = rooms.put(replace(bed, water=is_wet_first, alternate="twin"), twin)
    saved = exported(with_level(tomb, rooms=rooms), tmp_path).project
    facing = {}
    for each in saved.levels.first().rooms:
        ripples = np.array([saved.tiles[it].cutout for it in each.mesh.tiles], bool)
        faces = each.mesh.vertices[each.mesh.faces[ripples]]
        up = np.cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1])[:, 1]
        facing[each.name] = {*np.sign(up)}
    wet, dry = ("Pool bed", "Twin") if is_wet_first else ("Twin", "Pool bed")
    assert (facing[wet], facing[dry], facing["Pool"]) == ({1, -1}, set(), set())


def test_a_level_that_the_game_would_hang_on_is_written_only_when_asked(tmp_path, capsys):
    path, source = tmp_path / "out.phd", FOLDER / "rooms"
    with pytest.raises(api.Error, match="would hang at lever: Hero has no state change"):
        api.load(source).export(path)
    assert main(["convert", str(source), str(path)]) != 0
    assert "--allow-hang" in capsys.readouterr().err and not list(tmp_path.iterdir())
    assert main(["convert", str(source), str(path), "--allow-hang"]) == 0
    assert "would hang" in api.load(source).export(path, allow_hang=True)[0]


@pytest.mark.parametrize(
    ("name", "goal"), [("lever", 41), ("key", 39), ("keyhole", 42), ("puzzle-slot", 43)]
)
def test_each_thing_that_she_uses_needs_its_state_change(name, goal):
    built = project(HALL, item("hero", (2, 2)), item(name, (1, 2)))
    hero = built.objects["hero"]
    stand = hero.roles["stand"]
    stand = replace(stand, transitions=tuple(it for it in stand.transitions if it.goal != goal))
    objects = built.objects.put(replace(hero, animations=hero.animations.put(stand)))
    assert not TR1_LEVEL.hang(ExportJob(built))
    assert f"hang at {name}" in TR1_LEVEL.hang(ExportJob(replace(built, objects=objects)))
    assert not TR1_LEVEL.hang(
        ExportJob(replace(project(HALL, item("hero", (2, 2))), objects=objects))
    )


def test_the_export_lists_what_it_leaves_out():
    eye = Viewpoint("eye", "Eye", (0, 0, 0), "room", strength=7)
    built = with_level(project(HALL, item("hero", (2, 2))), viewpoints=Table([eye]))
    said = " ".join(TR1_LEVEL.losses(ExportJob(built)))
    for part in ("does not use: Ape", "Eye: the strength", "no button for leaping kick", "255"):
        assert part in said


@pytest.mark.parametrize(("between", "counted"), [([], "item-1"), ([5], "item-2")])
def test_the_first_of_two_triggers_counts_unless_the_second_follows_lava(between, counted):
    words = [0, 0x0004, 0x3E00, 0x8001, *between, 0x8004, 0x3E00, 0x8002]
    entries, end = floor_data.decode(words, 1)
    assert [it.target for it in entries.trigger.actions] == [counted] and end == len(words)


def test_an_enemy_keeps_its_number_when_another_has_lost_its_first_choice(tmp_path):
    enemies = (item(it, (x, 2)) for x, it in enumerate(("ape", "climber", "wolf"), 1))
    built = project(HALL, item("hero", (2, 3)), *enemies)
    objects = exported(built, tmp_path).project.objects
    assert [objects[f"object-{it}"].name for it in (7, 8, 15)] == ["Wolf", "Climber", "Ape"]
    said = "Climber becomes the game's Bear, since another object is its Ape."
    assert [it for it in TR1_LEVEL.losses(ExportJob(built)) if "becomes" in it] == [said]


def test_empty_menus_are_listed_only_without_the_games_heroine(tmp_path):
    built = project(HALL, item("hero", (2, 3)))
    assert "menus are empty" in " ".join(TR1_LEVEL.losses(ExportJob(built)))
    saved = exported(built, tmp_path).project
    level = saved.levels.first()
    urn = replace(saved.objects["object-71"], id="urn", name="Urn")
    items = level.items.put(replace(level.items.first(), id="urn", object="urn"))
    mixed = with_level(replace(saved, objects=saved.objects.put(urn)), items=items)
    losses = " ".join(TR1_LEVEL.losses(ExportJob(mixed)))
    assert "to replace Urn" in losses and "menus are empty" not in losses
