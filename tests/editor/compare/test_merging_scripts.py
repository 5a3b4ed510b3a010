"""A module's text in diff, in git's merges and in Reload."""

import subprocess

from editor.compare.differences import differences
from editor.compare.git_setup import set_up_git
from editor.compare.versions import ReloadMerge
from editor.edits.objects import library
from editor.edits.objects.frames import change_frames
from editor.edits.paths import in_animation, in_object, setting
from formats.opening import open_path
from tests.formats.openbor.test_scripts import BOB, contents, repeated, write_module


def retype(file, old, new):
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))


def test_diff_tells_a_changed_script(cli, tmp_path):
    changed = {"Chars/bob.txt": BOB.replace(b"wave(2)", b"wave(3)"), "Scripts/die.c": b""}
    said = cli("diff", write_module(tmp_path / "a"), write_module(tmp_path / "b", **changed))[1]
    assert "`if(frame==1){ wave(2); }` changed to `if(frame==1){ wave(3); }`" in said
    assert "data/scripts/die.c" in said
    assert len(said.splitlines()) == 2


def test_reload_keeps_an_unsaved_insert_and_a_script_that_was_typed_elsewhere(tmp_path):
    root = write_module(tmp_path / "module")
    saved = open_path(root).project
    edited = in_object("bob", lambda it: repeated(it, "idle", 0))(saved)
    retype(root / "data/Chars/bob.txt", b"wave(2)", b"wave(3)")
    source = open_path(root)
    merged = ReloadMerge(saved, edited, source).merged()
    assert merged.conflicts == []
    source.save(merged.value, root)
    assert b"if(frame==2){ wave(3); }" in contents(root)["Chars/bob.txt"]


def test_reload_does_not_take_our_own_save_for_a_change(tmp_path):
    source = open_path(root := write_module(tmp_path / "module"))
    slower = in_animation("bob", "idle", lambda it: change_frames(it, [0], setting(delay=9)))
    saved = slower(source.project)
    source.save(saved, root)
    edited = in_object("bob", lambda it: library.delete_animation(it, "idle"))(saved)
    reloading = ReloadMerge(saved, edited, open_path(root))
    merged = reloading.merged()
    assert (merged.conflicts, differences(reloading.before, merged.value)) == ([], [])


def test_git_merges_scripts_line_by_line(cli, tmp_path):
    def git(*words):
        who = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        return subprocess.run(["git", *who, *words], cwd=root, capture_output=True).returncode

    def branch(name, *edits):
        git("checkout", "-b", name, "base")
        for file, old, new in edits:
            retype(root / file, old, new)
        git("commit", "-am", name)

    root, script = tmp_path / "project", b"int a;\r\n\r\n\r\nint b;\r\n"
    cli("convert", write_module(tmp_path / "module", **{"Scripts/die.c": script}), root)
    git("init", "-b", "base")
    set_up_git(root)
    git("add", ".")
    git("commit", "-m", "base")
    bob, die = "objects/bob.json", "assets/data/scripts/die.c"
    branch("clash", (bob, b"wave(2)", b"wave(4)"))
    branch("one", (bob, b"wave(2)", b"wave(3)"), (die, b"int a", b"int x"))
    branch("two", (bob, b"# quick", b"# fast"), (die, b"int b", b"int y"))
    assert git("merge", "--no-verify", "one") == 0
    cli("convert", root, tmp_path / "back", "--to", "openbor")
    files = contents(tmp_path / "back")
    assert files["Chars/bob.txt"] == BOB.replace(b"wave(2)", b"wave(3)").replace(b"quick", b"fast")
    assert files["Scripts/die.c"] == b"int x;\r\n\r\n\r\nint y;\r\n"
    assert git("merge", "--no-verify", "clash") == 1
    assert b"<<<<<<<" in (root / bob).read_bytes()
