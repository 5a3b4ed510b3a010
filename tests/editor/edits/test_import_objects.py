"""Taking objects from a real level, into a project and into another level."""

import pytest

from editor.edits.import_objects import import_objects, room_textures, suggested_swaps
from engine.model.references import Reference, ResourceKind, references_in
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.registry import room_format
from formats.tr.export import TR1_LEVEL


@pytest.fixture(scope="module")
def levels(shared):
    names = ("rando_TEST1", "rando_TEST2", "opentomb_heavy1")
    return [open_path(shared / f"tr1/levels/{name}.PHD") for name in names]


@pytest.fixture(scope="module")
def swapped(tomb, levels):
    return import_objects(tomb, levels[0].project, [], suggested_swaps(tomb, levels[0].project))


def objects(*numbers):
    return [Reference(ResourceKind.OBJECTS, f"object-{number}") for number in numbers]


def shapes(kind):
    return [(bone.parent, bone.mesh.vertices.tolist()) for bone in kind.bones]


def test_the_suggested_swaps_pair_like_with_like(tomb, levels):
    swaps = suggested_swaps(tomb, levels[0].project)
    names = {ours: levels[0].project.objects[theirs].name for ours, theirs in swaps.items()}
    assert names.items() >= {("hero", "Lara"), ("wolf", "Wolf"), ("door", "Door A")}
    assert names.items() >= {("keyhole", "Keyhole A"), ("key", "Key A")}
    assert "bat" not in swaps and "lift" not in swaps


def test_a_swapped_sample_exports_with_only_unused_things_left_out(swapped, levels, tmp_path):
    assert all("that the level does not use" in it for it in TR1_LEVEL.losses(ExportJob(swapped)))
    assert all(
        it.id in swapped.objects for it in references_in(swapped) if it.kind is ResourceKind.OBJECTS
    )
    TR1_LEVEL.write(ExportJob(swapped), tmp_path / "a.phd", no_progress)
    saved, lender = open_path(tmp_path / "a.phd").project, levels[0].project
    assert {it.object for it in saved.levels.first().items} == {"object-0", "object-7", "object-57"}
    for name in ("object-0", "object-1", "object-7", "object-71", "object-133", "object-190"):
        assert saved.objects[name].animations == lender.objects[name].animations
        assert shapes(saved.objects[name]) == shapes(lender.objects[name])
    assert {it.id for it in saved.sounds} == {it.id for it in lender.sounds}


def test_a_second_level_adds_only_what_is_missing(swapped, levels, tmp_path):
    more = import_objects(swapped, levels[2].project, objects(9), {})
    assert {it.id for it in more.objects} - {it.id for it in swapped.objects} == {"object-9"}
    assert all(more.sounds[it.id] is it for it in swapped.sounds)
    assert not [it.id for it in more.sounds if it.id.count("-") > 1]
    assert import_objects(more, levels[2].project, objects(9), {}) is more


def test_what_is_taken_into_an_opened_level_is_saved_with_it(levels, tmp_path):
    source, lender = open_path(levels[1].path), levels[2].project
    wanted = [
        *objects(7, 118),
        Reference(ResourceKind.SCENERY, "scenery-8"),
        *room_textures(lender),
    ]
    project = import_objects(source.project, lender, wanted, {})
    used = {
        it.name: it.used for it in room_format().counters(project, project.levels.first(), source)
    }
    source.save(project, tmp_path / "a.phd")
    saved = open_path(tmp_path / "a.phd")

    for name in ("object-7", "object-118", "object-110"):
        assert shapes(saved.project.objects[name]) == shapes(lender.objects[name])
    assert saved.project.objects["object-7"].animations == lender.objects["object-7"].animations
    assert saved.project.objects["object-110"].billboards
    assert saved.project.scenery["scenery-8"].solid == lender.scenery["scenery-8"].solid
    assert all(saved.project.objects[it.id] == it for it in source.project.objects)
    assert saved.project.levels.first().rooms == source.project.levels.first().rooms
    assert used["texture pages"] == len(saved.sections.texture_pages) > 6
    assert used["textures"] == len(saved.sections.object_textures)


def test_another_levels_heroine_takes_the_place_of_a_levels_own(levels, tmp_path):
    source, lender = open_path(levels[1].path), levels[2].project
    project = import_objects(source.project, lender, [], {"object-0": "object-0"})
    source.save(project, tmp_path / "a.phd")
    saved = open_path(tmp_path / "a.phd").project
    assert saved.objects["object-0"].animations == lender.objects["object-0"].animations
    assert saved.objects["object-190"] == source.project.objects["object-190"]
    assert saved.levels.first().items == source.project.levels.first().items
