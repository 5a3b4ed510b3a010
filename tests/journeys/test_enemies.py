"""Placing one of the game's enemies, playing against it, and giving a creature a rule."""

from engine.model.creature_rules import Act, Check, Condition, Deed, Rule
from formats.project.source import ProjectSource
from tests.builders import NORTH, SOUTH, item, project, room, trigger


def test_a_centaur_is_played_against_and_given_a_rule(launch, tmp_path):
    level = project(
        room("\n".join([". . . . ."] * 7), height=12),
        item("hero", (3, 1), NORTH, name="Hero"),
        item("centaur", (3, 7), SOUTH, name="Centaur 1"),
        trigger("trigger", (3, 1), "Centaur 1"),
    )
    ProjectSource.create(level, tmp_path / "level")
    user = launch(tmp_path / "level")
    user.press("F5", "F6")
    user.step_until(lambda: user.game.hero.health == 900)

    user.click_button("Animate")
    user.pick("Centaur")
    for button in ("Add rule", "Add condition", "Add action"):
        user.click(user.field(button))
    user.choose("If", "Hero is nearer than")
    user.enter("Distance", "700")
    user.choose("Then", "Hurt the hero")
    user.enter("Damage", "5")
    user.click(user.field("Move up"))
    made = Rule((), (Condition(Check.NEARER, 700),), (Deed(Act.HURT, 5),))
    assert user.project.objects["centaur"].species.rules[-2] == made
