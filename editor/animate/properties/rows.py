"""The fields of a creature's species row, and of a mechanism's."""

from collections.abc import Iterator

from editor.animate.context import AnimateContext
from editor.animate.graph.labels import state_names
from editor.animate.properties.form import Form
from editor.animate.properties.names import object_names, worded
from editor.animate.properties.sounds import sound_fields
from editor.widgets.fields import Field, Heading, Number
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import CLICK, SECTOR
from engine.model.species import Blow, Gait, Habit, Mood, Species, Strike, Temper
from engine.sim.angles import DEGREE

_PERCENT = 32768 / 100
_MOODS = worded(*Mood)
_BLOWS = {Blow.ONCE: "On the first touch", Blow.STEADY: "While it touches", Blow.SHOT: "From afar"}

_TRAPS = ("blade", "teeth", "spikes", "boulder", "dart")
_PARTNERS = {"keyhole": "Key", "puzzle slot": "Key", "dart emitter": "Fires", "explorer": "Pistols"}


def species_fields(project: Project, obj: Object, form: Form[Species]) -> Iterator[Field]:
    states = state_names(obj)
    first = next(iter(states), 0)
    yield Heading("Species")
    hint = "A cautious creature stalks, and runs when it is hurt."
    yield form.choice("temper", "Temper", worded(*Temper), hint)
    yield _chance(form, "smartness", "Smartness", "How often it looks where the hero is now.")
    for field, label in (("step", "Climbs"), ("drop", "Drops")):
        yield form.number(field, label, per=CLICK, high=127, unit="clicks")
    yield form.number("fly", "Flies", "How far it rises or sinks in a tick. 0 keeps it down.")
    yield form.number("radius", "Radius", "How far it keeps from walls.", high=SECTOR // 2)
    yield form.number("snout", "Snout", "How far ahead of it reaches are measured from.")
    yield form.toggle("is_bulky", "Bulky", "It keeps out of doorways, even open ones.")
    yield form.toggle("swims", "Swims")
    hint = "What it turns into when its room floods or drains."
    yield form.choice("other_form", "Other form", object_names(project.objects), hint)
    yield form.choice("death", "Dies in", {None: "Its death animation", **states})
    yield form.number("first_frame", "First frame", "Of its first animation, when it wakes.")

    yield Heading("Gaits")
    for gait, remove in form.rows("gaits", "gait"):
        yield gait.choice("mood", "In the mood", _MOODS, remove=remove)
        yield gait.choice("state", "Moves in", states)
        yield _turn(gait)
        yield gait.number("damage", "Tramples", "Damage on each tick that it runs into the hero.")
    unanswered = (mood for mood in Mood if all(it.mood != mood for it in form.value.gaits))
    new = Gait(next(unanswered, Mood.BORED), first, 3 * DEGREE)
    yield form.adder("gaits", "gait", new, "The state that answers a mood.")

    yield Heading("Strikes")
    for strike, remove in form.rows("strikes", "strike"):
        yield strike.choice("state", "Strikes in", states, remove=remove)
        yield strike.number("reach", "Within", "0 waits until it touches the hero.")
        yield strike.number("damage", "Strike damage", "For frames that have no attack boxes.")
        yield strike.choice("blow", "Hurts", _BLOWS)
        yield strike.bits("bones", "With bones", "Such as 0-3, 7. Left empty, all of them count.")
        yield _turn(strike)
        yield from strike.several("from_states", "From", states, none="Any state")
    hint = "Of those that it could make, it makes the first."
    taken = {each.state for each in form.value.gaits} | {each.state for each in form.value.strikes}
    spare = (Strike(state, SECTOR // 2, 50) for state in states if state not in taken)
    # In a state that it moves in, a strike never ends, and so could land only once.
    yield form.adder("strikes", "strike", next(spare, Strike(first, 0, 5, Blow.STEADY)), hint)

    yield Heading("Habits")
    for habit, remove in form.rows("habits", "habit"):
        yield habit.choice("state", "Drops into", states, remove=remove)
        yield habit.choice("mood", "While", _MOODS)
        yield _chance(habit, "chance", "Starts", "On each tick.")
        yield _chance(habit, "ending", "Ends", "On each tick.")
        yield habit.number("reach", "Hero within", "0 if that does not matter.")
    hint = "A state that it drops into now and then."
    yield form.adder("habits", "habit", Habit(Mood.BORED, first, 164), hint)


def mechanism_fields(desk: AnimateContext, obj: Object, form: Form[Mechanism]) -> Iterator[Field]:
    """Those that its behaviour reads."""
    behaviour, objects = obj.behaviour, object_names(desk.document.project.objects)
    fields: list[Field] = []
    if behaviour in (*_TRAPS, "explorer"):
        hint = (
            "With each hit of the pistols." if behaviour == "explorer" else "On each tick of touch."
        )
        fields.append(form.number("damage", "Damage", hint))
    if behaviour in ("blade", "teeth"):
        fields.append(form.choice("working_state", "Dangerous in", state_names(obj)))
    if behaviour == "pick-up":
        fields.append(form.number("heals", "Heals"))
    if behaviour == "bridge":
        hint = "From its left edge to its right."
        fields.append(form.number("slope", "Rises", hint, low=-4, high=4, unit="clicks"))
    if behaviour in _PARTNERS:
        fields.append(form.choice("partner", _PARTNERS[behaviour], objects))
    if behaviour == "puzzle slot":
        fields.append(form.choice("becomes", "Becomes", objects, "When it is filled."))
    if behaviour in (*_PARTNERS, "push block"):
        hint = "Of a shot, of a block that lands, or of a lock that is tried without its key."
        fields += sound_fields(desk, form, "sound", "Sound", hint)
    if behaviour == "explorer":
        bones = {number: bone.name for number, bone in enumerate(obj.bones)}
        fields += form.several("arms", "Aims with", bones, "The left upper arm, then the right.")
    if fields:
        yield from (Heading("Mechanism"), *fields)


def _turn(form: Form[Gait] | Form[Strike]) -> Number:
    hint = "The most in one tick."
    return form.number("turn", "Turns", hint, per=DEGREE, high=90, decimals=1, unit="°")


def _chance(form: Form[Species] | Form[Habit], field: str, label: str, hint: str) -> Number:
    return form.number(field, label, hint, per=_PERCENT, high=100, decimals=2, unit="%")
