"""Other people's modules, against what the real engine made of them."""

import csv
from itertools import groupby

import pytest
from msgspec.structs import astuple

from formats.openbor.export import export_module
from formats.openbor.folder import ModuleFolder
from formats.openbor.lists import listed_models
from formats.openbor.read_model import animation_spans
from formats.openbor.text import split_lines
from formats.opening import open_path
from formats.paths import fold_path

pytestmark = pytest.mark.long

MODULES = ("beats-of-rage", "double-dragon")


def edges(box, depth=0):
    depths = (-box.left, box.right) if box.left or box.right else (depth, depth)
    return [box.back, -box.top, box.front, -box.bottom, *depths]


def described(kind, frame):
    motion, depth = frame.motion, int(kind.fighter.grab_distance / 3 + 1)
    moves = astuple(motion) if motion else (0, 0, 0, None)
    blows = [
        [*edges(it.box, depth), it.damage, it.knockdown, it.pause, *astuple(it.knockback)]
        for it in frame.attacks
    ]
    return {
        "delay_ticks": [2 * frame.delay],
        "offset_x": [frame.picture.x],
        "offset_y": [frame.picture.y],
        **{name: [moves[at]] for at, name in enumerate(("move", "movez", "movea"))},
        "seta": [-1 if moves[3] is None else moves[3]],
        "bbox": edges(frame.bodies[0]) if frame.bodies else [],
        "attack": blows[0] if blows else [],
        "platform": list(astuple(frame.platform)) if frame.platform else [],
    }


def texts_in(root):
    return {
        file.relative_to(root): file.read_bytes()
        for file in root.rglob("*")
        if file.suffix.lower() == ".txt"
    }


@pytest.mark.parametrize("name", MODULES)
def test_every_frame_is_what_the_real_engine_parsed(shared, name):
    root = shared / "openbor/modules" / name
    project, files = open_path(root).project, ModuleFolder(root)
    listed = listed_models(split_lines(files.read("data/models.txt")))
    models = {key: model for model, key, _ in listed}
    with (shared / f"openbor/frame-tables/{name}.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    compared = 0
    for file, of_file in groupby(rows, lambda row: fold_path(row["file"])):
        obj = project.objects[models[file]]
        names = [each for each, _ in animation_spans(split_lines(files.read(file)))]
        for row in of_file:
            ordinal = int(row["anim_ordinal"])
            if names[ordinal] in names[ordinal + 1 :]:
                continue
            frame = obj.animations[names[ordinal]].frames[int(row["frame"])]
            for column, numbers in described(obj, frame).items():
                expected = [float(word) for word in row[column].split()]
                assert numbers == pytest.approx(expected, abs=1e-3), (column, row)
            compared += 1
    assert compared > 0.99 * len(rows)


@pytest.mark.parametrize("name", MODULES)
def test_converting_rewrites_each_text_byte_for_byte(shared, cli, tmp_path, name):
    root = shared / "openbor/modules" / name
    assert cli("convert", root, tmp_path / "packed.pak")[0] == 0
    assert cli("convert", tmp_path / "packed.pak", tmp_path / "out", "--to", "openbor")[0] == 0
    assert texts_in(tmp_path / "out") == texts_in(root)


@pytest.mark.parametrize("name", MODULES)
def test_a_module_written_from_the_model_alone_is_the_same_game(shared, tmp_path, name):
    project = open_path(shared / "openbor/modules" / name).project
    export_module(project, tmp_path / "anew.pak", as_pak=True)
    anew = open_path(tmp_path / "anew.pak").project
    for obj in project.objects:
        assert anew.objects[obj.id].animations == obj.animations
        assert anew.objects[obj.id].fighter == obj.fighter
    for stage in project.stages:
        assert anew.stages[stage.id].entries == stage.entries
        assert anew.stages[stage.id].walls == stage.walls
