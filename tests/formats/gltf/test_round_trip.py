"""Exporting, and importing again."""

import base64
import json

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.objects.gltf_import import import_animations, import_object
from engine.model.animation import Animation, Box, Frame, Pose, Sprite
from engine.model.base import Table
from engine.model.bone_boxes import as_posed
from formats.exporter import ExportJob
from formats.gltf.export import GLTF
from formats.gltf.reader import read_figure
from formats.opening import open_path
from formats.progress import Cancelled, no_progress
from tests.builders import item, project, room, trigger
from tests.formats.gltf.files import WAVER, furthest_apart, imported, vertices_at
from tests.small import SMALL_STREET


def exported(folder, whole, kind="", ending=".gltf"):
    GLTF.write(ExportJob(whole, object=kind), path := folder / f"out{ending}", no_progress)
    return path


def rewritten(path, change):
    change(gltf := json.loads(path.read_text()))
    path.write_text(json.dumps(gltf))
    return read_figure(path)


def slowed(gltf, name, factor):
    [animation] = [each for each in gltf["animations"] if each["name"] == name]
    old = gltf["accessors"][animation["samplers"][0]["input"]]
    times = np.linspace(0, old["max"][0] * factor, old["count"], dtype="float32").tobytes()
    uri = "data:;base64," + base64.b64encode(times).decode()
    gltf["buffers"].append({"byteLength": len(times), "uri": uri})
    gltf["bufferViews"].append({"buffer": 1, "byteLength": len(times)})
    gltf["accessors"].append(old | {"bufferView": len(gltf["bufferViews"]) - 1})
    for curve in animation["samplers"]:
        curve["input"] = len(gltf["accessors"]) - 1


def facts(part):
    return part["extras"]["sectorsmith"]


@pytest.mark.parametrize("ending", [".glb", ".gltf"])
def test_an_exported_object_moves_the_same_when_it_is_imported_anew(tomb, tmp_path, ending):
    wolf, (_, copy) = tomb.objects["wolf"], imported(exported(tmp_path, tomb, "wolf", ending))
    for animation in wolf.animations:
        assert len(copy.animations[animation.id].frames) == len(animation.frames)
        both = (vertices_at(kind, animation.id, 2) for kind in (wolf, copy))
        assert furthest_apart(*both) < 3


def test_importing_what_was_exported_changes_no_animation_and_adds_no_texture(tomb, tmp_path):
    again, _ = import_object(tomb, read_figure(exported(tmp_path, tomb, "wolf")), "wolf")
    assert again.objects["wolf"].animations == tomb.objects["wolf"].animations
    assert again.tiles is tomb.tiles and again.assets is tomb.assets


def test_a_real_heroine_comes_back_with_her_bones_in_their_order(shared, tmp_path):
    level = open_path(shared / "tr1/levels/rando_TEST1.PHD").project
    heroine = level.objects["object-0"]
    some = replace(heroine, animations=Table([*heroine.animations][:30]))
    level = replace(level, objects=Table([some]))

    def shuffle(gltf):
        for node in gltf["nodes"]:
            node.get("children", []).reverse()

    figure = rewritten(exported(tmp_path, level, "object-0"), shuffle)
    before, after = (
        it.objects["object-0"] for it in (level, import_object(level, figure, "object-0")[0])
    )
    assert [(it.name, it.parent, it.offset, it.mesh.ball) for it in after.bones] == [
        (it.name, it.parent, it.offset, it.mesh.ball) for it in before.bones
    ]
    assert after.animations == before.animations


@pytest.mark.parametrize("factor", [2, 0.2])
def test_a_retimed_animation_keeps_its_boxes_commands_and_transitions(tomb, tmp_path, factor):
    wolf = tomb.objects["wolf"]
    eventful = [it for it in wolf.animations if any(f.attacks or f.commands for f in it.frames)]
    assert any(frame.attacks for each in eventful for frame in each.frames)
    for old in eventful:
        figure = rewritten(
            exported(tmp_path, tomb, "wolf"), lambda g, it=old: slowed(g, it.name, factor)
        )
        new = import_object(tomb, figure, "wolf").project.objects["wolf"].animations[old.id]
        assert len(new.frames) == round(len(old.frames) * factor)
        assert [c for f in new.frames for c in f.commands] == [
            c for f in old.frames for c in f.commands
        ]
        assert {a for f in new.frames for a in f.attacks} == {
            a for f in old.frames for a in f.attacks
        }
        assert [(t.goal, t.to) for t in new.transitions] == [
            (t.goal, t.to) for t in old.transitions
        ]
        assert all(0 <= t.first <= t.last <= len(new.frames) for t in new.transitions)


def test_another_skeleton_keeps_the_old_animations_and_what_names_its_bones(tomb, tmp_path):
    wolf = tomb.objects["wolf"]
    last = len(wolf.bones) - 1
    strikes = tuple(replace(each, bones=1 << last) for each in wolf.species.strikes)
    wolf = replace(wolf, species=replace(wolf.species, strikes=strikes))
    start = replace(tomb, objects=tomb.objects.put(wolf))

    leaf = next(n for n in range(last) if all(bone.parent != n for bone in wolf.bones))

    def rename_a_bone(gltf):
        gltf["nodes"][gltf["skins"][0]["joints"][leaf]]["name"] = "new"
        del gltf["animations"]

    figure = rewritten(exported(tmp_path, start, "wolf"), rename_a_bone)
    after, report = import_object(start, figure, "wolf")
    new = after.objects["wolf"]
    assert f"Bones removed, because the file lacks them: {wolf.bones[leaf].name}." in report
    assert new.bones[last].name == "new" and new.species.strikes[0].bones == 1 << last - 1
    for old in wolf.animations:
        kept = new.animations[old.id]
        assert kept.frames == old.frames
        assert (kept.keyframes.angles[:, last - 1] == old.keyframes.angles[:, last]).all()


def test_a_box_whose_bone_goes_stays_where_it_was(tomb):
    wolf = tomb.objects["wolf"]
    old = wolf.animations.first()
    riding = replace(old.frames[0], bodies=(Box(-9, 9, -9, 9, bone=wolf.bones[-1].name),))
    wolf = replace(wolf, animations=Table([old := replace(old, frames=(riding,))]))
    after, _ = import_object(replace(tomb, objects=Table([wolf])), read_figure(WAVER), "wolf")
    assert after.objects["wolf"].animations[old.id].frames == (as_posed(wolf, old, riding),)


def test_only_animations_leaves_the_meshes_alone(tmp_path):
    whole, kind = imported(WAVER)
    bare = replace(whole, objects=Table([replace(kind, animations=Table())]))
    after, report = import_animations(bare, read_figure(WAVER), "thing")
    assert after.objects["thing"].bones is kind.bones and after.objects["thing"] == kind
    assert report == ["New animations: wave."]


def test_new_art_takes_the_last_imports_textures_away(tomb, tmp_path):
    first, _ = import_object(tomb, read_figure(WAVER), "thing")
    second, _ = import_object(first, read_figure(exported(tmp_path, tomb, "bat")), "thing")
    assert len(first.tiles) > len(tomb.tiles) and second.tiles == tomb.tiles
    assert len(first.assets) > len(tomb.assets) and second.assets == tomb.assets


def test_a_level_is_in_metres_with_its_sectors_triggers_and_zones(tmp_path):
    level = project(room("0 2 2"), item("wolf", (2, 1)), trigger("pad", (1, 1), "wolf"))
    gltf = json.loads(exported(tmp_path, level).read_text())
    nodes, scene = {node["name"]: node for node in gltf["nodes"]}, facts(gltf["scenes"][0])
    [sectors] = [
        facts(it)["sectors"] for it in gltf["nodes"] if "extras" in it and "sectors" in facts(it)
    ]
    assert [(it["centre"], it["floor"]) for it in sectors] == [
        ([-3, 3], 0),
        ([-5, 3], 1),
        ([-7, 3], 1),
    ]
    assert nodes["wolf"]["translation"] == [-5, 1, 3]
    assert nodes["wolf"]["rotation"] == pytest.approx([0, -0.7071, 0, 0.7071], abs=1e-4)
    [pad] = scene["triggers"]
    assert (pad["centres"], pad["actions"][0]["target"]) == ([[-3, 3]], facts(nodes["wolf"])["id"])
    low, high = (scene["boxes"][sector["box"]] for sector in sectors[:2])
    assert (high["min"], high["max"]) == ([-8, 1, 2], [-4, 1, 4])
    assert low["zones"]["ground 1"] != high["zones"]["ground 1"]
    assert low["zones"]["fly"] == high["zones"]["fly"]
    described = {f"Wolf: {each['name']}" for each in scene["objects"][0]["animations"]}
    assert described == {each["name"] for each in gltf["animations"]}


def test_a_sprite_object_shows_one_card_at_a_time_and_times_its_events(cli, tmp_path):
    assert cli("convert", SMALL_STREET, tmp_path / "ada.gltf", "--object", "Ada")[0] == 0
    gltf = json.loads((tmp_path / "ada.gltf").read_text())
    assert sum("mesh" in node and "scale" not in node for node in gltf["nodes"]) == 1
    [jab] = [
        it for it in facts(gltf["scenes"][0])["objects"][0]["animations"] if it["id"] == "attack1"
    ]
    hit = next(event for event in jab["events"] if "attacks" in event)
    assert 0 < hit["time"] < jab["duration"] and hit["attacks"][0]["box"]["min"][0] > 0


def test_a_cancelled_export_writes_nothing(tomb, tmp_path):
    def cancel_at_last(doing, done, total):
        if "file" in doing:
            raise Cancelled

    with pytest.raises(Cancelled):
        GLTF.write(ExportJob(tomb), tmp_path / "out.glb", cancel_at_last)
    assert not list(tmp_path.iterdir())


def test_an_object_with_odd_animations_goes_out_and_comes_back(tomb, tmp_path):
    bat, pose = tomb.objects["bat"], Frame(Pose(999), delay=0)
    moving = bat.animations.first()
    odd = [
        Animation("empty", "odd"),
        Animation("unposed", "odd", frames=(pose,)),
        replace(moving, id="held", frames=(replace(pose, delay=9), pose, Frame(Sprite("gone")))),
    ]
    start = replace(tomb, objects=Table([replace(bat, animations=Table(odd))]), tiles=Table())
    figure = read_figure(exported(tmp_path, start, "bat"))
    assert [len(clip.turns) for clip in figure.clips] == [12]
    after = import_object(start, figure, "bat").project
    assert [[frame.delay for frame in it.frames] for it in after.objects["bat"].animations] == [
        [],
        [0],
        [9, 0, 1],
    ]
    assert [tile.colour for tile in after.tiles] == [(255, 0, 255)]


def test_a_figure_from_blender_is_saved_in_a_real_level(shared, tmp_path):
    source = open_path(shared / "tr1/levels/rando_TEST1.PHD")
    edited, _ = import_object(source.project, read_figure(WAVER), "thing")
    source.save(edited, tmp_path / "level.PHD")
    [saved] = [it for it in open_path(tmp_path / "level.PHD").project.objects if it.name == "Waver"]
    poses = vertices_at(saved, saved.animations.first().id, 15)
    assert furthest_apart(poses, vertices_at(edited.objects["thing"], "wave", 15)) < 1
