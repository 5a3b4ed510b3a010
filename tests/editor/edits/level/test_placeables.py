"""What the Objects palette offers."""

from editor.edits.level.placeables import placeables_of
from tests.builders import starter


def test_what_is_only_drawn_as_part_of_another_object_is_not_offered():
    project = starter()
    offered = {it.resource_id for it in placeables_of(project)}
    assert {it.name for it in project.objects if it.id not in offered} == {
        *("Pistols", "Shotgun in hand", "Magnums in hand", "Uzis in hand"),
        *("Flame", "Ember", "Spray", "Shard", "Fireball"),
    }
