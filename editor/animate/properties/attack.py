"""What an attack does, and how long it takes."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from editor.animate.bench.arc import is_on_stages
from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form
from editor.animate.properties.names import numbered, object_names, worded
from editor.animate.properties.sounds import sound_fields
from editor.document.document import Document
from editor.widgets.fields import Fact, Field, Heading
from engine.model.animation import Attack
from engine.model.openbor_enums import Turn
from engine.rules import RULE_SETS
from formats.openbor.vocabulary import DAMAGE_TYPES

_TYPES = worded("normal", "burn", "shock", "freeze", "blast", "steal") | {
    f"attack{number}": f"Type {number}" for number in range(2, DAMAGE_TYPES + 1)
}
_TURNS = {
    Turn.TO_ATTACKER: "To the attacker",
    Turn.FROM_ATTACKER: "From the attacker",
    Turn.SAME: "The same way",
    Turn.OPPOSITE: "The other way",
    Turn.RIGHT: "Right",
    Turn.LEFT: "Left",
}


def attack_fields(desk: AnimateContext, form: Form[Attack]) -> Iterator[Field]:
    """In rooms, only the damage and the sound have an effect."""
    objects, attack = object_names(desk.document.project.objects, "The usual"), form.value
    types = _TYPES | {attack.kind: _TYPES.get(attack.kind, attack.kind)}
    yield form.number("damage", "Damage")
    if not is_on_stages(desk.document.project):
        yield from sound_fields(desk, form, "sound", "Hit sound")
        return
    yield form.choice("kind", "Type", types, "Picks the target's pain, fall and death animations.")
    yield form.number("knockdown", "Knockdown", "More than the target's steadiness fells it.")
    flight, hint = form.part("knockback"), "How a target that is knocked down flies."
    for field, label in (("up", "up"), ("forward", "away"), ("right", "nearer")):
        yield flight.number(field, f"Knock {label}", hint, low=-1000, decimals=2)
    yield form.number("pause", "Pause", "Both sides stand still on a hit.", unit="ticks")
    yield form.toggle("unblockable", "Unblockable")
    yield form.number("landing_damage", "Landing damage", "Taken when the target hits the ground.")
    yield form.toggle("no_flash", "No flash")
    yield form.choice("flash", "Flash", objects, "The object that appears where it hits.")
    yield from sound_fields(desk, form, "sound", "Hit sound", none="The usual")


def finer_attack_fields(desk: AnimateContext, form: Form[Attack]) -> Iterator[Field]:
    objects = object_names(desk.document.project.objects, "The usual")
    if not is_on_stages(desk.document.project):
        return
    yield Heading("More about the attack")
    yield form.choice("grounded", "Hits", numbered("Those who are up", "Anyone", "Those who lie"))
    yield form.choice("turns", "Turns them", {it.value: name for it, name in _TURNS.items()})
    yield form.toggle("blasts", "Bowls over", "A target that flies hurts others on its way.")
    yield form.toggle("painless", "Painless", "The target loses health, and does not react.")
    yield form.toggle("spares", "Never kills")
    yield form.number("juggle_cost", "Juggle cost", "Of the target's juggle points, in the air.")
    hint = "Until the target can be hit again. 0 is the usual time."
    yield form.number("recovery", "Hits again in", hint, unit="ticks")
    yield from _lasting_effects(form)
    yield form.choice("block_flash", "Block flash", objects)
    yield from sound_fields(desk, form, "block_sound", "Block sound", none="The usual")


def _lasting_effects(form: Form[Attack]) -> Iterator[Field]:
    attack, seconds = form.value, partial(form.number, decimals=2, unit="s")
    if attack.kind == "freeze" or attack.freeze_time:
        yield seconds("freeze_time", "Freezes for")
    grabs = numbered("No", "Pulls them in", "Both close in")
    yield form.choice("grab", "Grabs", grabs, "A hit takes hold of a target that can be grabbed.")
    if attack.grab:
        yield form.number("grab_distance", "Holds them at", "Between the two.", decimals=1)
    hint = "Which of the target's own remaps it is shown in."
    yield form.number("remap", "Recolours as", hint, high=99, at_lowest="No")
    if attack.remap:
        yield seconds("remap_time", "Recolours for")
    hint = "The target cannot use the moves that cost more than this."
    yield form.number("seal", "Seals over", hint, at_lowest="No")
    if attack.seal:
        yield seconds("seal_time", "Seals for")


def frame_data(document: Document) -> Iterator[Field]:
    """In the game's ticks, with the gaps between several hits in brackets."""
    obj, animation, rules = document.object, document.animation, document.project.rules
    if obj is None or animation is None:
        return
    per_delay = RULE_SETS[rules].tick_rate / obj.tick_rate if rules in RULE_SETS else 1
    skipped_to = [it.frame for it in (animation.dropframe, animation.landframe) if it]
    aloft = range(
        animation.jumpframe.frame if animation.jumpframe else 0, max(skipped_to, default=0)
    )
    phases = []
    for is_active, run in groupby(enumerate(animation.frames), lambda it: bool(it[1].attacks)):
        delays = {number: frame.delay for number, frame in run}
        total = sum(max(delay, 0) for delay in delays.values()) * per_delay
        is_held, may_be_cut = min(delays.values()) <= 0, any(number in aloft for number in delays)
        ticks = f"{round(total, 1):g}"
        length = f"{ticks}+" if is_held else f"up to {ticks}" if may_be_cut else ticks
        phases.append((is_active, length))
    if not any(is_active for is_active, _ in phases):
        return
    start_up = "0" if phases[0][0] else phases.pop(0)[1]
    recovery = "0" if phases[-1][0] else phases.pop()[1]
    active = " ".join(ticks if is_active else f"({ticks})" for is_active, ticks in phases)
    yield Heading(f"Frame data ({per_delay * obj.tick_rate:g} ticks/s)")
    for label, ticks in (("Start-up", start_up), ("Active", active), ("Recovery", recovery)):
        yield Fact(label, "1 tick" if ticks == "1" else f"{ticks} ticks")
