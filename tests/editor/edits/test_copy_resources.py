from msgspec.structs import replace

from editor.edits.copy_resources import copy_resources
from engine.model.art import Asset, Tile
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in
from tests.builders import starter
from tests.small import small

EMPTY = Project("Empty", "tr1")


def objects(*names):
    return [Reference(ResourceKind.OBJECTS, name) for name in names]


def test_an_object_brings_what_it_uses_and_nothing_else():
    project = copy_resources(EMPTY, starter(), objects("puzzle-slot")).project
    assert {obj.id for obj in project.objects} == {"puzzle-slot", "puzzle-piece", "filled-slot"}
    assert [asset.id for asset in project.assets if "sounds" in asset.id] == ["sounds/click.wav"]
    assert all(each.id in each.kind.table_in(project) for each in references_in(project))
    assert len(project.tiles) < len(starter().tiles)


def test_a_fighter_brings_its_sprites_palettes_and_weapon():
    street = small("street")
    project = copy_resources(EMPTY, street, objects("ada")).project
    assert project.objects["ada"] == street.objects["ada"]
    assert "ada_pipe" in project.objects and "thug" not in project.objects
    there = [each for each in references_in(project) if each.id in each.kind.table_in(street)]
    assert len(there) > 30 and all(each.id in each.kind.table_in(project) for each in there)


def test_what_is_there_already_is_reused():
    assert copy_resources(starter(), starter(), objects("hero", "wolf")).project is starter()


def test_a_clash_renames_all_that_uses_it_and_only_once():
    ours = starter()
    theirs = replace(ours, tiles=ours.tiles.put(Tile("fur", colour=(1, 2, 3))))
    project, ids = copy_resources(ours, theirs, objects("wolf"))
    copy = project.objects[ids[ResourceKind.OBJECTS, "wolf"]]
    assert (copy.id, copy.name) == ("wolf-2", "Wolf 2")
    assert {(ResourceKind.TILES, "fur-2"), (ResourceKind.TILES, "mane")} <= set(references_in(copy))
    assert project.objects["wolf"] is ours.objects["wolf"]
    assert project.tiles["fur"] is ours.tiles["fur"]
    assert copy_resources(project, theirs, objects("wolf")).project is project


def test_a_renamed_file_keeps_its_ending():
    ours = starter()
    theirs = replace(ours, assets=ours.assets.put(Asset.from_bytes("images/stone.png", b"other")))
    project, _ = copy_resources(ours, theirs, [Reference(ResourceKind.TILES, "slate")])
    assert project.tiles["slate-2"].image == "images/stone-2.png"
    assert project.assets["images/stone-2.png"].read() == b"other"
