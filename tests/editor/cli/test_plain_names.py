"""A name is never taken for a formula, a comment or another line."""

import csv

from msgspec.structs import replace

from engine.model.base import Table
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.small import small


def street_with(name, folder):
    street = small("street")
    objects = Table(replace(it, name=name + it.name) for it in street.objects)
    stages = Table(replace(it, name=name) for it in street.stages)
    return ProjectSource.create(replace(street, objects=objects, stages=stages), folder).path


def test_a_trace_holds_no_formula(cli, tmp_path):
    project, trace = street_with("=1+1", tmp_path / "game"), tmp_path / "t.csv"
    assert cli("run", project, "--ticks", 5, "--trace", trace)[0] == 0
    cells = {cell for row in csv.reader(trace.read_text().splitlines()) for cell in row}
    assert {cell[:5] for cell in cells if "=" in cell} == {"'=1+1"}


def test_a_name_adds_nothing_to_a_module(cli, tmp_path):
    project = street_with("a#b\nhealth 999 @script", tmp_path / "game")
    assert cli("convert", project, tmp_path / "a.pak")[0] == 0
    module, street = open_path(tmp_path / "a.pak"), small("street")
    assert not module.load_warnings
    assert {it.health for it in module.project.objects} == {it.health for it in street.objects}
