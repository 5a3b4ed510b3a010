"""Bringing the newer starter objects into an older project."""

from pathlib import Path

import pytest

from editor import api
from editor.edits.starter_objects import add_starter_objects
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.builders import starter

VERSION_1 = Path(__file__).parents[2] / "frozen/version-1"


@pytest.mark.parametrize("name", ["tomb", "imported"])
def test_an_older_project_gets_the_rest_and_keeps_its_own(name, tmp_path):
    before = open_path(VERSION_1 / name).project
    after = add_starter_objects(before, starter())
    assert all(after.objects[it.id] is it for it in before.objects)
    names = [it.name for it in after.objects]
    assert {"Natla", "Flame emitter", "Flame", "Shotgun"} <= set(names)
    assert not {"Wolf 2", "Door 2"} & set(names)
    assert add_starter_objects(after, starter()) is after
    ProjectSource.create(after, tmp_path / name)
    assert api.load(tmp_path / name).problems() == api.load(VERSION_1 / name).problems()
