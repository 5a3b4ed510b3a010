"""What the Objects palette offers."""

import pytest

from editor.edits.level.placeables import placeables_of
from formats.opening import open_path
from tests.builders import starter


def test_what_is_only_drawn_as_part_of_another_object_is_not_offered():
    project = starter()
    offered = {it.resource_id for it in placeables_of(project)}
    assert {it.name for it in project.objects if it.id not in offered} == {
        *("Pistols", "Shotgun in hand", "Magnums in hand", "Uzis in hand"),
        *("Flame", "Ember", "Spray", "Shard", "Fireball"),
    }


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("features_tr2.prj2", {"Lara", "Dog", "Lever", "Door A", "Small medipack"}),
        ("features_tr3.prj2", {"Lara", "Monkey", "Large medipack"}),
    ],
)
def test_a_librarys_skins_fonts_and_effects_are_not_offered(shared, name, wanted):
    project = open_path(shared / "builders/files/generated" / name).project
    assert {it.name for it in placeables_of(project) if it.kind == "item"} == wanted
