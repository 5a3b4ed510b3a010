import doctest
import inspect
from pathlib import Path

import pytest

from editor import api
from engine.model.events import EventKind
from tests.small import SMALL_TOMB

PAGE = Path(__file__).parents[3] / "docs/api.md"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS
    failed, tried = doctest.testfile(str(PAGE), False, optionflags=flags, encoding="utf-8")
    assert tried > 20 and not failed


def test_all_that_is_promised_is_in_the_manual():
    kinds = (api.Animation, api.Document, api.Level, api.Run)
    members = [name for kind in kinds for name, _ in inspect.getmembers(kind) if name[0] != "_"]
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in (*api.__all__, *members, *EventKind) if name not in page] == []


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda it: it.level("Attic"), "no level of rooms called Attic. There is: Tomb"),
        (lambda it: it.level().raise_floor("Hall", [(0, 99)]), r"Hall has no cell \(0, 99\)"),
        (lambda it: it.level().raise_floor("Hall", [(4, 4)], 0.5), "0.5 is not a whole number"),
        (lambda it: it.level().add_trigger("switch", "Hall", [(4, 4)], []), "needs a source"),
        (lambda it: it.level().add_trigger("pad", "Hall", [(4, 4)], ["Gate"]), "no item called"),
        (
            lambda it: it.level().add_room("Vast", x=0, z=0, width=999, depth=1),
            "at most 64 sectors",
        ),
        (lambda it: it.animation("Wolf", "run").set_delay(12, 1), "They run from 0 to 11"),
        (lambda it: it.animation("Wolf", "dead").delete_frame(0), "at least one frame"),
        (lambda it: it.run().hold(1, "dance"), "no button called dance"),
        (lambda it: it.level().raise_floor("Hall", (4, 4)), "a list of pairs"),
        (lambda it: it.level().add_room("New", x="1", z=0, width=1, depth=1), "not a whole"),
        (lambda it: it.level().place_item("Wolf", "Hall", (4, 4), facing="east"), "degrees"),
        (lambda it: it.export("tomb.png"), "no format called .png"),
        (lambda it: it.export("tomb.phd", object="Wolf"), "does not hold an object"),
        (lambda it: api.load("sample:street").save(), "Give a path"),
        (lambda it: api.load("nowhere"), "no such file"),
    ],
)
def test_a_mistake_says_why_and_changes_nothing(mistake, message):
    tomb = api.load(SMALL_TOMB)
    with pytest.raises(api.Error, match=message):
        mistake(tomb)
    assert tomb.changes_since(api.load(SMALL_TOMB)) == []


def test_the_rest_of_the_edits_do_what_they_say():
    tomb = api.load(SMALL_TOMB)
    tomb.level().set_wall("hall", [(4, 4)])
    tomb.level().raise_ceiling("hall", [(5, 5)], -1)
    tomb.animation("wolf", "run").add_sound(3, "Chime")
    assert tomb.changes_since(api.load(SMALL_TOMB)) == [
        "Hall: 1 wall built",
        "Hall: 1 ceiling lowered",
        "Wolf: run frame 3 command 1 added (Chime)",
    ]


def test_a_trigger_reads_as_it_was_added():
    level = api.load(SMALL_TOMB).level()
    level.add_trigger("pad", "Hall", [(5, 3)], "Door 1", seconds=8)
    assert level.triggers()[-1] == api.Trigger(
        "pad", "Hall", ((5, 3),), ("Door 1",), None, 8, False
    )
