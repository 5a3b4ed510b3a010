"""What the project's rule set does not run is disabled, and listed if a file has it."""

from msgspec.structs import replace

from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.paths import in_animation
from engine.model.commands import Effect, Shoot
from tests.small import SMALL_STREET, SMALL_TOMB


def disabled(user, *actions):
    return [name for name in actions if not user.window.registry[name].isEnabled()]


def test_in_rooms_a_projectile_cannot_be_added_and_one_that_is_there_is_listed(launch):
    user = launch(SMALL_TOMB)
    user.click_button("Animate")
    bite = next(it for it in user.project.objects["wolf"].animations if it.name == "bite")
    frame = next(number for number, it in enumerate(bite.frames) if it.attacks)
    user.document.select(
        object="wolf", animation=bite.id, frame=frame, box=BoxSlot(BoxKind.ATTACK, 0)
    )
    user.settle()
    assert user.field("Damage").isEnabled() and user.field("Speed").isEnabled()
    assert not any(
        user.field(it).isEnabled() for it in ("Knockdown", "Drop speed Y", "Bounce factor")
    )
    assert disabled(user, "add-weapon", "add-free-hands", "add-quake") == ["add-weapon"]

    shooting = in_animation("wolf", bite.id, lambda it: replace(it, end_commands=(Shoot(),)))
    user.document.apply("Paste", shooting)
    user.press("Ctrl+J")
    user.click_problem("the tr1 rules do not run projectiles", fix=True)
    assert user.document.animation.end_commands == ()


def test_on_a_stage_speed_and_free_hands_are_disabled(launch):
    user = launch(SMALL_STREET)
    user.click_button("Animate")
    user.document.select(object="ada", animation="attack1")
    user.settle()
    assert user.field("Bounce factor").isEnabled() and not user.field("Speed").isEnabled()
    assert disabled(user, "add-weapon", "add-free-hands", "add-effect") == [
        "add-free-hands",
        "add-effect",
    ]


def test_an_effect_is_chosen_by_its_name(animating):
    user = animating("Wolf", "bite", path=SMALL_TOMB)
    user.command("Add Effect")
    assert user.field("Effect").currentText() == "Stomp"
    user.choose("Effect", "Bubbles")
    assert Effect(3) in [it for frame in user.document.animation.frames for it in frame.commands]
