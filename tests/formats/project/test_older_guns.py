"""The game's guns in a project that was converted before they could be fired."""

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.objects import Object
from engine.model.project import Project
from formats.project.source import ProjectSource
from formats.tr1.catalogue import entry_for


def test_they_get_the_settings_that_a_level_is_now_read_with(tmp_path):
    numbers = (*range(84, 92), 129)
    older = Table(Object(f"object-{it}", entry_for(it).name, "pick-up") for it in numbers)
    ProjectSource.create(replace(Project("Old", "tr1"), objects=older), tmp_path / "old")
    objects = ProjectSource.open(tmp_path / "old").project.objects
    assert [it.mechanism for it in objects.by_id()] == [entry_for(it).mechanism for it in numbers]
