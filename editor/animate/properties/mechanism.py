"""Inspector fields for a mechanism: those that its behaviour uses."""

from collections.abc import Iterator, Mapping

from editor.animate.context import AnimateContext
from editor.animate.graph.labels import state_names
from editor.animate.properties.choices import capitalised_options, object_names, sound_fields
from editor.animate.properties.form import Form
from editor.widgets.fields import Field, Heading
from engine.model.base import Id
from engine.model.explorer import Gun
from engine.model.mechanism import Mechanism
from engine.model.objects import Object

_TOUCHING = ("blade", "teeth", "spikes", "boulder", "dart", "falling ceiling", "falling sword")
_DAMAGE_HINTS = {
    **dict.fromkeys(_TOUCHING, "For each tick of contact."),
    **dict.fromkeys(
        ("spiked wall", "spiked ceiling", "rolling blade"), "For each tick of contact."
    ),
    "explorer": "For each pistol hit.",
    "flame emitter": "For each tick within its reach.",
    "lava fountain": "For each ember that hits.",
    "lightning": "For each bolt that hits.",
}
_REACH_HINTS = {
    "flame emitter": "It scorches this far away, and sets the hero alight at half of that.",
    "lava fountain": "How near an ember must come.",
    "lightning": "With more than one bone, it strikes 2.5 times as far.",
    "falling sword": "It drops when the hero is this near on both axes.",
    **dict.fromkeys(("pod", "statue"), "Once triggered, it bursts within this. 0 for at once."),
    "hammer": "How far ahead its head comes down.",
}
_PARTNERS = {
    **dict.fromkeys(("keyhole", "puzzle slot"), "Key"),
    **dict.fromkeys(("flame emitter", "lava fountain", "mist"), "Gives off"),
    **dict.fromkeys(("pod", "statue"), "Holds"),
    "dart emitter": "Fires",
    "explorer": "Pistols",
    "hammer": "Head",
    "hand of Midas": "Takes",
}
_BECOMES = {
    "puzzle slot": ("Becomes", "The object that replaces it when filled."),
    "hand of Midas": ("Gives", "What the hero gets back."),
}
_SOUND_HINTS = {
    **dict.fromkeys(("keyhole", "puzzle slot"), "Played when it is tried without its key."),
    **dict.fromkeys(("dart emitter", "explorer"), "Played on a shot."),
    **dict.fromkeys(("push block", "falling sword"), "Played when it lands."),
    **dict.fromkeys(("flame emitter", "lava fountain"), "Asked for on every tick: use a loop."),
    **dict.fromkeys(("lightning", "earthquake", "breakable"), "Played with each shock."),
    "save crystal": "Played when it is used.",
}
_AT_A_HEIGHT = ("hand of Midas", "pedestal pick-up", "final relic")
_MARKERS = ("flame emitter", "lava fountain", "mist", "earthquake", "hand of Midas")
_CARRIED = ("pick-up", "pedestal pick-up")
_FLIP_SLOTS = 10


def mechanism_fields(
    context: AnimateContext, obj: Object, form: Form[Mechanism]
) -> Iterator[Field]:
    """Yield the mechanism fields that the object's behaviour uses."""
    if fields := [*_shared_fields(context, obj, form), *_own_fields(context, obj, form)]:
        yield from (Heading("Mechanism"), *fields)


def _shared_fields(context: AnimateContext, obj: Object, form: Form[Mechanism]) -> Iterator[Field]:
    behaviour, objects = obj.behaviour, object_names(context.document.project.objects)
    if behaviour in _DAMAGE_HINTS:
        yield form.number("damage", "Damage", _DAMAGE_HINTS[behaviour])
    if behaviour in _REACH_HINTS:
        yield form.number("reach", "Reach", _REACH_HINTS[behaviour])
    if behaviour in _AT_A_HEIGHT:
        yield form.number("height", "Height", "How far above the hero's feet it must be placed.")
    if behaviour in _PARTNERS:
        yield form.choice("partner", _PARTNERS[behaviour], objects)
    if behaviour in _BECOMES:
        label, hint = _BECOMES[behaviour]
        yield form.choice("becomes", label, objects, hint)
    if behaviour in _SOUND_HINTS:
        yield from sound_fields(context, form, "sound", "Sound", _SOUND_HINTS[behaviour])
    if behaviour in ("machinery", "sequence"):
        yield form.toggle("pushes", "Solid", "It pushes the hero away.")
    if behaviour in _CARRIED and not (form.value.gun or form.value.heals):
        yield form.toggle("carries_over", "Carries over", "The hero keeps it in the next level.")
    if behaviour in _MARKERS:
        yield form.toggle("is_invisible", "Invisible", "It is drawn only in the editor.")


def _own_fields(context: AnimateContext, obj: Object, form: Form[Mechanism]) -> Iterator[Field]:
    objects = object_names(context.document.project.objects)
    match obj.behaviour:
        case "blade" | "teeth" | "rolling blade":
            yield form.choice("working_state", "Damaging state", state_names(obj))
            hint = "If it is the damaging state too, the trap stops where it is when it is off."
            yield form.choice("resting_state", "Resting state", state_names(obj), hint)
        case "boulder":
            yield form.toggle("rolls_downhill", "Follows slopes", "It turns to roll downhill.")
        case "dart emitter":
            yield form.toggle("fires_backwards", "Fires backwards")
        case "spiked wall" | "spiked ceiling":
            yield form.number("speed", "Speed", "How far it moves in a tick.", high=512)
        case "pick-up":
            yield form.number("heals", "Heals")
            yield from _gun_fields(context, form, objects)
        case "bridge":
            hint = "The rise from its left edge to its right."
            yield form.number("slope", "Slope", hint, low=-4, high=4, unit="clicks")
        case "pod":
            hint = "What it holds if its item has only code bit 1, only code bit 2, and so on."
            yield from form.choice_list("hatches", "Holds by code bit", objects, hint)
        case "lava wedge":
            yield form.number("speed", "Speed", "How far it flows in a tick.", high=512)
        case "sequence":
            yield form.choice("last_state", "Last state", state_names(obj), "It is gone in this.")
            yield form.toggle("waits", "Waits", "Each state needs a trigger of its own.")
            slots = {
                it: "None" if it is None else f"Slot {it}" for it in (None, *range(_FLIP_SLOTS))
            }
            yield form.choice("flip_slot", "Flips", slots, "It flips the map as it goes.")
        case "save crystal":
            yield form.toggle("is_enabled", "Enabled", "The game for the PC hides save crystals.")
        case "explorer":
            bones = {number: bone.name for number, bone in enumerate(obj.bones)}
            hint = "The left upper arm, then the right."
            yield from form.choice_list("arms", "Aiming bones", bones, hint)
            yield form.choice("flame", "Flame", objects, "What is drawn on it while it burns.")
            hint = "Lends its animations for relics, where the hero has none of its own."
            yield form.choice("extra_moves", "Extra moves", objects, hint)


def _gun_fields(
    context: AnimateContext, form: Form[Mechanism], objects: Mapping[Id, str]
) -> Iterator[Field]:
    hint = "The gun that it is, or is ammunition for."
    yield form.choice("gun", "Gun", {None: "None", **capitalised_options(*Gun)}, hint)
    if form.value.gun:
        yield form.toggle("is_ammo", "Only ammunition")
    if form.value.gun and not form.value.is_ammo:
        yield form.number("damage", "Damage", "For each bullet or pellet that hits.")
        hint = "The object whose bones are drawn on the hero's hands of the same names."
        yield form.choice("partner", "In the hands", objects, hint)
        yield form.choice("becomes", "Becomes", objects, "What it is once the hero has that gun.")
        yield from sound_fields(context, form, "sound", "Sound", "Played on a shot.")
