"""What a level needs so that the real game neither crashes nor hangs. TR1X showed each value."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.import_objects import import_objects
from engine.model.base import Table
from engine.model.posing import bone_matrices, posed_vertices
from engine.model.references import Reference, ResourceKind
from engine.model.room import Finish
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.tr.export import TR1_LEVEL
from tests.builders import item, project, room

HALL = room(". . .\n. . .\n. . .", finish=Finish("flagstones", "sandstone", "slate"))
HERO = item("hero", (2, 1))
HEROINES_PARENTS = [-1, 0, 1, 2, 0, 4, 5, 0, 7, 8, 9, 7, 11, 12, 7]


def exported(built, folder):
    TR1_LEVEL.write(ExportJob(built), folder / "out.phd", no_progress)
    return open_path(folder / "out.phd")


def with_object(built, name, **fields):
    return replace(built, objects=built.objects.put(replace(built.objects[name], **fields)))


def keyframe_count(obj):
    return sum(len(it.keyframes.roots) for it in obj.animations)


@pytest.fixture(scope="module")
def built():
    return project(HALL, HERO, *(item(it, (2, 3)) for it in ("wolf", "climber", "small-medipack")))


@pytest.fixture(scope="module")
def source(built, tmp_path_factory):
    return exported(built, tmp_path_factory.mktemp("placeholders"))


def test_the_hero_has_the_heroines_skeleton_and_is_posed_as_before(built, source):
    old, new = built.objects["hero"], source.project.objects["object-0"]
    assert [bone.parent for bone in new.bones[:15]] == HEROINES_PARENTS

    def posed(obj):
        matrices = bone_matrices(obj.bones, obj.roles["run"].keyframes, 4)
        return np.sort(posed_vertices(obj.bones, matrices), 0)

    assert np.abs(posed(new) - posed(old)).max() < 6
    assert "Hero: scarf, since the game draws only" in " ".join(TR1_LEVEL.losses(ExportJob(built)))


def test_a_hero_with_other_bones_is_padded_to_15_and_the_export_says_so(tmp_path):
    built = project(HALL, HERO)
    bones = tuple(replace(it, name=f"b{n}") for n, it in enumerate(built.objects["hero"].bones))
    built = with_object(built, "hero", bones=bones)
    assert len(exported(built, tmp_path).project.objects["object-0"].bones) == 15
    assert "drawn out of joint" in " ".join(TR1_LEVEL.losses(ExportJob(built)))


def test_each_animation_that_the_game_asks_for_by_number_suits_its_use(source):
    hero, wolf = (list(source.project.objects[it].animations) for it in ("object-0", "object-7"))
    halt, crushed, impaled, swing_in = 2, 139, 149, 150
    assert [hero[n].state for n in (halt, crushed, impaled, swing_in)] == [2, 8, 8, 10]
    assert [len(it.keyframes.roots) for it in hero[125:129]] == [35] * 4
    assert [len(it.frames) for it in wolf[20:]] == [len(wolf[20].frames)] * 3


def test_a_creature_has_the_bone_that_the_game_bites_with(source):
    assert len(source.project.objects["object-15"].bones) == 16


def test_the_inventory_has_its_models_with_all_their_frames(source):
    frames = {71: 30, 72: 25, 81: 30, 95: 1, 96: 1, 97: 1, 99: 12, 108: 26, 109: 20}
    objects = source.project.objects
    assert {n: keyframe_count(objects[f"object-{n}"]) for n in frames} == frames
    assert objects["object-108"].bones[0].mesh.tiles and len(objects["object-72"].bones) == 2


def test_the_pistols_are_a_whole_heroine_with_guns_in_her_hands(source):
    pistols = source.project.objects["object-1"]
    assert [bone.parent for bone in pistols.bones[:15]] == HEROINES_PARENTS
    assert keyframe_count(pistols) == 33
    assert all(pistols.bones[hand].mesh.tiles for hand in (10, 13))


def test_a_written_level_compiles_back_to_the_same_objects(source, tmp_path):
    again = exported(source.project, tmp_path).sections
    for table in ("models", "mesh_tree", "animations", "keyframes"):
        assert again[table].tobytes() == source.sections[table].tobytes()


def test_the_games_own_models_replace_empty_placeholders(source):
    ours = source.project
    theirs = replace(
        ours, objects=ours.objects.put(replace(ours.objects["object-108"], id="object-72"))
    )
    taken = import_objects(ours, theirs, [Reference(ResourceKind.OBJECTS, "object-7")], {})
    assert taken.objects["object-72"].bones[0].mesh.tiles


def awake_wolf():
    built = project(HALL, HERO, item("wolf", (2, 3)))
    level = built.levels.first()
    items = level.items.put(replace(level.items["wolf"], bits=31))
    return replace(built, levels=Table([replace(level, items=items)]))


def boneless_hero():
    return with_object(project(HALL, HERO), "hero", bones=(), animations=Table())


def many_boned_wolf():
    built = project(HALL, HERO, item("wolf", (2, 3)))
    root, bone, *_ = built.objects["wolf"].bones
    return with_object(built, "wolf", bones=(root, *[bone] * 33), animations=Table())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: project(HALL), "as it starts: place the heroine"),
        (boneless_hero, "Hero has no bones"),
        (awake_wolf, "at wolf: an enemy cannot start with all five code bits"),
        (many_boned_wolf, "at Wolf: it has room for 33 bones"),
    ],
)
def test_a_level_that_would_crash_the_game_is_not_written(make, cause, tmp_path):
    with pytest.raises(FormatError, match=f"would crash.*{cause}.*--allow-hang"):
        exported(make(), tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_opened_level_without_the_inventorys_models_is_not_exported(source):
    assert not TR1_LEVEL.hang(ExportJob(source.project, source=source))
    bare = replace(source.project, objects=source.project.objects.without("object-72"))
    assert "would crash" in TR1_LEVEL.hang(ExportJob(bare, source=source))


@pytest.mark.parametrize(
    ("gun", "number", "ammo", "moves"),
    [("shotgun", 85, 89, 2), ("magnums", 86, 90, 3), ("uzis", 87, 91, 4)],
)
def test_a_gun_is_exported_under_the_games_numbers_with_its_ammunition(
    tmp_path, gun, number, ammo, moves
):
    level = exported(project(HALL, HERO, item(gun, (2, 3))), tmp_path).project
    assert f"object-{number}" in {it.object for it in level.levels.first().items}
    assert level.objects[f"object-{ammo}"].mechanism.gun == gun
    hands = (level.objects[f"object-{it}"].bones[10].mesh for it in (moves, 1))
    assert next(hands) != next(hands)
