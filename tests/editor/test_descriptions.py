from editor.descriptions import describe_trigger
from tests.builders import item, project, room, trigger


def test_a_triggers_verb_is_said_once_for_its_targets():
    names = ("Door 1", "Wolf 1", "Wolf 2")
    items = (item(name[:4].lower(), (x, 1), name=name) for x, name in enumerate(names, 1))
    of = project(room(". . . ."), *items, trigger("pad", (4, 1), *names))
    level = of.levels.first()
    told = describe_trigger(of, level, level.triggers.first())
    assert told == "Pad opens Door 1 and wakes Wolf 1 and Wolf 2"
