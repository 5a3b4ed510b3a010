"""Inspector fields for body boxes and attack boxes, and the frame data of an attack."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from editor.animate.bench.trajectory import is_on_stages
from editor.animate.context import AnimateContext
from editor.animate.properties.choices import (
    ATTACK_TYPE_NAMES,
    DIRECTIONS,
    numbered_options,
    object_names,
    sound_fields,
)
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.animate.properties.tools import bone_attachment_fields, one_frame_field
from editor.document.document import Document
from editor.edits.objects import boxes
from editor.edits.objects.boxes import BoxKind, BoxSlot
from editor.edits.paths import Change
from editor.widgets.fields import Button, Field, Heading, Note, Number, ReadOnlyField
from engine.game.rulesets import (
    tick_rate_of,
)
from engine.model.animation import EDGES, Animation, Attack, Frame
from engine.model.damage import DamageOverTime

_DIRECTIONS = DIRECTIONS | {0: "Toward", 3: "Away", 4: "Toward, always"}
_DOT_MODES = {0: "Nothing", 1: "Health", 2: "MP", 3: "Health and MP"} | {
    5: "Health, no kill",
    7: "Both, no kill",
}
_LANDING_TYPES = {kind: name for kind, name in ATTACK_TYPE_NAMES.items() if kind != "blast"}
_STATE_REMAPS = {0: "No", -1: "Frozen", -2: "Burnt", -3: "Shocked"}


def attack_fields(context: AnimateContext, form: Form[Attack]) -> Iterator[Field]:
    """Yield an attack's main fields."""
    objects, attack = object_names(context.document.project.objects, "Default"), form.value
    types = ATTACK_TYPE_NAMES | {attack.kind: ATTACK_TYPE_NAMES.get(attack.kind, attack.kind)}
    no_sound = "Default" if is_on_stages(context.document.project) else "None"
    yield form.number("damage", "Damage")
    yield from sound_fields(context, form, "sound", "Hit sound", none=no_sound)
    if reason := form.why_disabled("kind"):
        yield Note(reason)
    yield form.choice("kind", "Type", types, "Picks the target's pain, fall and death animations.")
    yield form.number(
        "knockdown", "Knockdown", "A target falls if this exceeds its knockdowncount."
    )
    knockback, hint = form.part("knockback"), "The velocity of a target that is knocked down."
    for field, label in (("up", "Y"), ("forward", "X"), ("right", "Z")):
        yield knockback.number(field, f"Drop speed {label}", hint, low=-1000, decimals=2)
    yield form.number("pause", "Pause", "Both sides stand still on a hit.", unit="ticks")
    yield form.toggle("unblockable", "Unblockable")
    yield form.number("landing_damage", "Landing damage", "Taken when the target hits the ground.")
    yield form.toggle("no_flash", "No flash")
    yield form.choice("flash", "Flash", objects, "The object that appears where it hits.")


def advanced_attack_fields(context: AnimateContext, form: Form[Attack]) -> Iterator[Field]:
    """Yield the attack fields that are changed less often."""
    objects = object_names(context.document.project.objects, "Default")
    yield Heading("Advanced attack settings")
    yield form.choice("grounded", "Hits", numbered_options("Not lying", "Anyone", "Only lying"))
    yield form.choice("turns", "Force direction", _DIRECTIONS)
    yield form.toggle("blasts", "Blast", "The falling target hits others in its path.")
    yield form.toggle("painless", "No reaction", "The target loses health, but shows no pain.")
    yield form.toggle("spares", "No kill")
    yield form.number("juggle_cost", "Juggle cost", "Juggle points that a hit in the air uses up.")
    hint = "The time until the target can be hit again. 0 is the default."
    yield form.number("recovery", "Next hit time", hint, unit="ticks")
    yield from _status_effect_fields(form)
    yield form.choice("block_flash", "Block flash", objects)
    yield from sound_fields(context, form, "block_sound", "Block sound", none="Default")
    yield from folded(context, "attack settings", _rare_fields, form, Attack(form.value.box))


def _rare_fields(form: Form[Attack]) -> Iterator[Field]:
    hint = "Only a defense with this much block power blocks it."
    level = form.number("unblockable", "Unblockable level", hint)
    yield replace(level, value=max(level.value, 1), others=(), low=1)
    yield form.number("guard_cost", "Guard cost", "The guard points that blocking it uses up.")
    yield form.choice("landing_kind", "Landing type", {"": "Default"} | _LANDING_TYPES)
    hint = "The target lies this much longer."
    yield form.number("stay_down", "Stay down", hint, low=-32768, unit="ticks")
    hint = "The target can use riseattack this much later."
    yield form.number("stay_down_attack", "Rise attack delay", hint, low=-32768, unit="ticks")
    yield form.yes_no_default("steals", "Steals health", "By default, if its type is Steal.")
    yield form.yes_no_default("freezes", "Freezes", "By default, if its type is Freeze.")
    yield form.toggle("hits_again", "Hits again", "It can hit a target that it has already hit.")
    yield form.number("counter", "Counter attack", "A number for scripts to read.")
    dot = form.optional("over_time", DamageOverTime())
    yield dot.choice("mode", "Over time takes", _DOT_MODES, "Damage that goes on after the hit.")
    yield dot.number("damage", "Damage each time")
    yield dot.number("rate", "Damage every", unit="/ 100 s")
    yield dot.number("time", "Damage lasts", unit="/ 100 s")
    yield dot.number("slot", "Damage slot", "It replaces the target's effect with this number.")


def _status_effect_fields(form: Form[Attack]) -> Iterator[Field]:
    attack, seconds = form.value, partial(form.number, decimals=2, unit="s")
    if attack.does_freeze or attack.freeze_time:
        yield seconds("freeze_time", "Freeze time")
    grabs = numbered_options("No", "Pull target in", "Move both")
    yield form.choice("grab", "Grab in", grabs, "A hit grabs a target that can be grabbed.")
    if attack.grab:
        yield form.number("grab_distance", "Grab distance")
    hint = "A hit shows the target in this one of its remaps."
    remaps = _STATE_REMAPS | {
        number: f"Remap {number}" for number in (*range(1, 33), attack.remap) if number > 0
    }
    yield form.choice("remap", "Force remap", remaps, hint)
    if attack.remap:
        yield seconds("remap_time", "Remap time")
    hint = "The target cannot use the moves that cost more than this."
    yield form.number("seal", "Seal energy", hint, at_lowest="No")
    if attack.seal:
        yield seconds("seal_time", "Seal time")


def frame_data_fields(document: Document) -> Iterator[Field]:
    """Yield start-up, active and recovery times in ticks. Gaps between hits are in brackets."""
    obj, animation, rules = document.object, document.animation, document.project.rules
    if obj is None or animation is None:
        return
    per_delay = (tick_rate_of(rules) or obj.tick_rate) / obj.tick_rate
    skipped_to = [it.frame for it in (animation.dropframe, animation.landframe) if it]
    airborne = range(
        animation.jumpframe.frame if animation.jumpframe else 0, max(skipped_to, default=0)
    )
    phases = []
    for is_active, run in groupby(enumerate(animation.frames), lambda it: bool(it[1].attacks)):
        delays = {number: frame.delay for number, frame in run}
        total = sum(max(delay, 0) for delay in delays.values()) * per_delay
        is_held, may_be_cut = (
            min(delays.values()) <= 0,
            any(number in airborne for number in delays),
        )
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
        yield ReadOnlyField(label, "1 tick" if ticks == "1" else f"{ticks} ticks")


_DEPTHS = {"left": "Far side", "right": "Near side"}


def box_fields(
    context: AnimateContext, animation: Animation, frame: Frame, slot: BoxSlot
) -> Iterator[Field]:
    box = boxes.boxes_of(frame, slot.kind)[slot.position]
    span, run = (
        context.frames_of_box(slot),
        boxes.box_run(animation, context.document.selection.frame, slot),
    )

    def move(edge: str, to: int) -> None:
        by = {edge: to - getattr(box, edge)}
        context.apply(f"Resize {slot.kind} box", lambda old: boxes.move_edges(old, span, slot, by))

    def change(label: str, edit: Change[Attack]) -> None:
        context.apply(label, lambda old: boxes.change_attack(old, span, slot, edit))

    yield Heading(f"{slot.kind.capitalize()} box")
    yield ReadOnlyField("Frames", f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]))
    yield one_frame_field(context)
    yield from bone_attachment_fields(context, frame, slot)
    rules = context.document.project.rules
    attack = (
        Form(frame.attacks[slot.position], change, rules=rules)
        if slot.kind is BoxKind.ATTACK
        else None
    )
    if attack:
        yield from attack_fields(context, attack)
        yield from frame_data_fields(context.document)
        yield Heading("Edges")
    for edge in EDGES:
        depth = "" if context.is_skeletal else _DEPTHS.get(edge, "")
        yield Number(
            depth or edge.capitalize(),
            value=getattr(box, edge),
            set=partial(move, edge),
            keyword=("attack" if attack else "bbox"),
            hint="With both sides at 0, the box has the default depth." if depth else "",
        )
    yield Button("Delete box", context.delete_selected)
    if attack:
        yield from advanced_attack_fields(context, attack)
