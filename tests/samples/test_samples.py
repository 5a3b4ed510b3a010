import importlib
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.level.levels import blank_project
from editor.runs.descriptions import Compatibility, compatibility_of
from editor.runs.verdicts import Outcome, run_as_test
from engine.model.base import Table
from engine.model.recording import Ends
from engine.model.stage import Spawn
from engine.play import begin, play
from formats.images import texture_pixels
from formats.opening import open_path
from samples import load_sample, sample_names
from samples.workshop.street.recordings import happenings
from tests.builders import starter
from tests.formats.openbor.comparing import fields


@pytest.mark.long
@pytest.mark.parametrize("name", sample_names())
def test_a_shipped_sample_is_what_its_code_makes(name):
    """If this fails, run `python -m samples.workshop`."""
    shipped = load_sample(name)
    made = getattr(importlib.import_module(f"samples.workshop.{name}"), name)()
    assert replace(shipped, assets=Table()) == replace(made, assets=Table())
    assert {asset.id for asset in shipped.assets} == {asset.id for asset in made.assets}
    # Compressors differ between systems, so images are compared by their pixels.
    for asset in made.assets:
        if asset.id.endswith(".png"):
            assert np.array_equal(texture_pixels(asset), texture_pixels(shipped.assets[asset.id]))
        elif asset.id.endswith((".act", ".c")):
            assert asset == shipped.assets[asset.id]


@pytest.mark.parametrize("name", sample_names())
def test_a_sample_has_no_problems(cli, name):
    assert cli("check", f"sample:{name}")[0] == 0


@pytest.mark.parametrize("name", sample_names())
def test_a_samples_recordings_are_current_and_pass(cli, name):
    sample = load_sample(name)
    assert all(
        each.expectations and compatibility_of(sample, each) == Compatibility()
        for each in sample.recordings
    )
    assert cli("test", f"sample:{name}", "--jobs", "1")[0] == 0


def test_the_tomb_is_played_to_its_end():
    assert any(isinstance(it, Ends) for it in starter().recordings["start-to-exit"].expectations)


def test_the_tomb_compiles_to_a_level_with_no_problems(cli, tmp_path):
    assert cli("convert", "sample:tomb", tmp_path / "tomb.phd")[0] == 0
    assert cli("check", tmp_path / "tomb.phd")[0] == 0
    compiled = open_path(tmp_path / "tomb.phd").project.levels.first()
    assert len(compiled.rooms) == len(starter().levels["tomb"].rooms)


@pytest.fixture(scope="module")
def street():
    return load_sample("street")


def test_all_that_the_street_has_happens_in_its_recorded_run(street):
    recording, seen = street.recordings["start-to-finish"], set()
    world = begin(street, recording.setup)
    for buttons in recording.buttons():
        seen.update(happenings(world, buttons))
    assert world.state.ended and world.pads[0].lives == world.stage.lives
    assert seen >= {("Ada", it.name) for it in street.objects["ada"].animations}
    blows = [it for it in street.objects["ada"].animations if any(f.attacks for f in it.frames)]
    assert seen >= {("hits with", it.name) for it in blows}
    assert seen >= {
        *((name, "hit", "Ada") for name in ("Thug", "Bottle", "Foreman")),
        *((name, "death", None) for name in ("Thug", "Slinger", "Foreman", "Crate")),
        *(("Foreman", move) for move in ("freespecial", "freespecial2", "special2")),
        ("Slinger", "attack2"),
        ("Ada", "pickup", "Noodles"),
        ("stands on", "a wall"),
        ("stands on", "Hoist"),
        ("rides over", "the hole"),
        ("bounces", "in dust"),
    }


def test_adas_cross_can_be_cancelled_into_her_uppercut(street):
    world = begin(street, street.recordings["start-to-finish"].setup)
    ada = world.state.hero
    for buttons in street.recordings["start-to-finish"].buttons():
        world.step(buttons)
        if ada.animation.name == "attack2" and ada.combo.hits:
            break
    shown = set()
    for _ in range(30):
        world.step({"attack2"})
        shown.add(ada.animation.name)
    assert shown == {"attack2", "freespecial"}


def test_a_shorter_jump_ends_in_the_trench(street):
    ada = street.objects["ada"]
    weaker = replace(ada, fighter=replace(ada.fighter, run_jump_length=1.5))
    project = replace(street, objects=street.objects.put(weaker))
    assert run_as_test(project, project.recordings["over-the-trench"]).outcome is Outcome.FAILED


def test_the_street_becomes_a_module_with_the_same_objects(cli, street, tmp_path):
    assert cli("convert", "sample:street", tmp_path / "street.pak")[0] == 0
    module = open_path(tmp_path / "street.pak").project
    assert {it.id: fields(it) for it in module.objects} == {it.id: it for it in street.objects}
    assert len(module.stages.first().entries) == len(street.stages.first().entries)


def test_a_new_stage_shows_no_wall_or_hole_that_it_does_not_have(street):
    stage = blank_project(street).stages.first()
    shown = [Path(stage.panels[number].image).stem for number in stage.order]
    assert shown == ["noodle-bar", "hotel", "arcade", "yard"]


@pytest.mark.parametrize(("x", "z"), [(220, 222), (20, 190)])
def test_adas_pounce_is_aimed_at_the_nearest_enemy(street, x, z):
    stage = replace(street.stages["pier"], entries=(Spawn("target", 0, "thug", x, z),))
    world = play(replace(street, stages=Table([stage])), stage.id)
    ada, thug = world.actors()
    thug.is_controlled = False
    events = world.run(set(), 10) + world.run({"attack3"}, 200)
    assert [it.subject for it in events if it.kind == "hit"] == [thug.id]
    assert (abs(ada.x - x), ada.z) == (pytest.approx(24, abs=6), pytest.approx(z, abs=2))


def test_the_streets_set_goes_on_to_the_pier(street):
    recording = street.recordings["start-to-finish"]
    world = begin(street, replace(recording.setup, level_set=""))
    for buttons in recording.buttons():
        world.step(buttons)
    world.run(set(), 6000, until=lambda: world.stage.id == "pier")
    assert (world.stage.id, world.state.ended) == ("pier", False)
