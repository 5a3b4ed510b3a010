"""What scripts were promised keeps working. These lists only grow."""

import dataclasses
import inspect
from operator import attrgetter

import pytest

from editor import api
from engine.model.events import EventKind

CALLS = """
load(path)
Document.levels()
Document.objects()
Document.animations(object)
Document.level(name=None)
Document.animation(object, name)
Document.run(level=None, *, players=None)
Document.problems()
Document.reach(level=None, *, seconds=None, progress=None)
Document.changes_since(other)
Document.save(path=None)
Document.export(path, format=None, *, level=None, object=None, allow_hang=False)
Document.import_files(*paths, objects=())
Level.rooms()
Level.sectors(room)
Level.items()
Level.triggers()
Level.add_room(name, *, x, z, width, depth, floor=0)
Level.open_wall(room, cells)
Level.raise_floor(room, cells, clicks=1)
Level.raise_ceiling(room, cells, clicks=1)
Level.set_wall(room, cells, *, is_wall=True)
Level.place_item(object, room, cell, *, facing=0)
Level.remove_item(item)
Level.add_trigger(kind, room, cells, targets, *, source=None, seconds=0, once=False)
Animation.delays()
Animation.set_delay(frame, delay)
Animation.repeat_frame(frame)
Animation.delete_frame(frame)
Animation.add_sound(frame, sound)
Run.hold(ticks, *buttons)
Run.entities()
Run.entity(name=None)
"""
FIELDS = {
    api.Sector: "floor ceiling is_wall",
    api.Item: "name object room position",
    api.Trigger: "kind room cells targets source seconds once",
    api.Entity: "name position animation frame health",
    api.Event: "tick kind entity",
    api.SoftLock: "room cells",
    api.Reach: "finish reached unreached soft_locks passes is_complete verdict problems notes "
    "not_simulated route",
}
EVENT_KINDS = """
sound trigger mood hit block death quake pickup flip secret music effect marker end
"""
STAGE_BUTTONS = "left right up down attack attack2 attack3 attack4 jump special 2:up defeat_enemies"
FLAGS = {
    "info": "--json",
    "check": "--json",
    "convert": "--level --object --to --rebuild-nav project tr1 openbor pak gltf",
    "run": "--level --rules --scenario --ticks --trace --item-trace",
    "render": "--level --view map 3d",
    "test": "--junit --jobs",
    "reach": "--level --seconds --json --route",
    "diff": "--json",
    "merge": "--set-up",
    "import": "--object",
    "launch": "--level --game",
}


def parameters(function):
    every = inspect.signature(function).parameters.values()
    return [(it.name, it.kind, it.default) for it in every if it.name != "self"]


@pytest.mark.parametrize("call", CALLS.strip().splitlines())
def test_a_call_gains_only_optional_arguments_at_its_end(call):
    name, arguments = call.removesuffix(")").split("(", 1)
    promised, now = parameters(eval(f"lambda {arguments}: 0")), parameters(attrgetter(name)(api))
    assert now[: len(promised)] == promised
    assert all(default is not inspect.Parameter.empty for *_, default in now[len(promised) :])


@pytest.mark.parametrize("kind", FIELDS)
def test_a_record_gains_only_fields_at_its_end(kind):
    promised = FIELDS[kind].split()
    assert [field.name for field in dataclasses.fields(kind)][: len(promised)] == promised


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    usage = capsys.readouterr().out
    assert [flag for flag in FLAGS[command].split() if flag not in usage] == []


def test_error_is_an_exception_under_its_own_name():
    with pytest.raises(api.Error) as raised:
        api.load("sample:nothing")
    assert isinstance(raised.value, Exception)
    assert (api.Error.__module__, api.Error.__name__) == ("editor.api", "Error")


def test_a_run_has_its_tick_and_says_whether_it_has_ended():
    run = api.load("sample:street").run()
    assert run.tick == 0 and run.has_ended is False
    run.hold(3, *STAGE_BUTTONS.split())
    assert run.tick == 3 and run.has_ended is False


def test_no_kind_of_event_is_renamed_or_removed():
    assert set(EVENT_KINDS.split()) <= {kind.value for kind in EventKind}
