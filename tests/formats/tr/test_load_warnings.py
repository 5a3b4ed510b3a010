"""Odd levels open with a listed problem, and save back unchanged. Absurd ones are refused."""

import numpy as np
import pytest
from construct import Container

from editor.checks.runner import problems_in
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.opening import open_path
from formats.progress import no_progress
from formats.registry import exporters
from formats.tr import container
from formats.tr.layout import NONE_16
from tests.fuzz.targets import exercise, rooms


@pytest.fixture
def level_with(plain_sections, tmp_path):
    def write(change):
        sections = Container(plain_sections)
        for name, rows in sections.items():
            sections[name] = rows.copy() if isinstance(rows, np.ndarray) else rows
        change(sections)
        (tmp_path / "odd.phd").write_bytes(container.build(sections))
        return tmp_path / "odd.phd"

    return write


@pytest.fixture(scope="module")
def plain_sections(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "plain.phd"
    exporters()["tr1"].write(ExportJob(rooms(), allow_hang=True), path, no_progress)
    return open_path(path).sections


def zero_zones(sections):
    sections.zones[:] = 0


def one_way_overlap(sections):
    sections.overlaps[0] &= 0x8000


def no_overlap_list(sections):
    sections.boxes["overlap"][0] = NONE_16


def endless_commands(sections):
    sections.animations["command_count"][0] = 500


def trigger_without_action(sections):
    switch = np.flatnonzero(sections.floor_data & 0x7FFF == 0x0204)[0]
    sections.floor_data[switch + 2] |= 0x8000


def one_number_twice(sections):
    sections.models["id"][1] = 0


def no_boxes(sections):
    for name in ("boxes", "overlaps", "zones"):
        sections[name] = sections[name][:0]


def no_rooms(sections):
    sections.rooms = []


def no_heroine(sections):
    sections.items_ = sections.items_[sections.items_["object"] != 0]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (zero_zones, "Every zone is 0"),
        (one_way_overlap, "but not the other way round"),
        (no_overlap_list, "box 0 has 0xFFFF for its overlaps"),
        (endless_commands, "commands of animation 0 run past the end"),
        (trigger_without_action, "has no target"),
        (one_number_twice, "object 0 has 2 models"),
        (no_boxes, "has no boxes"),
        (no_rooms, "has no rooms"),
        (no_heroine, "no hero is placed"),
    ],
)
def test_an_odd_level(level_with, opengl, change, problem):
    def problems(path):
        source = open_path(path)
        return [it for it in problems_in(source.project, source) if it and problem in it.message]

    assert not problems(level_with(lambda sections: None))
    path = level_with(change)
    assert problems(path)
    exercise(path)
    assert path.with_name("copy.phd").read_bytes() == path.read_bytes()


def many_frames(sections):
    sections.animations["first_frame"], sections.animations["last_frame"] = 0, NONE_16


def many_rooms(sections):
    sections.rooms = list(sections.rooms[:1]) * 5001


def many_bones(sections):
    sections.models["mesh_count"] = NONE_16


def one_long_overlap_list(sections):
    sections.overlaps = np.zeros(60_000, sections.overlaps.dtype)
    sections.boxes = np.repeat(sections.boxes[:1], 100)
    sections.zones = np.zeros(600, sections.zones.dtype)


@pytest.mark.parametrize(
    ("change", "what"),
    [
        (many_frames, "1,000,000 frames"),
        (many_rooms, "5,000 rooms"),
        (many_bones, "20,000 bones"),
        (one_long_overlap_list, "1,000,000 overlaps"),
    ],
)
def test_a_level_past_a_limit(level_with, change, what):
    with pytest.raises(FormatError, match=f"more than {what}"):
        open_path(level_with(change))


def test_a_sector_with_two_triggers_is_listed_and_saved_as_it_was(level_with):
    def two_triggers(sections):
        sections.rooms = [Container(it) for it in sections.rooms]
        sections.rooms[0].sectors = sectors = sections.rooms[0].sectors.copy()
        is_plain = (sectors["floor_data"] == 0) & (sectors["box"] != NONE_16)
        sectors["floor_data"][np.flatnonzero(is_plain)[0]] = len(sections.floor_data)
        words = [*sections.floor_data, 0x0004, 0x3E00, 0x8001, 0x8004, 0x3E00, 0x8002]
        sections.floor_data = np.array(words, sections.floor_data.dtype)

    source = open_path(path := level_with(two_triggers))
    assert "room 0 has a sector with more than one trigger" in str(source.load_warnings[0])
    source.save(source.project, copy := path.with_name("copy.phd"))
    assert copy.read_bytes() == path.read_bytes()
