"""An expectation keeps meaning the same spawn or item."""

import random

import pytest
from msgspec.structs import replace

from editor import api
from editor.compare.versions import ReloadMerge
from editor.edits.level import stages, things
from editor.edits.paths import in_level, in_stage
from editor.edits.recordings import put_recording
from editor.edits.spawn_tracking import defeat_expectation, expected_spawn, spawns_named
from engine.model.base import Table
from engine.model.recording import Defeats
from formats.opening import open_path
from samples import load_sample
from tests.recorded import holds, recorded, with_only
from tests.small import SMALL_TOMB


def meant(project):
    (run,), stage = project.recordings, project.stages.first()
    return expected_spawn(project, stage, run.marks[0], run)


def thugs(project):
    return spawns_named(project, project.stages.first(), "Thug")


def expecting_second_thug(project, version=2):
    mark = defeat_expectation(project, project.stages.first(), thugs(project)[1], 5)
    mark = mark if version == 2 else Defeats(5, "Thug", 2)
    return with_only(project, recorded(project, holds(5), mark))


def edited(project, change, *arguments):
    return in_stage(project.stages.first().id, lambda it: change(it, *arguments))(project)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("format", ["project", "openbor"])
def test_a_spawn_is_followed_through_edits_saves_and_reopening(tmp_path, format, version):
    path, dice = tmp_path / "game", random.Random(version)
    api.load("sample:street").export(path, format)
    source = open_path(path)
    source.save(expecting_second_thug(source.project, version), path)
    for step in range(6):
        source = open_path(path)
        project, wanted = source.project, meant(source.project).id
        for turn in range(3):
            other = dice.choice([it for it in thugs(project) if it.id != wanted]).id
            project = edited(
                project,
                *[
                    (stages.copy_part, dice.choice([wanted, other]), f"copy-{step}-{turn}"),
                    (stages.change_part, wanted, {"at": dice.randrange(900)}),
                    (stages.remove_parts, [other]),
                ][(turn + step) % 3],
            )
            assert meant(project).id == wanted
        source.save(project, path)
        again = open_path(path).project
        assert thugs(again).index(meant(again)) == thugs(project).index(meant(project))
    source = open_path(path)
    source.save(edited(source.project, stages.remove_parts, [meant(source.project).id]), path)
    assert meant(open_path(path).project) is None


@pytest.mark.parametrize("version", [1, 2])
def test_a_namesake_that_a_text_editor_adds_does_not_take_its_place(version):
    project = expecting_second_thug(load_sample("street"), version)
    stage, wanted = project.stages.first(), meant(project)
    entries = (replace(thugs(project)[0], x=1), *stage.entries)
    entries = tuple(replace(it, id=f"entry-{n}") for n, it in enumerate(entries))
    found = meant(replace(project, stages=Table([replace(stage, entries=entries)])))
    assert replace(found, id=wanted.id) == wanted


def test_an_unsaved_recording_follows_a_level_that_another_has_renumbered(tmp_path):
    path = tmp_path / "level.phd"
    api.load(SMALL_TOMB).export(path)
    saved, theirs = open_path(path).project, open_path(path)
    level = saved.levels.first()
    first, *_, last = level.items.by_id()
    ours = put_recording(recorded(saved, holds(5), Defeats(5, last.id)))(saved)
    theirs.save(in_level(level.id, lambda it: things.remove_things(it, [first.id]))(saved), path)
    merged = ReloadMerge(saved, ours, open_path(path)).merged().value
    assert merged.levels.first().items[merged.recordings["run"].marks[0].item].name == last.name
