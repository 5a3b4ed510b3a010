"""Inspector fields for the rarely used settings of a fighter's animation."""

from collections.abc import Iterator

from msgspec.structs import replace

from editor.animate.properties.choices import DIRECTIONS, numbered_options
from editor.animate.properties.form import Form
from editor.widgets.fields import Field, Note, Toggle
from engine.model.animation import Animation, Jump
from engine.model.animation_settings import Counter, Projectile
from engine.model.base import Id
from engine.model.commands import Launch

_DIVE = Jump(0, launch=Launch(-1, 2))
_BARRED = {
    0: "Nobody",
    -1: "Anybody",
    -2: "Enemies, NPCs",
    -3: "Players, NPCs",
    -4: "Players, enemies",
}
_COUNTERED = {0: "A hit it survives"} | numbered_options(
    "A hit it survives", "A foe's hit", "A foe's blockable hit from behind", "Any hit", first=1
)


def extra_fields(form: Form[Animation], animations: dict[Id, str]) -> Iterator[Field]:
    animation = form.value

    def set_dive(is_on: bool) -> None:
        def change(old: Animation) -> Animation:
            return replace(old, dives=is_on, jumpframe=old.jumpframe or (_DIVE if is_on else None))

        form.apply("Change dive", change)

    yield form.choice("barred_for", "Disabled for", _BARRED)
    hint = "How long attack is held to start it as a charge attack."
    yield form.number("charge_time", "Charge time", hint, unit="s")
    yield Toggle(
        "Dive",
        value=animation.dives,
        set=set_dive,
        hint="Gravity is off, and it moves at the jump frame's speeds.",
        keyword="dive",
        disabled_reason=form.why_disabled("dives"),
    )
    hint = "Animations that name the same one take over each other's frame."
    yield form.choice("syncs_with", "Sync with", {"": "Default"} | animations, hint)
    last = max(len(animation.frames) - 1, 0)
    hint = "Being hit on these frames starts its follow-up."
    yield form.switch("counter", "Counter", Counter(0, last), hint)
    if animation.counter:
        counter = form.part("counter")
        yield counter.number("first", "Counter from", unit="frame")
        yield counter.number("last", "Counter to", unit="frame")
        shown = {n: it for n, it in _COUNTERED.items() if n or not animation.counter.condition}
        yield counter.choice("condition", "Counters", shown)
        yield counter.choice("takes_damage", "Takes damage", numbered_options("No", "Yes"))
        if not animation.follow_up:
            yield Note("Add a follow-up in the graph: a counter starts that animation.")


def projectile_fields(form: Form[Projectile], objects: dict[Id, str]) -> Iterator[Field]:
    yield form.choice("star", "Star", objects, "A throw makes three of these.")
    yield form.choice("ground_shot", "Ground projectile", objects)
    yield form.number("forward", "Start forward", low=-9999, at_lowest="Default")
    hint = "By default, the launch height of its commands."
    yield form.number("up", "Start height", hint, low=-9999, at_lowest="Default")
    yield form.number("right", "Start Z", low=-9999)
    yield form.number("forward_speed", "Velocity forward", low=-100, decimals=2)
    yield form.number("up_speed", "Velocity up", low=-100, decimals=2, at_lowest="Default")
    yield form.number("right_speed", "Velocity Z", low=-100, decimals=2)
    labels = [f"Star {number} speed" for number in (1, 2, 3)]
    yield from form.numbers("star_speeds", labels, low=-100, decimals=2)
    remaps = {-1: "Its own", -2: "The thrower's number", -3: "The thrower's colours"}
    yield form.choice("remap", "Projectile remap", remaps | {n: f"Remap {n}" for n in range(33)})
    yield form.choice("turns", "Projectile faces", DIRECTIONS)
    yield form.toggle("has_owners_offense", "Thrower's offense")
