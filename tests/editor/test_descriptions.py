import pytest

from editor.animate.command_kinds import COMMAND_KINDS
from editor.descriptions import describe_command, describe_trigger
from engine.model.commands import Effect
from tests.builders import item, project, room, trigger


def test_a_triggers_verb_is_said_once_for_its_targets():
    names = ("Door 1", "Wolf 1", "Wolf 2")
    items = (item(name[:4].lower(), (x, 1), name=name) for x, name in enumerate(names, 1))
    of = project(room(". . . ."), *items, trigger("pad", (4, 1), *names))
    level = of.levels.first()
    told = describe_trigger(of, level, level.triggers.first())
    assert told == "Pad opens Door 1 and wakes Wolf 1 and Wolf 2"


@pytest.mark.parametrize("title", sorted(COMMAND_KINDS.keys() - {"Sound", "Effect"}))
def test_the_timeline_calls_a_command_what_the_inspector_does(tomb, title):
    assert describe_command(tomb, COMMAND_KINDS[title][0]).startswith(title)


def test_an_effect_is_called_by_its_name_if_it_has_one(tomb):
    assert [describe_command(tomb, Effect(it)) for it in (3, 99)] == ["Bubbles", "Effect 99"]
