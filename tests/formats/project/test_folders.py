"""Project folders after people, file managers and other systems have been at them."""

import errno
import json
import os
import shutil

import pytest
from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Table
from formats.errors import FormatError
from formats.naming import new_asset
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests import builders

ROOMS = "levels/level/rooms"


def with_rooms(*ids):
    rooms = (replace(builders.room(".", x=3 * n), id=it) for n, it in enumerate(ids))
    whole = builders.project(*rooms)
    emptied = dict.fromkeys(("objects", "scenery", "tiles", "sounds", "recordings"), Table())
    return replace(whole, assets=Table(), **emptied)


@pytest.fixture
def folder(tmp_path):
    return ProjectSource.create(with_rooms("den", "hall"), tmp_path / "game").path


def unread(folder):
    return [str(it) for it in open_path(folder).unread]


@pytest.mark.parametrize("name", ["den (conflicted copy)", "den - Copy", "a"])
def test_a_copy_of_a_file_neither_hides_it_nor_is_deleted(folder, name):
    copy = folder / ROOMS / f"{name}.json"
    shutil.copy(folder / ROOMS / "den.json", copy)
    assert unread(folder) == [f"{ROOMS}/{name}.json: the id den is also used in {ROOMS}/den.json"]
    source = open_path(folder)
    source.save(source.project, folder)
    assert copy.exists()


def test_the_only_good_copy_of_a_broken_file_stays(folder):
    spare = (folder / ROOMS / "den.json").rename(folder / ROOMS / "den_LOCAL_1.json")
    (folder / ROOMS / "den.json").write_text("<<<<<<< HEAD")
    source = open_path(folder)
    source.save(source.project, folder)
    assert spare.exists()


def test_a_file_in_the_wrong_case_is_read_or_named(folder):
    (folder / ROOMS / "den.json").rename(folder / ROOMS / "DEN.JSON")
    advice = f"{ROOMS}/DEN.JSON: is not found by this name; call it {ROOMS}/den.json"
    is_read = "den" in open_path(folder).project.levels.first().rooms
    assert unread(folder) == [advice] * (not is_read)


def test_a_folder_that_cannot_be_listed_is_named(folder, monkeypatch):
    def scandir(path, original=os.scandir):
        if str(path).endswith("rooms"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return original(path)

    monkeypatch.setattr(os, "scandir", scandir)
    assert unread(folder) == [f"{ROOMS}: cannot be read (Permission denied)"]


def test_every_id_gets_a_file_that_every_system_can_have(tmp_path):
    ids = ["den", "Den", "DEN", "aux", "зал" * 30, "зал" * 31]
    path = ProjectSource.create(with_rooms(*ids), tmp_path / "game").path
    names = {file.name.lower() for file in (path / ROOMS).iterdir()}
    assert len(names) == len(ids)
    assert {"den.json", "aux.json"} & names == {"den.json"}
    assert {room.id for room in open_path(path).project.levels.first().rooms} == set(ids)


def test_a_new_image_does_not_share_a_file_with_one_in_other_case():
    project = replace(with_rooms("den"), assets=Table([Asset.from_bytes("Hero.png", b"old")]))
    assert new_asset(project, "hero.png", b"new").id == "hero-2.png"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"id": "den",\n\n}', "line 2: the comma before `}` is one too many"),
        (
            '{\n"id": "den"\n"x": 1\n}',
            'line 3: a comma or a closing bracket is missing before `"x"',
        ),
        ('{\n"id": "den",\n', "line 2: is cut short"),
        ("", "line 1: is empty"),
    ],
)
def test_a_typing_mistake_is_told_in_plain_words(folder, text, message):
    (folder / ROOMS / "den.json").write_text(text)
    assert message in unread(folder)[0]


def test_a_whole_number_may_have_a_point(folder):
    file = folder / ROOMS / "hall.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"x": 7.0}))
    assert open_path(folder).project.levels.first().rooms["hall"].x == 7


def test_a_path_that_the_system_refuses_is_no_fault_of_ours(folder):
    with pytest.raises(FormatError):
        open_path(folder / ("x" * 300))
    with pytest.raises(FormatError, match="already holds other files"):
        ProjectSource.create(with_rooms("den"), folder.parents[-1])
