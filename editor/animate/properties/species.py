"""Inspector fields for a creature's species and for a mechanism."""

from collections.abc import Iterator, Mapping

from editor.animate.context import AnimateContext
from editor.animate.graph.labels import state_names
from editor.animate.properties.choices import capitalised_options, object_names, sound_fields
from editor.animate.properties.form import Form
from editor.widgets.fields import Field, Heading, Number
from engine.model.angles import DEGREE
from engine.model.base import Id
from engine.model.explorer import Gun
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import CLICK, SECTOR
from engine.model.species import Blow, Gait, Habit, Mood, Species, Strike, Temper

_PERCENT = 32768 / 100
_MOODS = capitalised_options(*Mood)
_HIT_MODES = {Blow.ONCE: "On first touch", Blow.STEADY: "While touching", Blow.SHOT: "At range"}

_TRAPS = ("blade", "teeth", "spikes", "boulder", "dart")
_PARTNERS = {"keyhole": "Key", "puzzle slot": "Key", "dart emitter": "Fires", "explorer": "Pistols"}


def species_fields(project: Project, obj: Object, form: Form[Species]) -> Iterator[Field]:
    states = state_names(obj)
    first = next(iter(states), 0)
    yield Heading("Species")
    hint = "A cautious creature stalks, and runs when it is hurt."
    yield form.choice("temper", "Temper", capitalised_options(*Temper), hint)
    yield _chance_field(
        form, "smartness", "Smartness", "How often it targets the hero's current place."
    )
    for field, label in (("step", "Max step up"), ("drop", "Max drop")):
        yield form.number(field, label, per=CLICK, high=127, unit="clicks")
    yield form.number("fly", "Fly speed", "How far it rises or sinks in a tick. 0 cannot fly.")
    yield form.number("radius", "Radius", "How far it keeps from walls.", high=SECTOR // 2)
    yield form.number("snout", "Pivot length", "Ranges are measured from this far ahead of it.")
    yield form.toggle("is_bulky", "Large", "It keeps out of doorways, even open ones.")
    yield form.toggle("swims", "Swims")
    hint = "What it turns into when its room floods or drains."
    yield form.choice("other_form", "Other form", object_names(project.objects), hint)
    yield form.choice("death", "Death state", {None: "Death animation", **states})
    yield form.number("first_frame", "First frame", "The frame that it starts on when triggered.")

    yield Heading("Gaits")
    for gait, remove in form.rows("gaits", "gait"):
        yield gait.choice("mood", "Mood", _MOODS, remove=remove)
        yield gait.choice("state", "Gait state", states)
        yield _turn_field(gait)
        yield gait.number("damage", "Touch damage", "Dealt on each tick that it touches the hero.")
    unused_moods = (mood for mood in Mood if all(it.mood != mood for it in form.value.gaits))
    new = Gait(next(unused_moods, Mood.BORED), first, 3 * DEGREE)
    yield form.add_button("gaits", "gait", new, "The state that it moves in while in a mood.")

    yield Heading("Attacks")
    for strike, remove in form.rows("strikes", "attack"):
        yield strike.choice("state", "Attack state", states, remove=remove)
        yield strike.number("reach", "Attack range", "With 0 it waits until it touches the hero.")
        yield strike.number("damage", "Attack damage", "For frames that have no attack boxes.")
        yield strike.choice("blow", "Hits", _HIT_MODES)
        yield strike.bits("bones", "Touch bones", "Such as 0-3, 7. Empty means all bones.")
        yield _turn_field(strike)
        yield from strike.choice_list("from_states", "From state", states, none="Any state")
    hint = "The creature uses the first attack whose conditions are met."
    taken = {each.state for each in form.value.gaits} | {each.state for each in form.value.strikes}
    unused = (Strike(state, SECTOR // 2, 50) for state in states if state not in taken)
    # An attack in a gait's state never ends, so it could hit only once.
    yield form.add_button("strikes", "attack", next(unused, Strike(first, 0, 5, Blow.STEADY)), hint)

    yield Heading("Random states")
    for habit, remove in form.rows("habits", "random state"):
        yield habit.choice("state", "Random state", states, remove=remove)
        yield habit.choice("mood", "In mood", _MOODS)
        yield _chance_field(habit, "chance", "Start chance", "The chance on each tick.")
        yield _chance_field(habit, "ending", "End chance", "The chance on each tick.")
        yield habit.number("reach", "Hero within", "0 means at any distance.")
    hint = "A state that it enters at random, such as a howl."
    yield form.add_button("habits", "random state", Habit(Mood.BORED, first, 164), hint)


def mechanism_fields(
    context: AnimateContext, obj: Object, form: Form[Mechanism]
) -> Iterator[Field]:
    """Yield the mechanism fields that the object's behaviour uses."""
    behaviour, objects = obj.behaviour, object_names(context.document.project.objects)
    fields: list[Field] = []
    if behaviour in (*_TRAPS, "explorer"):
        hint = "For each pistol hit." if behaviour == "explorer" else "For each tick of contact."
        fields.append(form.number("damage", "Damage", hint))
    if behaviour in ("blade", "teeth"):
        fields.append(form.choice("working_state", "Damaging state", state_names(obj)))
    if behaviour == "pick-up":
        fields.append(form.number("heals", "Heals"))
        fields += _gun_fields(context, form, objects)
    if behaviour == "bridge":
        hint = "The rise from its left edge to its right."
        fields.append(form.number("slope", "Slope", hint, low=-4, high=4, unit="clicks"))
    if behaviour in _PARTNERS:
        fields.append(form.choice("partner", _PARTNERS[behaviour], objects))
    if behaviour == "puzzle slot":
        fields.append(
            form.choice("becomes", "Becomes", objects, "The object that replaces it when filled.")
        )
    if behaviour in (*_PARTNERS, "push block"):
        hint = "Played on a shot, when a block lands, or when a lock is tried without its key."
        fields += sound_fields(context, form, "sound", "Sound", hint)
    if behaviour == "explorer":
        bones = {number: bone.name for number, bone in enumerate(obj.bones)}
        fields += form.choice_list(
            "arms", "Aiming bones", bones, "The left upper arm, then the right."
        )
    if fields:
        yield from (Heading("Mechanism"), *fields)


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


def _turn_field(form: Form[Gait] | Form[Strike]) -> Number:
    hint = "The most that it turns in a tick."
    return form.number("turn", "Turn rate", hint, per=DEGREE, high=90, decimals=1, unit="°")


def _chance_field(form: Form[Species] | Form[Habit], field: str, label: str, hint: str) -> Number:
    return form.number(field, label, hint, per=_PERCENT, high=100, decimals=2, unit="%")
