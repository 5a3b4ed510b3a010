"""A recording's file, and where it is kept."""

import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.edits import recordings as edits
from editor.edits.level.rooms import delete_room
from editor.edits.paths import in_level
from editor.runs.descriptions import Compatibility, compatibility_of
from engine.model.base import Table
from engine.model.recording import (
    Build,
    Defeats,
    Ends,
    Fires,
    Opens,
    Reaches,
    Recording,
    Remark,
    Setup,
    Start,
    Survives,
)
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.openbor.export import MODULE_FOLDER, MODULE_PAK
from formats.opening import open_path
from formats.progress import no_progress
from formats.project.source import ProjectSource
from formats.recordings.text import decode, encode
from tests.recorded import holds, recorded, with_only
from tests.small import small

FILE = Path("pit.recording")
TEXT = """\
sectorsmith recording 1
name "Over the pit"
level tomb
start hall 6656 0 3584 -16384
build "Tomb" 0123456789 abcdef0123

0 hold forward
20 expect fires ambush
20 hold forward jump
25 note "Too far? \\"Yes\\""
30 hold
60 expect reaches 6656 -256 8704 within 512 landed
70 expect opens door-1
70 expect defeats "wolf 1" number 2
90 expect survives
90 expect ends
90 end
"""
PIT = Recording(
    "pit",
    "Over the pit",
    Setup("tomb", start=Start("hall", (6656, 0, 3584), -16384)),
    holds((20, "forward"), (10, "forward", "jump"), 60),
    (
        Fires(20, "ambush"),
        Remark(25, 'Too far? "Yes"'),
        Reaches(60, (6656, -256, 8704), 512, landed=True),
        Opens(70, "door-1"),
        Defeats(70, "wolf 1", 2),
        Survives(90),
        Ends(90),
    ),
    Build("Tomb", "0123456789", "abcdef0123"),
)
ODD_TEXT = st.text("a7 \t\r\n\"'\\#<“é\x00\x85\u2028\udc80😀")


def test_version_1_reads_and_writes_as_documented():
    assert decode(TEXT.encode(), FILE) == PIT
    assert encode(PIT).decode() == TEXT


@given(ODD_TEXT, ODD_TEXT)
def test_any_name_and_note_come_back_as_they_were(note, name):
    setup = Setup(name, "openbor-4", players=(name, "ada"), scrolled=40)
    odd = Recording("pit", name, setup, holds((3, "2:left")), (Remark(1, note), Defeats(2, name)))
    assert decode(encode(odd), FILE) == odd


@pytest.mark.parametrize(
    "retyped",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT,
        TEXT.replace(" hold ", "\thold\t").replace("recording 1", "recording\t1"),
        "\n" + TEXT.replace("\n", "  \n\n  "),
        TEXT.rstrip(),
    ],
)
def test_it_reads_the_same_however_an_editor_has_saved_it(retyped):
    assert decode(retyped.encode(), FILE) == PIT


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("recording 1", "recording 3", 1, "version 3, .* A newer Sectorsmith may open it"),
        ("sectorsmith", "PK", 1, "this is no recording"),
        ("forward jump", "forward jmup", 9, "`jmup` is not a button. Did you mean `jump`"),
        ("20 hold", "2O hold", 9, "the tick must be a whole number, and is `2O`"),
        ("30 hold", "3 hold", 11, "at tick 3, but the one before is at 20"),
        ("30 hold", "-3 hold", 11, "must be 0 or more"),
        ("ambush", "ambush\0", 8, r"invisible character in it: `ambush\\x00`"),
        ("level tomb", "levle tomb", 3, "Did you mean `level`"),
        ("level tomb", "level tomb\nlevel den", 4, "`level` is given twice"),
        ('pit"', "pit", 2, "no closing quote"),
        ('"wolf 1"', "wolf 1", 14, "`1` is one word too many"),
        (" within 512 landed", "", 12, "the line ends where `within` should be"),
        ("90 end\n", "", 16, "it stops short"),
        ("90 end", "80 end", 15, "tick 90 is after the end, 80"),
        ("90 end", "1440001 end", 17, "beyond the limit, which is 1,440,000"),
        ("90 end", "9" * 5000 + " end", 17, "more than 9 digits"),
        ("30 hold", "<<<<<<< HEAD\n30 hold", 11, "unresolved merge conflict"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_gets_the_file_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(FormatError, match=f"^pit.recording, line {line}: .*{cause}"):
        decode(TEXT.replace(old, new).encode(), FILE)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_reads_like_utf_8(encoding):
    assert decode(TEXT.encode(encoding), FILE) == decode(TEXT.encode(), FILE)


@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.binary(max_size=4))
def test_damage_never_raises_anything_else(at, length, noise):
    try:
        damaged = decode(TEXT.encode()[:at] + noise + TEXT.encode()[at + length :], FILE)
    except FormatError as error:
        assert error.cause
    else:
        assert decode(encode(damaged), FILE) == damaged


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_merges_notes_that_two_people_pinned(tmp_path):
    early, late = Remark(5, "Ours"), Remark(80, "Theirs")
    sides = [edits.with_mark(PIT, early), PIT, edits.with_mark(PIT, late)]
    files = [tmp_path / name for name in ("ours", "base", "theirs")]
    for file, side in zip(files, sides, strict=True):
        file.write_bytes(encode(side))
    subprocess.run(["git", "merge-file", *files], check=True)
    assert decode(files[0].read_bytes(), FILE) == edits.with_mark(sides[0], late)


@pytest.fixture(params=["project", "module", "pak", "phd"])
def document(request, tmp_path):
    """A path that opens, and the folder in which its recordings belong."""
    street = with_only(small("street"))
    if request.param == "project":
        return ProjectSource.create(street, tmp_path / "game").path, tmp_path / "game/recordings"
    path = tmp_path / {"module": "game", "pak": "game.pak", "phd": "game.PHD"}[request.param]
    if request.param == "phd":
        shutil.copy(request.getfixturevalue("shared") / "tr1/levels/rando_TEST2.PHD", path)
        path.chmod(0o644)
    else:
        exporter = MODULE_PAK if request.param == "pak" else MODULE_FOLDER
        exporter.write(ExportJob(street, None), path, no_progress)
    return path, tmp_path / "game.sectorsmith/recordings"


def test_every_format_keeps_recordings_and_leaves_a_damaged_one_alone(document):
    path, folder = document
    source = open_path(path)
    run = recorded(source.project, holds(9), Remark(3, "Here"))
    source.save(with_only(source.project, run), path)
    assert [file.name for file in folder.iterdir()] == ["run.recording"]

    (folder / "torn.recording").write_text(TEXT[:-12])
    source = open_path(path)
    assert source.project.recordings == Table([run])
    assert compatibility_of(source.project, run) == Compatibility()
    assert [(Path(it.file).name, it.line) for it in source.unread] == [("torn.recording", 16)]
    source.save(edits.delete_recording("run")(source.project), path)
    assert [file.name for file in folder.iterdir()] == ["torn.recording"]


def test_references_survive_a_save_that_renumbers_a_level(shared, tmp_path):
    source = open_path(shared / "tr1/levels/rando_TEST1.PHD")
    level = source.project.levels.first()
    trigger = level.triggers.by_id()[-1]
    room, item = level.rooms[trigger.room], level.items.by_id()[-1]
    doomed = next(it for it in level.items.by_id() if it.room not in (room.id, item.room))
    marks = Opens(5, item.id), Fires(5, trigger.id), Opens(5, doomed.id)
    edited = in_level(level.id, lambda it: delete_room(it, doomed.room))(source.project)
    run = recorded(edited, holds(5), *marks, start=Start(room.id, (0, 0, 0), 0))
    source.save(with_only(edited, run), tmp_path / "other.PHD")

    reopened = open_path(tmp_path / "other.PHD").project
    saved, kept = reopened.levels.first(), reopened.recordings["run"]
    opens, fires, lost = kept.marks
    assert opens.item != item.id and fires.trigger != trigger.id
    assert saved.items[opens.item].position == item.position
    assert saved.triggers[fires.trigger].cells == trigger.cells
    home = saved.rooms[kept.setup.start.room]
    assert (home.x, home.z, home.id) == (room.x, room.z, saved.triggers[fires.trigger].room)
    assert lost.item not in saved.items
    assert compatibility_of(reopened, kept) == Compatibility()
