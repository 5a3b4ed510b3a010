"""Instances, nested runs, budgets, snapshots and edits."""

import pytest
from msgspec.structs import replace

from engine.model.scripts import Hook
from engine.script.errors import ScriptError
from engine.script.state import Variables
from engine.snapshots.journal import Journal
from engine.snapshots.key import key_of
from tests.engine.script.support import MAIN, assets, machine_for, model, project, run_file

COUNTER = """
    int shared;
    int more(int n) { return n ? n + 1 : 1; }
    void main() {
        shared = more(shared);
        setlocalvar("own", more(getlocalvar("own")));
        show(shared, getlocalvar("own"));
    }
"""


def test_a_models_entities_share_its_variables_but_not_their_local_ones():
    machine, shown = machine_for(project({MAIN: COUNTER}))
    hook = Hook("script", MAIN)
    first, second, other = (
        machine.instance(machine.hook_script(model(name), hook)) for name in ("a", "a", "b")
    )
    for instance in (first, second, first, other):
        machine.run(instance)
    assert shown == [1, 1, 2, 1, 3, 2, 1, 1]


def test_oncreate_runs_for_the_model_and_each_entity_and_hook_variables_do_not_last():
    script = """
        void oncreate() { show(getlocalvar("iscopy")); }
        void main() { show(getlocalvar("self")); }
        void ondestroy() { show(getlocalvar("self"), getlocalvar("localclear")); }
    """
    machine, shown = machine_for(project({MAIN: script}))
    instance = machine.instance(machine.file_script(MAIN))
    machine.run(instance, {"self": "me"})
    machine.destroy(instance)
    assert shown == [0, 1, "me", None, 1]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["inner"]),
        ({"merges_calls": True}, ["inner", "f", "outer"]),
        ({"bars_nested_scripts": True}, ["f", "outer"]),
    ],
)
def test_a_script_that_sets_itself_off_again(options, expected):
    script = """
        void f() { again(); show("f"); }
        void main() {
            if (getglobalvar("nested")) { show("inner"); return; }
            setglobalvar("nested", 1); f(); show("outer");
        }
    """
    whole = project({MAIN: script}, **options)
    machine, shown = machine_for(whole, again=lambda machine, _: machine.run(machine.running))
    run_file(machine)
    assert shown == expected


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while (1) { }", "steps in one tick"),
        ("do { continue; } while (0);", "steps in one tick"),
        ("main();", "nested"),
        ("again();", "nested"),
        ('char s = "ab"; while (1) s += s;', "a string has grown"),
        ("array(2000000000);", "memory in one tick"),
        ("setglobalvar(2000000000, 1);", "memory in one tick"),
    ],
)
def test_a_runaway_script_is_stopped_at_its_line_and_others_still_run(body, message):
    files = {MAIN: f"void main() {{\n{body}\n}}", "other.c": "void main() { show(1); }"}
    machine, shown = machine_for(project(files), again=lambda it, _: it.run(it.running))
    machine.steps_left = 50_000
    with pytest.raises(ScriptError, match=message) as raised:
        machine.run(machine.load(machine.file_script(MAIN)))
    assert raised.value.place == (MAIN, 2)
    run_file(machine, "other.c")
    assert shown == [1]


def test_memory_that_piles_up_over_ticks_is_stopped_but_garbage_is_not():
    files = {
        MAIN: "void main() { array(500000); }",
        "hoard.c": "int n; void main() { n = n ? n + 1 : 1; setglobalvar(n, array(500000)); }",
    }
    machine, _ = machine_for(project(files))
    for _ in range(20):
        run_file(machine)
    with pytest.raises(ScriptError, match="hold over"):
        for _ in range(20):
            run_file(machine, "hoard.c")


def test_a_snapshot_restores_variables_arrays_streams_and_what_they_point_to():
    script = """
        void outer; int out;
        void oncreate() { outer = array(2); set(outer, 1, array(0)); out = createfilestream(); }
        void main() {
            void inner = get(outer, 1);
            add(inner, 0, 1); filestreamappend(out, "x");
            if (!getglobalvar("host")) { setglobalvar("number", 1); setglobalvar("host", made()); }
            show(size(inner), getfilestreamline(out), bump(getglobalvar("host")), "" + array(0));
        }
    """

    def bump(machine, args):
        args[0].indexed.append(0)
        return len(args[0].indexed)

    machine, shown = machine_for(project({MAIN: script}), made=lambda *_: Variables(), bump=bump)
    journal = Journal()
    run_file(machine)
    snapshot = journal.snapshot(machine, [])
    for _ in range(2):
        shown.clear()
        run_file(machine)
        assert shown == [2, "xx", 2, "#2"]
        assert key_of(journal.snapshot(machine, [])) != key_of(snapshot)
        journal.restore(snapshot)
        assert key_of(journal.snapshot(machine, [])) == key_of(snapshot)


def test_a_saved_script_takes_effect_and_keeps_its_variables_by_name():
    first = project({MAIN: "int a; void main() { int b; if (!a) { a = 1; b = 2; } show(a, b); }"})
    edited = "int new, a; void main() { int c, b; show(new, a, c, b); a = 9; }"
    machine, shown = machine_for(first)
    instance, journal = machine.load(machine.file_script(MAIN)), Journal()
    machine.run(instance)
    snapshot = journal.snapshot(machine, [instance])
    machine.set_project(replace(first, assets=assets({MAIN: edited})))
    machine.run(instance)
    journal.restore(snapshot)
    machine.run(instance)
    assert shown == [1, 2, None, 1, None, 2, 1, 2]
