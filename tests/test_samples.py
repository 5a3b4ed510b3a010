import importlib

import numpy as np
import pytest
from msgspec.structs import replace

from editor.edits.levels import blank_project
from editor.edits.paths import in_level
from editor.edits.sectors import move_floor, reshape
from editor.runs.verdicts import Outcome, judge
from editor.runs.wording import Fit, fit_of
from engine.model.base import Table
from engine.model.navigation import ZoneKind
from engine.model.recording import Ends
from engine.model.room import Finish
from engine.nav.build import navigation_of
from formats.images import texture_pixels
from formats.opening import open_path
from samples import load_sample, sample_names
from tests.builders import starter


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


@pytest.mark.parametrize("name", sample_names())
def test_a_sample_has_no_problems(cli, name):
    assert cli("check", f"sample:{name}")[0] == 0


@pytest.mark.parametrize("name", sample_names())
def test_a_samples_recordings_are_current_and_pass(cli, name):
    sample = load_sample(name)
    assert all(each.expectations and fit_of(sample, each) == Fit() for each in sample.recordings)
    assert cli("test", f"sample:{name}", "--jobs", "1")[0] == 0


def test_the_tomb_is_played_to_its_end():
    assert any(isinstance(it, Ends) for it in starter().recordings["start-to-exit"].expectations)


def test_a_wider_pit_breaks_the_recorded_jump():
    def widen(level):
        return reshape(level, "gallery", lambda room: move_floor(room, [(3, 7)], -8))

    tomb = in_level("tomb", widen)(starter())
    assert judge(tomb, tomb.recordings["over-the-pit"]).outcome is Outcome.FAILED


@pytest.mark.parametrize(
    ("room", "floor", "perch", "reached_by"),
    [
        ("den", (5, 4), (5, 2), {ZoneKind.GROUND_2, ZoneKind.FLY}),
        ("terraces", (12, 8), (7, 8), {ZoneKind.GROUND_2, ZoneKind.FLY}),
        ("terraces", (12, 8), (7, 9), {ZoneKind.FLY}),
    ],
)
def test_the_tombs_perches_tell_the_kinds_of_zone_apart(room, floor, perch, reached_by):
    navigation = navigation_of(starter().levels["tomb"], starter().objects)
    low, high = (navigation.box_at(room, cell) for cell in (floor, perch))
    zones = {kind: navigation.zones_of(kind) for kind in ZoneKind}
    assert {kind for kind, zone in zones.items() if zone[low] == zone[high]} == reached_by


def test_the_tomb_compiles_to_a_level_with_no_problems(cli, tmp_path):
    assert cli("convert", "sample:tomb", tmp_path / "tomb.phd")[0] == 0
    assert cli("check", tmp_path / "tomb.phd")[0] == 0
    assert len(open_path(tmp_path / "tomb.phd").project.levels.first().rooms) == len(
        starter().levels["tomb"].rooms
    )


def test_a_new_project_begins_in_a_room_of_sandstone():
    (room,) = blank_project(starter()).levels.first().rooms
    assert room.finish == Finish("flagstones", "sandstone", "stars")
