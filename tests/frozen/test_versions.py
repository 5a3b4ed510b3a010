"""What an earlier Sectorsmith wrote opens whole, for good. The files here are never edited."""

import json
from pathlib import Path

import pytest

from editor.runs.verdicts import Outcome, run_as_test
from engine.model.recording import Survives
from formats.opening import open_path
from formats.project.migration import VERSION
from scripts.reference import project_format

VERSION_1 = Path(__file__).with_name("version-1")
VERSION_2 = Path(__file__).with_name("version-2")


def contents(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def is_part_of(old, new):
    """Return whether JSON has only gained fields, such as those that are read from its text."""
    if isinstance(old, dict):
        return all(key == "unsimulated" or is_part_of(old[key], new.get(key)) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_part_of, old, new))
    return old == new


@pytest.mark.parametrize("name", ["rooms", "imported", "tomb", "level.phd"])
def test_version_1_opens_and_its_recording_passes(name):
    source = open_path(VERSION_1 / name)
    assert not source.unread
    (recording,) = source.project.recordings
    assert run_as_test(source.project, recording).outcome is Outcome.PASSED


def test_a_stage_of_version_1_opens_and_its_recording_plays():
    """It was recorded against the stand-in for OpenBOR's AI, so the enemy is now elsewhere."""
    source = open_path(VERSION_1 / "street")
    assert not source.unread
    (recording,) = source.project.recordings
    verdict = run_as_test(source.project, recording)
    assert (verdict.outcome, verdict.tick) == (Outcome.FAILED, recording.ticks)
    assert (verdict.missed.item, verdict.met) == ("Lookout", (Survives(recording.ticks),))


@pytest.mark.parametrize("name", ["rooms", "imported", "tomb", "street"])
def test_nothing_of_version_1_is_lost_on_the_way_through_the_model(name, tmp_path):
    source = open_path(VERSION_1 / name)
    source.save(source.project, tmp_path / name)
    expected, index = contents(VERSION_1 / name), Path("project.json")
    expected[index] = expected[index].replace(b'"version": 1', b'"version": %d' % VERSION)
    saved = contents(tmp_path / name)
    for path in [it for it in expected if it.parent.name == "rooms"]:
        old, new = json.loads(expected.pop(path)), json.loads(saved.pop(path))
        room = open_path(tmp_path / name).project.levels.first().rooms[old["id"]]
        for grid in ("floor", "ceiling", "floor_slope", "ceiling_slope"):
            assert old.pop(grid) == getattr(room, grid).tolist()
        assert old == {key: new[key] for key in old}
    assert saved == expected


@pytest.mark.parametrize("name", ["rooms", "imported", "level.phd"])
def test_the_values_of_version_1_mean_what_they_did(name):
    level = open_path(VERSION_1 / name).project.levels.first()
    porch, lair = level.rooms.by_id()
    assert (porch.name, lair.name, lair.x, lair.floor[1, 2]) == ("Porch", "Lair", 3, 2)
    assert (porch.lights[0].position, porch.drawn_boxes) == ((2560, 1500, 2560), ((1, 1, 2, 1),))
    assert (len(level.items), len(level.triggers), len(level.links)) == (6, 2, 1)


def test_a_scripted_project_of_version_2_gives_back_its_module(cli, tmp_path):
    source = open_path(VERSION_2 / "scripted")
    assert not source.unread
    assert source.project.objects == open_path(VERSION_2 / "module").project.objects
    assert cli("convert", source.path, tmp_path / "module", "--to", "openbor")[0] == 0
    assert contents(tmp_path / "module") == contents(VERSION_2 / "module")


def test_nothing_of_version_2_is_lost_on_the_way_through_the_model(tmp_path):
    source = open_path(VERSION_2 / "scripted")
    source.save(source.project, tmp_path / "copy")
    expected, index = contents(VERSION_2 / "scripted"), Path("project.json")
    expected[index] = expected[index].replace(b'"version": 2', b'"version": %d' % VERSION)
    copied = contents(tmp_path / "copy")
    assert copied.keys() == expected.keys()
    for name, content in expected.items():
        if copied[name] != content:
            assert is_part_of(json.loads(content), json.loads(copied[name])), name


def test_the_manual_describes_the_format_as_it_is():
    """If not, run `python -m scripts.reference`."""
    assert project_format.PAGE.read_text(encoding="utf-8") == project_format.page()
