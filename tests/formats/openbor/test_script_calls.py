"""What scripts call and name follows a paste or an edit, or else is a listed problem."""

import pytest

from editor import api
from editor.checks.runner import problems_in
from editor.edits.objects import library, pasting, remaps
from formats.opening import open_path
from tests.formats.openbor.modules import CRATE, HERO, write_module
from tests.formats.openbor.test_scripts import carried

FRAME = "frame data/s.png\n"
MOVES = """
void dash(int x) { changeentityproperty(getlocalvar("self"), "velocity", x); }
void dashloop(int x) { if (x > 1 && getlocalvar("frame") == 0) { dash(x); } }
void again(int times, int to) { int n = to - 0; updateframe(getlocalvar("self"), n); }
void twice(int to) { again(2, to); }
void seek(int frame) { changeentityproperty(getlocalvar("self"), "animpos", frame); }
void until(int last) { int now = getentityproperty(self, "animpos"); if (now < last) { until(1); } }
"""


def module(root, header="", walk="", **files):
    models = "load Hero data/hero.txt\nload Crate data/crate.txt\n"
    hero = f"{header}\n{HERO}anim run\n{walk}\n{FRAME * 3}"
    files = {name.replace("_", "."): text for name, text in files.items()}
    return write_module(root, {"models.txt": models, "hero.txt": hero, "crate.txt": CRATE} | files)


def is_about_edits(message):
    """The scripts here are fragments, so the names that they lack do not count."""
    return "there is no function" not in message and "is not declared" not in message


def problems(root):
    return list(filter(is_about_edits, api.load(root).problems()))


@pytest.mark.parametrize(
    ("call", "is_stale"),
    [
        *((f"@cmd {it}", True) for it in ("again 0 2", "twice 2", "seek 2", "until 2")),
        *((f"@cmd {it}", False) for it in ("again 2 0", "dash 2", "dashloop 2", "unknown 2")),
        *((f"@cmd {it}", True) for it in ("looper 2 5", "jump2Frame 9")),
        ("@cmd jump2Frame 0", False),
        ("@script\ntwice(2);\n@end_script", True),
    ],
)
def test_a_frame_number_passed_to_a_function_is_listed_after_an_insert(tmp_path, call, is_stale):
    root = module(tmp_path, "animationscript data/moves.c", call, moves_c=MOVES)
    document = api.load(root)
    document.animation("Hero", "run").repeat_frame(0)
    document.save()
    assert ["check the frame numbers" in it for it in problems(root)] == [True] * is_stale


@pytest.mark.parametrize(
    ("call", "code", "is_stale"),
    [
        ("@cmd f", 'void f() { if (getlocalvar("frame") == 2) { g(); } }', True),
        ("@cmd f", "void f() { g(); } void g() { updateframe(e, 2); f(); }", True),
        ("@cmd f", "void f() { switch (frame) { case 2: g(); } }", True),
        ("", 'void main() { int n = getlocalvar("frame"); if (n > 1) { g(); } }', True),
        ("@cmd f", "void f() { if (frame == 0 && health > 2) { updateframe(e, 0); } }", False),
        ("", "void f() { updateframe(e, 2); }", False),
    ],
)
def test_a_frame_number_in_a_script_file_is_listed_after_an_insert(tmp_path, call, code, is_stale):
    root = module(tmp_path, "animationscript data/moves.c", call, moves_c=code)
    document = api.load(root)
    document.animation("Hero", "run").repeat_frame(0)
    document.save()
    assert ["check the frame numbers" in it for it in problems(root)] == [True] * is_stale


def paste_run(tmp_path, own_script):
    walk = "@script\nif(frame==1){dash(3);}\n@end_script"
    lender = module(tmp_path / "a", "animationscript data/moves.c", walk, moves_c=MOVES)
    root = module(tmp_path / "b", "animationscript data/own.c", own_c=own_script)
    source, parcel = open_path(root), carried(lender, "hero", "run")
    made = pasting.paste_animation(source.project, source.conventions, parcel, "hero", "jump")
    source.save(made.project, root)
    return root


def test_a_pasted_animations_functions_are_added_to_the_models_own(tmp_path):
    root = paste_run(tmp_path, "void own() {}")
    text = (root / "data/hero.txt").read_text()
    assert text.count("animationscript") == text.count("animationscript data/scripts/hero.c") == 1
    script = (root / "data/scripts/hero.c").read_text()
    assert script == '#import "data/moves.c"\n#include "data/own.c"\n'
    assert ((root / "data/moves.c").read_text(), problems(root)) == (MOVES, [])


def test_a_function_that_a_paste_cannot_add_is_a_problem(tmp_path):
    (problem,) = problems(paste_run(tmp_path, "void main() {}"))
    assert "calls dash, which is in data/moves.c but not in its animationscript" in problem


def test_a_paste_brings_the_models_and_files_that_a_cmd_names(tmp_path):
    calls = '@cmd spawn01 "Crate" 0 0 0\n@cmd show "data/words.txt"'
    parcel = carried(module(tmp_path / "a", walk=calls, words_txt="ours"), "hero")
    source = open_path(root := write_module(tmp_path / "b", {"words.txt": "theirs"}))
    made = pasting.paste_object(source.project, source.conventions, parcel, "Twin")
    source.save(made.project, root)
    assert "crate" in open_path(root).project.objects
    assert '"data/words-2.txt"' in (root / "data/chars/twin.txt").read_text()
    assert (root / "data/words-2.txt").read_text() == "ours"


def test_an_old_name_in_scripts_is_a_problem_until_it_is_checked(tmp_path):
    root = module(tmp_path, walk='@cmd spawn01 "crate"', a_c='void f() { spawn("Crate"); }')
    source = open_path(root)
    project = library.rename_object(source.project, source.conventions, "crate", "Box").project
    source.save(library.rename_object(project, source.conventions, "hero", "Kim").project, root)
    source = open_path(root)
    found = filter(None, problems_in(source.project, source))
    (problem,) = (it for it in found if is_about_edits(it.message))
    assert "check the name Crate in data/hero.txt" in problem.message and "a.c" in problem.message
    source.save(problem.apply_fix(source.project), root)
    assert problems(root) == []


@pytest.mark.parametrize(("word", "count"), [("map", 1), ("health", 0)])
def test_remap_numbers_in_scripts_are_a_problem_once_a_remap_is_removed(tmp_path, word, count):
    header = "onspawnscript data/a.c\n" + "remap data/s.png data/s.png\n" * 2
    root = module(tmp_path, header, a_c=f'void main() {{ changeentityproperty(e, "{word}", 2); }}')
    source = open_path(root)
    source.save(remaps.remove_remap(source.project, "hero", 1), root)
    assert ["remap numbers in data/a.c" in it for it in problems(root)] == [True] * count
