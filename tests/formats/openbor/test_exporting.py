"""A stage project as a whole module, and the order of its stages."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level.levels import add_level, move_stage
from editor.edits.paths import in_animation, setting
from engine.model.animation import Animation, Frame, Link, Loop, Sprite, Transition
from engine.model.art import Asset, Sound
from engine.model.base import Table
from engine.model.commands import FreeHands, PlaySound
from engine.model.fighter import Move
from engine.model.stage import Spawn
from formats.exporter import ExportJob
from formats.images import encode_png, image_size, is_indexed, sprite_pixels
from formats.openbor.export import MODULE_FOLDER, MODULE_PAK
from formats.opening import open_path
from formats.progress import Cancelled, no_progress
from formats.project.source import ProjectSource
from tests.small import small


@pytest.fixture(scope="module")
def street():
    return small("street")


def exported(project, folder):
    MODULE_PAK.write(ExportJob(project), folder / "game.pak", no_progress)
    return open_path(folder / "game.pak")


def order_of(project):
    return [stage.id for stage in project.stages]


def test_a_module_has_the_fonts_and_screens_that_the_engine_needs(street, tmp_path):
    own = Asset.from_bytes("data/bgs/title.gif", b"GIF89a")
    module = exported(replace(street, assets=street.assets.put(own)), tmp_path)
    assets = module.project.assets
    assert module.load_warnings == [] and "data/bgs/title.png" not in assets
    for name in ("logo", "titleb", "select", "hiscore", "complete"):
        assert image_size(assets[f"data/bgs/{name}.png"]) == (320, 240)
    for number in ("", "2", "3", "4"):
        ink = sprite_pixels(assets[f"data/sprites/font{number}.png"])[..., 3] > 0
        cells = ink.reshape(16, len(ink) // 16, 16, -1).swapaxes(1, 2).reshape(256, -1)
        shapes = {cells[ord(each)].tobytes() for each in " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:"}
        assert cells[0].any()
        assert len(shapes) == 38 and (cells[ord("é")] == cells[ord("E")]).all()


def test_the_real_engine_gets_the_colours_and_the_floor_that_the_editor_shows(street, tmp_path):
    module = exported(street, tmp_path).project
    ada, thug = module.objects["ada"], module.objects["thug"]
    shared = ada.animations["idle"].frames[0].picture.image
    assert thug.animations["idle"].frames[0].picture.image == shared == ada.palette != thug.palette
    before, after = (sprite_pixels(it.assets["data/bgs/panel-0.png"]) for it in (street, module))
    assert len(after) == 244 and (after[:240] == before).all() and (after[240:] == before[-1]).all()


def test_what_a_module_cannot_hold_is_listed_and_the_rest_is_made_to_fit(street, tomb, tmp_path):
    pixels = np.array([[(200, 10, 30, 255), (0, 0, 0, 0)]], np.uint8)
    art = Asset.from_bytes("My Art/Spin.PNG", encode_png(pixels))
    whoosh = Sound("whoosh", "Whoosh", tomb.sounds["swish"].files)
    frames = (
        Frame(Sprite(art.id), 5, commands=(PlaySound("whoosh"), FreeHands())),
        Frame(Sprite("gone.png"), 5),
    )
    spin = Animation(
        "spin", "Spin kick", frames=frames, transitions=(Transition(1, 0, 1, Link("idle")),)
    )
    ada = street.objects["ada"]
    ada = replace(
        ada,
        name="Ada Two",
        fighter=replace(ada.fighter, moves=(Move(("up", "attack"), "spin"),)),
        animations=ada.animations.put(spin, Animation("dance", "dance", frames=frames)),
    )
    project = replace(
        street,
        objects=street.objects.put(ada, tomb.objects["wolf"]),
        sounds=street.sounds.put(whoosh),
        assets=street.assets.put(art, tomb.assets[whoosh.files[0]]),
    )
    losses = " ".join(MODULE_PAK.losses(ExportJob(project)))
    for named in ("Wolf", "Ada_Two's dance", "Ada_Two's Spin kick", "My Art/Spin.PNG", "gone.png"):
        assert named in losses
    module = exported(project, tmp_path)
    assert module.load_warnings == []
    written = module.project.objects["ada_two"]
    assert written.fighter.moves == (Move(("up", "attack"), "freespecial3"),)
    frame = written.animations["freespecial3"].frames[0]
    assert frame.commands == (PlaySound("data/sounds/swish.wav"),)
    sprite = module.project.assets[frame.picture.image]
    assert is_indexed(sprite) and (sprite_pixels(sprite) == pixels).all()


def test_a_spawn_with_a_name_of_two_words_is_written_with_one(street, tmp_path):
    stage = replace(street.stages["street"], entries=(Spawn("joe", 0, "thug", alias="Big Joe"),))
    module = exported(replace(street, stages=Table([stage])), tmp_path).project
    assert [spawn.alias for spawn in module.stages.first().entries] == ["Big_Joe"]


@pytest.mark.parametrize("exporter", [MODULE_FOLDER, MODULE_PAK])
def test_a_cancelled_export_leaves_nothing(street, tmp_path, exporter):
    def cancel(doing, done, total):
        if doing.startswith("Writing files") or done + 1 == total == len(street.assets):
            raise Cancelled

    with pytest.raises(Cancelled):
        exporter.write(ExportJob(street), tmp_path / "game", cancel)
    assert not list(tmp_path.iterdir())


def test_stages_keep_their_order_in_a_project_and_in_its_module(street, tmp_path):
    project = add_level(add_level(street, "zoo", "street"), "alley", "street")
    source = ProjectSource.create(project, tmp_path / "project")
    assert order_of(open_path(source.path).project) == ["street", "zoo", "alley"]
    source.save(project := move_stage(project, "zoo", -1), source.path)
    assert order_of(open_path(source.path).project) == ["zoo", "street", "alley"]
    played = [stage.name for stage in exported(project, tmp_path).project.stages]
    assert played == ["stage-1", "street", "stage-2"]


def test_two_people_who_add_stages_touch_no_common_file(street, tmp_path):
    def files(project, name):
        folder = ProjectSource.create(replace(project, assets=Table()), tmp_path / name).path
        return {file.name: file.read_bytes() for file in (folder / "stages").iterdir()}

    ours = files(add_level(add_level(street, "pier", "street"), "boat", "street"), "ours")
    theirs = files(add_level(street, "roof", "street"), "theirs")
    assert ours["street.json"] == theirs["street.json"]
    (tmp_path / "ours/stages/roof.json").write_bytes(theirs["roof.json"])
    assert order_of(open_path(tmp_path / "ours").project) == ["street", "pier", "boat", "roof"]
    (tmp_path / "ours/stages/pier.json").unlink()
    assert order_of(open_path(tmp_path / "ours").project) == ["street", "roof", "boat"]


def test_a_value_that_openbor_cannot_say_is_listed_and_does_not_stop_the_export(street, tmp_path):
    odd = in_animation("ada", "walk", setting(loop=Loop(-1, 0)))(street)
    assert any("in Ada" in it and "walk" in it for it in MODULE_PAK.review(ExportJob(odd)))
    assert "walk" in exported(odd, tmp_path).project.objects["ada"].animations
