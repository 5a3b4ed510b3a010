"""A model's animation script: its file, its `@script` blocks and its `@cmd` lines."""

import pytest
from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.checks.scripts import check_project
from engine.model.scripts import Hook, InlineScript
from engine.script.errors import ScriptError
from formats.opening import open_path
from tests.engine.script.support import (
    MAIN,
    animation,
    enter,
    machine_for,
    model,
    project,
    write_module,
)

FILE = (Hook("animationscript", MAIN),)


def played(obj, frames, files=None, **options):
    machine, shown = machine_for(project(files or {}, [obj], **options))
    instance = machine.instance(machine.animation_script(obj))
    for name, frame in frames:
        enter(machine, instance, name, frame, "me")
    return shown


def test_a_model_without_any_has_no_script():
    obj = model("a", animation("idle", []))
    assert machine_for(project({}, [obj]))[0].animation_script(obj) is None


def test_each_word_of_a_call_is_an_argument_and_it_runs_on_its_frame_alone():
    calls = ['show -1 "a b" SIZE*2 frame', 'show getlocalvar("self") getlocalvar("animnum")']
    obj = model("a", animation("idle", [], calls), animation("walk", ["show 0"]), hooks=FILE)
    frames = [("idle", 0), ("idle", 1), ("", 0), ("walk", 1)]
    assert played(obj, frames, {MAIN: "#define SIZE 4"}) == [-1, "a b", 8, 1, "me", 1]


def test_main_runs_first_and_then_blocks_and_calls_in_their_written_order():
    blocks = InlineScript("int n = own + 1; if (frame == 2) return;"), InlineScript("show(n);", 1)
    idle = animation("idle", ['show "a"', 'show "b"'], [], ['show "c"'], scripts=blocks)
    files = {MAIN: 'void main() { int own = frame * 10; show("main"); }'}
    shown = played(model("a", idle, hooks=FILE), [("idle", 0), ("idle", 2), ("walk", 0)], files)
    assert shown == ["main", "a", 1, "b", "main", "main"]


def test_a_variable_of_main_hides_one_at_file_level_only_there():
    files = {MAIN: "int frame = 7, n = 1; void f() { show(frame, n); } void main() { int n = 2; }"}
    obj = model("a", animation("idle", ["f", "show frame n"]), hooks=FILE)
    assert played(obj, [("idle", 0)], files) == [7, 1, 0, 2]


def test_with_nocmdcompatible_a_frames_calls_end_the_script():
    idle = animation("idle", ["show 1", "show 2"], [], scripts=(InlineScript("show(3);", 2),))
    assert played(model("a", idle), [("idle", 0), ("idle", 1)], merges_calls=True) == [1, 2, 3]


def test_a_brace_may_open_in_one_block_and_close_in_the_next():
    blocks = InlineScript("if (frame) {"), InlineScript("}", 2)
    idle = animation("idle", ["show 0"], ["show 1"], scripts=blocks)
    assert played(model("a", idle), [("idle", 0), ("idle", 1)]) == [1]


def test_entering_a_frame_without_calls_abandons_the_run_too():
    obj = model("a", animation("idle", ["skip", "show 1"], []))
    whole = project({}, [obj])
    machine, shown = machine_for(whole, skip=lambda it, _: enter(it, it.running, "idle", 1))
    enter(machine, machine.instance(machine.animation_script(obj)), "idle", 0)
    assert shown == []


def test_an_edited_animation_takes_effect():
    whole = project({}, [model("a", animation("idle", ["show 1"]))])
    machine, shown = machine_for(whole)
    instance = machine.instance(machine.animation_script(whole.objects["a"]))
    enter(machine, instance, "idle", 0)
    edited = model("a", animation("idle", ["show 2"]))
    machine.set_project(replace(whole, objects=whole.objects.put(edited)))
    enter(machine, instance, "idle", 0)
    assert shown == [1, 2]


MODEL = """name a
type enemy
animationscript data/scripts/main.c

anim idle
    @cmd sqrt  getlocalvar("self")
    frame none
    @cmd sqrt  getlocalvar("self")  # again
    frame none
thinkscript @script
void main() {
    sqrt(NULL()); playwebm();
}
@end_script

# A comment.
anim walk
    @script

    if (frame == 0) sqrt(NULL());
    @end_script
    frame none
    @cmd misspelt 1
    frame none
keyscript data/scripts/gone.c
"""
LIBRARY = '#import "data/scripts/b.c"\nvoid unused() {\n int a = ;\n}'


@pytest.fixture(params=["\n", "\r\n"])
def source(request, tmp_path):
    files = {
        "data/chars/a.txt": MODEL.replace("\n", request.param),
        MAIN: LIBRARY,
        "data/scripts/b.c": "void f() { g(); }",
        "data/scripts/update.c": '\n#include "data/scripts/gone.h"',
    }
    return open_path(write_module(tmp_path, files))


def test_an_error_in_a_models_text_has_its_line(source):
    obj, (machine, _) = source.project.objects["a"], machine_for(source.project)
    frames = machine.instance(machine.animation_script(obj))
    think = next(hook for hook in obj.fighter.scripts if hook.event == "thinkscript")

    def place_of(run, *arguments):
        with pytest.raises(ScriptError) as raised:
            run(*arguments)
        assert raised.value.file == "data/chars/a.txt"
        return raised.value.line

    entered = [("idle", 0), ("idle", 1), ("walk", 0), ("walk", 1)]
    assert [place_of(enter, machine, frames, *it) for it in entered] == [6, 8, 20, 23]
    assert place_of(machine.run, machine.instance(machine.hook_script(obj, think))) == 12


def test_check_lists_faults_without_running_anything(source):
    listed = {it.message for it in problems_in(source.project, source) if it}
    assert listed >= {
        "data/scripts/update.c, line 2: the script data/scripts/gone.h is missing.",
        "data/chars/a.txt, line 25: the script data/scripts/gone.c is missing.",
        "data/scripts/main.c, line 3: syntax error: unexpected `;`.",
        "data/scripts/b.c, line 1: there is no function g.",
        "data/chars/a.txt, line 23: there is no function misspelt.",
    }
    assert not any("sqrt" in message for message in listed)


def test_check_warns_of_a_built_in_that_the_game_lacks(source):
    found = check_project(source.project, source)
    assert [it.message for it in found if it and it.is_warning] == [
        "data/chars/a.txt, line 12: Sectorsmith lacks the built-in playwebm, which gives NULL here."
    ]
