import json
import shutil
from enum import Enum

import numpy as np
import pytest
from msgspec import Struct
from msgspec.structs import replace

from editor.compare.differences import as_lines, differences
from editor.edits.level import rooms, sectors
from editor.edits.level.stages import change_part, remove_parts
from editor.edits.level.textures import add_sheet
from editor.edits.level.triggers import add_item_action
from editor.edits.paths import in_animation, in_item, in_stage, in_trigger, setting
from engine.model.animation import Marker
from engine.model.art import Asset
from engine.model.base import Table, frozen
from engine.model.commands import PlaySound
from formats.opening import open_path
from formats.project.source import ProjectSource
from tests.editor.compare import edits as do
from tests.small import SMALL_STREET, SMALL_TOMB, small


@pytest.fixture(scope="module")
def street():
    return small("street")


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (do.floor("hall", (4, 6), (5, 6)), "Hall: 2 floors raised"),
        (do.shape(sectors.set_wall, "hall", [(4, 6)], True), "Hall: 1 wall built"),
        (do.shape(sectors.move_ceiling, "den", [(2, 2)], -1), "Den: 1 ceiling lowered"),
        (do.place("new", "den", (2, 2)), "Den: Wolf 2 added"),
        (do.light("new", "den", (2, 2)), "Den: Light at (2, 2) added"),
        (do.pad("new", "hall", (4, 6), "door-1"), "Hall: Pad at (4, 6) added (opens Door 1)"),
        (in_item("tomb", "wolf-1", setting(name="Fang")), "Den: Fang renamed from Wolf 1"),
        (in_item("tomb", "wolf-1", setting(hidden=True)), "Den: Wolf 1 hidden turned on"),
        (in_item("tomb", "wolf-1", setting(yaw=0)), "Den: Wolf 1 turned 90 degrees right"),
        (do.on_level(rooms.change_room, "den", water=True), "Den: water turned on"),
        (do.frame("wolf", "run", 2, 3, 4, 9, delay=2), "run frames 2 to 4, 9 delay changed from 1"),
        (do.frame("wolf", "run", 5, commands=(PlaySound("chime"),)), "5 command 1 added (Chime)"),
        (lambda it: add_sheet(it, "moss", b"", (256, 128), 64), "Textures: 8 textures added"),
        (do.move_room("vault", by=(0, 2), quarters=1), "Vault: room turned right and moved"),
        (do.on_level(rooms.resize_room, "vault", (1, 1, 5, 6)), "resized from 5 by 4 to 5 by 6"),
        (
            in_trigger("tomb", "exit", lambda old: add_item_action(old, "door-1")),
            "now ends the level and opens Door 1 (was: ends the level)",
        ),
    ],
)
def test_a_change_is_told_in_a_designers_words(tomb, edit, told):
    assert told in "\n".join(as_lines(differences(tomb, edit(tomb))))


def test_what_went_along_with_a_room_is_not_told_again(tomb):
    moved = do.move_room("hall", by=(0, -20), up=2, quarters=1)(tomb)
    told = [it.text for it in differences(tomb, moved) if "portal" not in it.text]
    assert [text for text in told if "wall" not in text] == [
        "room turned right and moved 1 sector west, 19 sectors south, 2 clicks up"
    ]


def test_markers_that_only_followed_their_frames_have_not_changed(street, tomb):
    longer = do.insert("ada", "freespecial", 1, "new.png")(street)
    assert as_lines(differences(street, longer)) == ["Ada: freespecial frame 1 added"]
    moved = in_animation("ada", "freespecial", setting(landframe=Marker(2, "dust")))(longer)
    assert "landframe frame changed from 4 to 2" in as_lines(differences(street, moved))[0]
    shorter = do.delete("wolf", "run", 5)(tomb)
    assert as_lines(differences(tomb, shorter)) == ["Wolf: run frame 5 removed"]


def mutations(value, seen):
    """The value with one leaf changed, once for each field of each type that it holds."""
    if isinstance(value, Struct):
        for field in value.__struct_fields__:
            held = getattr(value, field)
            if field != "id" and (type(value), field) not in seen:
                for changed in mutations(held, seen):
                    if not isinstance(held, Struct | Table | tuple):
                        seen.add((type(value), field))
                    try:
                        yield replace(value, **{field: changed})
                    except ValueError:
                        continue
    elif isinstance(value, Table):
        yield from (value.put(it) for row in value for it in mutations(row, seen))
    elif isinstance(value, tuple):
        for n, each in enumerate(value):
            if isinstance(each, Struct) or (
                n == 0 and (kind := (len(value), type(each))) not in seen
            ):
                seen.update([] if isinstance(each, Struct) else [kind])
                yield from ((*value[:n], it, *value[n + 1 :]) for it in mutations(each, seen))
    elif isinstance(value, np.ndarray) and value.size:
        changed = value.copy()
        changed.flat[0] ^= 1
        yield frozen(changed)
    elif isinstance(value, Enum):
        yield next(each for each in type(value) if each is not value)
    elif isinstance(value, bool | int | float | str):
        yield not value if isinstance(value, bool) else value + type(value)(1)
    elif isinstance(value, dict):
        yield value | {99: "new"}
    elif isinstance(value, Asset) and Asset not in seen:
        seen.add(Asset)
        yield Asset.from_bytes(value.id, b"other")


@pytest.mark.parametrize("name", ["tomb", "street"])
def test_no_field_changes_in_silence(name):
    project, count = small(name), 0
    for changed in mutations(project, set()):
        assert differences(project, changed)
        count += 1
    assert count > 150


def test_the_command_says_whether_they_differ(cli, tomb, tmp_path):
    ProjectSource.create(tomb, tmp_path / "same")
    assert cli("diff", SMALL_TOMB, tmp_path / "same")[:2] == (0, "No differences.\n")
    changed = do.edited(tomb, do.floor("hall", (4, 6)), do.pad("new", "hall", (5, 6), "door-1"))
    ProjectSource.create(changed, tmp_path / "new")
    told = "Hall: 1 floor raised; Pad at (5, 6) added (opens Door 1)\n"
    assert cli("diff", SMALL_TOMB, tmp_path / "new")[:2] == (1, told)
    first = json.loads(cli("diff", SMALL_TOMB, tmp_path / "new", "--json")[1])["differences"][0]
    assert first == {"place": "Hall", "change": "1 floor raised", "kind": "changed"}
    assert cli("diff", SMALL_TOMB, tmp_path / "nothing")[0] == 2
    (tmp_path / "new/objects/wolf.json").write_text("{")
    status, _, errors = cli("diff", SMALL_TOMB, tmp_path / "new")
    assert status == 2 and "wolf.json, line 1" in errors


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (do.remove("item-2"), ["Magnums 1 removed"]),
        (do.remove("item-1"), ["Bear 1 removed", "Trigger at (1, 11) removed (wakes Bear 1)"]),
        (do.floor("room-2", (1, 1), (1, 2)), ["2 floors raised", "Teeth 1 moved 1 click up"]),
        (
            do.on_level(rooms.delete_room, "room-1"),
            ["floor portal to Room 1 closed on 9 sectors", "room removed (3 by 3)"],
        ),
    ],
)
def test_renumbering_a_level_file_is_no_change(cli, shared, tmp_path, edit, told):
    level = shared / "tr1/levels/rando_TEST1.PHD"
    source = open_path(level)
    source.save(edit(source.project), tmp_path / "new.phd")
    status, output, _ = cli("diff", level, tmp_path / "new.phd", "--json")
    assert (status, [it["change"] for it in json.loads(output)["differences"]]) == (1, told)


def test_what_the_model_does_not_hold_still_counts(cli, tmp_path):
    assert cli("convert", SMALL_STREET, tmp_path / "a", "--to", "openbor")[0] == 0
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert cli("diff", tmp_path / "a", tmp_path / "b")[0] == 0
    (tmp_path / "b/data/script.c").write_text("void main() {}")
    status, output, _ = cli("diff", tmp_path / "a", tmp_path / "b")
    assert status == 1 and "data/script.c" in output

    source = open_path(tmp_path / "b")
    stage = source.project.stages.first()
    first, _, _, fourth, *_ = stage.entries
    change = in_stage(
        stage.id, lambda it: change_part(remove_parts(it, [first.id]), fourth.id, {"health": 77})
    )
    source.save(change(source.project), source.path)
    found = json.loads(cli("diff", tmp_path / "a", tmp_path / "b", "--json")[1])["differences"]
    assert [it["kind"] for it in found] == ["changed", "removed", "added"]
