"""A module's scripts, comments and other files survive a project, a paste and a frame edit."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from editor.checks.objects import problems_of
from editor.edits.objects import library, pasting, script_calls
from editor.edits.objects.frames import NewFrame, change_frames, replace_frames
from editor.edits.paths import in_animation, in_object, setting
from engine.model.animation import Animation, Frame, Sprite
from engine.model.base import Table
from engine.model.objects import Object
from engine.model.source_text import source_lines
from formats.conventions import Conventions
from formats.opening import open_path
from formats.project.clipboard import pack, unpack
from tests.small import SMALL_STREET, small

BOB = (
    b"# by Kim, caf\xe9\r\nNAME Bob\r\ntype enemy\r\nanimationscript data/Scripts/moves.c\r\n"
    b"@include data/common.txt\r\nload Spark\r\n\r\n"
    b"anim walk\r\n\tframe none\r\n\r\n"
    b"# waves twice\r\nanim idle\r\n\t@script\r\n\tif(frame==1){ wave(2); }\r\n\t@end_script\r\n"
    b"\tdelay 5 # quick\r\n\tframe data/a.png\r\n\t@cmd wave 1\r\n"
    b"\tfshadow 2\r\n\tframe DATA\\A\r\n"
    b"anim walk\r\n\tdelay 4\r\n\tframe data/a.png\r\nanim jmup\r\n\tframe data/gone.png\r\n"
    b"ondeathscript data/scripts/die.c"
)
FILES = {
    "Models.txt": b"load Robert data/Chars/bob.txt # him\nknow Spark data/spark.txt\n"
    b"know Gone data/gone.txt\n",
    "levels.txt": b"set Easy\nscene data/intro.txt\nfile data/one.txt\nbranch secret\n"
    b"set Hard\nlives 1\nfile data/one.txt\nfile data/missing.txt\n",
    "Chars/bob.txt": BOB,
    "spark.txt": b"name Spark\ntype none\nanim idle\nframe data/a.png\n",
    "common.txt": b"health 12\nanim pain\n@script\nif(frame==0){}\n@end_script\nframe data/a.png\n",
    "one.txt": b"# the first\npanel data/a.png\norder a\nspawn Bob\n@script\nvoid main(){}\n"
    b"@end_script\ncoords 350 200\nat 0\nmusic data/tune.bor\nat 5\n",
    "Scripts/moves.c": b'#include "data/scripts/lib.h"\nvoid wave(int times){ }\n',
    "Scripts/lib.h": b'#define BEEP "data/beep.wav"\n',
    "Scripts/die.c": b"void main(){}\n",
    "beep.wav": b"RIFF",
    "intro.txt": b"music data/tune.bor\n",
    "tune.bor": b"\0\xff",
}


def write_module(root, **others):
    picture = next(it for it in small("street").assets if it.id.endswith(".png")).read()
    for name, content in (FILES | {"a.png": picture} | others).items():
        (root / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "data" / name).write_bytes(content)
    return root


def contents(root):
    files = (it for it in (root / "data").rglob("*") if it.is_file())
    return {it.relative_to(root / "data").as_posix(): it.read_bytes() for it in files}


@pytest.fixture
def module(tmp_path):
    return write_module(tmp_path / "module")


@pytest.fixture
def project(module, cli, tmp_path):
    assert cli("convert", module, tmp_path / "project")[:2] == (0, "")
    return open_path(tmp_path / "project")


@pytest.fixture
def export(cli, tmp_path):
    def run(source, edited):
        source.save(edited, source.path)
        status, said, errors = cli("convert", source.path, tmp_path / "back", "--to", "openbor")
        assert status == 0, errors
        return contents(tmp_path / "back"), said

    return run


def repeated(obj, name, number):
    frames = obj.animations[name].frames
    takes = [NewFrame(frame, was) for was, frame in enumerate(frames)]
    return replace_frames(
        obj, name, [*takes[: number + 1], NewFrame(frames[number]), *takes[number + 1 :]]
    )


def test_a_module_comes_back_from_a_project_byte_for_byte(module, project, export):
    assert export(project, project.project)[0] == contents(module)


@pytest.mark.parametrize("name", ["game/traces-script/module", "modules/beats-of-rage"])
def test_real_modules_come_back_from_a_project_byte_for_byte(shared, cli, tmp_path, name):
    cli("convert", shared / "openbor" / name, tmp_path / "project")
    assert cli("convert", tmp_path / "project", tmp_path / "back", "--to", "openbor")[:2] == (0, "")
    assert contents(tmp_path / "back") == contents(shared / "openbor" / name)


def test_edits_in_the_project_change_only_the_words_that_they_need(module, project, export):
    slower = in_animation("bob", "idle", lambda it: change_frames(it, [0, 1], setting(delay=9)))
    edited = library.rename_object(slower(project.project), Conventions(), "spark", "Glint").project
    stage = edited.stages.first()
    moved = replace(stage, entries=(replace(stage.entries[0], x=300), *stage.entries[1:]))
    expected = contents(module)
    for name, old, new in (
        ("Chars/bob.txt", b"5 # quick", b"9 # quick"),
        ("Chars/bob.txt", b"Spark", b"Glint"),
        ("Models.txt", b"Spark", b"Glint"),
        ("spark.txt", b"Spark", b"Glint"),
        ("one.txt", b"350", b"300"),
    ):
        expected[name] = expected[name].replace(old, new)
    assert export(project, replace(edited, stages=Table([moved])))[0] == expected


def test_a_deleted_animation_takes_its_comment_and_leaves_the_models_lines(project, export):
    bob = project.project.objects["bob"]
    bob = library.delete_animation(library.delete_animation(bob, "idle"), "jmup")
    text = export(project, library.with_object(project.project, bob))[0]["Chars/bob.txt"]
    assert b"wave" not in text
    assert text.endswith(b"delay 4\r\n\tframe data/a.png\r\nondeathscript data/scripts/die.c")


def test_an_included_animation_that_is_edited_in_a_project_is_copied_in(project, export):
    edited = in_object(
        "bob", lambda it: replace_frames(it, "pain", [NewFrame(Frame(Sprite(""), 7)), *takes])
    )
    takes = [NewFrame(project.project.objects["bob"].animations["pain"].frames[0], 0)]
    files, said = export(project, edited(project.project))
    assert "its own copy of data/common.txt" in said
    assert files["common.txt"] == FILES["common.txt"]
    assert b"if(frame==1){}" in files["Chars/bob.txt"]


def test_a_conversion_lists_what_it_leaves_out(module, cli, tmp_path):
    write_module(module, **{".git/HEAD": b"x", ".git/config": b"y"})
    (module / "README.md").write_text("Hello")
    said = cli("convert", module, tmp_path / "project")[1]
    assert "Hidden files are left out: data/.git/." in said
    assert "outside the data folder is left out: README.md." in said
    assert "README.md" in cli("convert", module, tmp_path / "copy", "--to", "openbor")[1]
    said = cli("convert", module, tmp_path / "one.glb")[1]
    assert "Scripts, comments" in said
    assert "not placed in it is left out: Spark." in said
    assert "Recordings are left out" in cli("convert", "sample:street", tmp_path / "s.pak")[1]


def test_a_levels_trailing_bytes_are_listed_on_the_way_into_a_project(cli, tmp_path):
    level = tmp_path / "level.phd"
    level.write_bytes(
        (Path(__file__).parents[2] / "frozen/version-1/level.phd").read_bytes() + b"more"
    )
    assert "last table is left out: 4 bytes." in cli("convert", level, tmp_path / "project")[1]


def carried(root, *names):
    return unpack(pack(pasting.clipboard_data_of(open_path(root).project, *names)))


@pytest.fixture
def street(cli, tmp_path):
    cli("convert", SMALL_STREET, tmp_path / "street", "--to", "openbor")
    return tmp_path / "street"


@pytest.mark.parametrize("is_project", [False, True])
def test_a_pasted_model_brings_its_text_and_all_that_it_names(
    module, street, export, tmp_path, is_project
):
    write_module(module, **{"Chars/bob.txt": BOB.replace(b"jmup", b"jump")})
    source = open_path(shutil.copytree(SMALL_STREET, tmp_path / "own") if is_project else street)
    made = pasting.paste_object(source.project, source.conventions, carried(module, "bob"), "Bob")
    assert (made.losses, script_calls.new_calls(source.project, made.project)) == ((), [])
    files = export(source, made.project)[0]
    expected = BOB.replace(b"jmup", b"jump")
    assert files["chars/bob.txt"].replace(b"data/gone.png", b"X") == expected.replace(
        b"data/gone.png", b"X"
    )
    for name in ("Scripts/moves.c", "Scripts/lib.h", "Scripts/die.c", "common.txt", "beep.wav"):
        assert files[name.lower()] == FILES[name]
    assert b"Spark data/chars/spark.txt" in files["models.txt"].replace(b"\t", b" ")


def test_a_pasted_script_whose_path_is_taken_is_renamed_and_replaces_nothing(module, tmp_path):
    write_module(module, **{"Chars/bob.txt": BOB.replace(b"jmup", b"jump")})
    other = write_module(tmp_path / "other", **{"Scripts/lib.h": b"// theirs\n"})
    source, before = open_path(other), contents(other)
    made = pasting.paste_object(source.project, source.conventions, carried(module, "bob"), "Rob")
    source.save(made.project, other)
    files = contents(other)
    assert [name for name in before if files[name] != before[name]] == ["Models.txt"]
    assert files.keys() - before.keys() == {"Chars/rob.txt", "Scripts/lib-2.h", "Scripts/moves-2.c"}
    assert b"animationscript data/scripts/moves-2.c" in files["Chars/rob.txt"]
    assert b'#include "data/scripts/lib-2.h"' in files["Scripts/moves-2.c"]


def test_a_pasted_animation_brings_its_script_and_the_functions_that_it_calls(module, street):
    source, parcel = open_path(street), carried(module, "bob", "idle")
    made = pasting.paste_animation(source.project, source.conventions, parcel, "thug", "attack4")
    assert script_calls.new_calls(source.project, made.project) == []
    source.save(made.project, street)
    files = contents(street)
    script = b"# waves twice\nanim attack4\n\t@script\n\tif(frame==1){ wave(2); }\n\t@end_script\n"
    for lines in (script, b"@cmd wave 1\n\tfshadow 2\n", b"animationscript data/Scripts/moves.c\n"):
        assert lines in files["chars/thug.txt"]
    assert ("scripts/lib.h" in files, "scripts/die.c" in files) == (True, False)


NOTE = " /* check frame number */"
INSERT, DELETE, MOVE = [0, 1, None, 2, 3], [0, 1, 3], [0, 3, 1, 2]


def scripted(code):
    source = source_lines(f"anim idle # frame==2\n@script\n{code}\n@end_script\n")
    frames = tuple(Frame(Sprite(""), delay) for delay in (1, 2, 3, 4))
    return Object(
        "a", "A", animations=Table([Animation("idle", "idle", frames=frames, source=source)])
    )


def rearranged(obj, origins):
    return replace_frames(obj, "idle", [NewFrame(Frame(Sprite("")), was) for was in origins])


@pytest.mark.parametrize(
    ("origins", "code", "expected"),
    [
        (
            INSERT,
            "if(frame==2 || frame != 3 || 1==frame)",
            "if(frame==3 || frame != 4 || 1==frame)",
        ),
        (INSERT, "if(frame>=2&&frame<=3 || frame>1)", "if(frame>=3&&frame<=4 || frame>1)"),
        (
            INSERT,
            "x = 2 > frame ? 2 <= frame : frame > -1;",
            "x = 3 > frame ? 3 <= frame : frame > -1;",
        ),
        (INSERT, 'if(getlocalvar("frame")==2)', 'if(getlocalvar("frame")==3)'),
        (INSERT, 'log("frame==2"); // frame==2\n/* frame\n==2 */ myframe==2;', None),
        (INSERT, 'int frame = getlocalvar("frame");', None),
        (
            INSERT,
            "switch(frame){case 2: switch(x){case 2: f();} break; case 3: {g();}} case 2:",
            "switch(frame){case 3: switch(x){case 2: f();} break; case 4: {g();}} case 2:",
        ),
        (INSERT, "if(frame==2+n)", f"if(frame{NOTE}==2+n)"),
        (INSERT, "if(frame%2==0)", f"if(frame{NOTE}%2==0)"),
        (INSERT, "updateframe(self, 2);", f"updateframe{NOTE}(self, 2);"),
        ([0, 1, 2, 3, None], "if(frame%2==0)", None),
        ([None, 0, 1, 2, 3], "if(frame>=0 && frame<9)", "if(frame>=0 && frame<10)"),
        (DELETE, "if(frame==3 || frame<=2 || frame>=2)", "if(frame==2 || frame<=1 || frame>=2)"),
        (DELETE, "if(frame==2)", f"if(frame==2{NOTE})"),
        (MOVE, "if(frame==3 || frame==1 || frame>0)", "if(frame==1 || frame==2 || frame>0)"),
        (MOVE, "if(frame<2)", f"if(frame<3{NOTE})"),
    ],
)
def test_frame_numbers_in_a_script_follow_their_frames(origins, code, expected):
    source = rearranged(scripted(code), origins).animations["idle"].source
    assert source == scripted(expected or code).animations["idle"].source


def test_a_number_that_cannot_follow_is_a_problem_until_it_is_checked(module, cli):
    write_module(module, **{"Chars/bob.txt": BOB.replace(b"frame==1", b"frame==last")})
    source = open_path(module)
    edited = in_object("bob", lambda it: repeated(repeated(it, "idle", 0), "idle", 0))(
        source.project
    )
    source.save(edited, module)
    assert contents(module)["Chars/bob.txt"].count(NOTE.encode()) == 1
    assert "check the frame numbers in `if(frame==last){ wave(2); }`" in cli("check", module)[1]
    (problem,) = (
        it for it in problems_of(edited, edited.objects["bob"]) if "numbers" in it.message
    )
    source.save(problem.apply_fix(edited), module)
    assert b"if(frame==last)" in contents(module)["Chars/bob.txt"]


def test_a_file_added_to_a_projects_data_is_exported_whatever_its_name(project, export, tmp_path):
    added = {"scripts/New.c": b"// new", "Music/Stage 1.ogg": b"OggS", "SCRIPTS/Old.c": b"// old"}
    own = shutil.copytree(SMALL_STREET, tmp_path / "own")
    for folder in (project.path, own):
        for name, content in added.items():
            (folder / "assets/data" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "assets/data" / name).write_bytes(content)
    files, said = export(source := open_path(project.path), source.project)
    names = ("Scripts/New.c", "Music/Stage 1.ogg", "Scripts/Old.c")
    assert [files[name] for name in names] == [*added.values()] and "left out" not in said
    shutil.rmtree(tmp_path / "back")
    files, _ = export(source := open_path(own), source.project)
    assert [files[name.lower()] for name in names] == [*added.values()]
