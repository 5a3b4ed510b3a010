"""Inspector fields for a creature's species."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.graph.labels import state_names
from editor.animate.properties.choices import capitalised_options, object_names
from editor.animate.properties.creature_rules import bone_names, rule_fields, weapon_fields
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.widgets.fields import Field, Heading, Number
from engine.model.angles import DEGREE
from engine.model.heights import CLICK, SECTOR
from engine.model.navigation import ZoneKind
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.species import Blow, Burst, Gait, Habit, Mood, Species, Strike, Temper
from engine.nav.zones import zone_kinds_under

_PERCENT = 32768 / 100
_MOODS = capitalised_options(*Mood)
_HIT_MODES = {Blow.ONCE: "On first touch", Blow.STEADY: "While touching", Blow.SHOT: "At range"}
_SWITCHES = (
    ("neck_rolls", "Neck leans", "Its neck bones lean towards the hero, and do not turn."),
    ("aims", "Neck aims", "Its neck bones tip with the missile that it last fired."),
    ("turns_at_walls", "Turns off walls", "It turns twice as far when a wall pushes it aside."),
    ("leans_at_walls", "Leans off walls", "It leans twice as far when a wall pushes it aside."),
    ("hangs", "Hangs", "It starts no higher than where it touches the ceiling."),
    ("is_fixed", "Stays in place", "It has no moods, and finds no paths."),
    ("is_solid_when_dead", "Solid when dead", "Its body stays in the hero's way."),
)


def species_fields(context: AnimateContext, obj: Object, form: Form[Species]) -> Iterator[Field]:
    project, states = context.document.project, state_names(obj)
    first = next(iter(states), 0)
    yield Heading("Species")
    hint = "A cautious creature stalks, and runs when it is hurt."
    yield form.choice("temper", "Temper", capitalised_options(*Temper), hint)
    yield _chance_field(
        form, "smartness", "Smartness", "How often it targets the hero's current place."
    )
    for field, label in (("step", "Max step up"), ("drop", "Max drop")):
        yield form.number(field, label, per=CLICK, high=127, unit="clicks")
    if form.value.zone or ZoneKind.GROUND_4 in zone_kinds_under(project.rules):
        zones = capitalised_options(*(kind for kind in ZoneKind if kind is not ZoneKind.FLY))
        hint = "Ground 3 and ground 4 zones reach over steps of three and four clicks."
        yield form.choice("zone", "Zones", {None: "Ground 1 or 2, by its step", **zones}, hint)
    yield form.number("fly", "Fly speed", "How far it rises or sinks in a tick. 0 cannot fly.")
    yield form.number("radius", "Radius", "How far it keeps from walls.", high=SECTOR // 2)
    yield form.number("snout", "Pivot length", "Ranges are measured from this far ahead of it.")
    yield form.toggle("is_bulky", "Large", "It keeps out of doorways, even open ones.")
    yield form.toggle("swims", "Swims")
    hint = "What it turns into when its room floods or drains."
    yield form.choice("other_form", "Other form", object_names(project.objects), hint)
    yield form.choice("death", "Death state", {None: "Death animation", **states})
    yield form.number("first_frame", "First frame", "The frame that it starts on when triggered.")
    yield from folded(
        context, "species settings", partial(_body_fields, project, obj), form, Species()
    )

    hint = "Play works out the gaits, attacks and death that are not set below from its animations."
    yield form.toggle("is_general", "General row", hint)
    if form.value.is_general:
        yield form.number("general_damage", "Damage", "For each attack that is worked out.")
        yield form.toggle("shoots", "Shoots", "That attack is a shot from afar.")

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
    yield from weapon_fields(project, obj, form)
    yield from rule_fields(context, obj, form)


def _body_fields(project: Project, obj: Object, form: Form[Species]) -> Iterator[Field]:
    """Yield the fields on how a creature starts, turns, looks and dies."""
    objects, bones = object_names(project.objects), bone_names(obj)
    yield form.choice(
        "first_state", "First state", {None: "Its first animation's", **state_names(obj)}
    )
    hint = "The most that it turns in a tick, until a gait or a rule sets another rate."
    yield form.number("turn", "First turn rate", hint, per=DEGREE, high=90, decimals=1, unit="°")
    yield from form.choice_list("neck", "Neck bone", bones, "It turns towards the hero.")
    for field, label, hint in _SWITCHES:
        yield form.toggle(field, label, hint)
    hint = "At this health it flees and vanishes, unless a one-shot trigger woke it. 0 for never."
    yield form.number("flees_at", "Flees at", hint)
    hint = "The chance of each death animation but the last. 0 makes them equal."
    yield _chance_field(form, "death_share", "Death chance", hint)
    yield form.choice(
        "body", "Body of", objects, "It plays with that object's bones and animations."
    )
    if form.value.body:
        yield form.bits("hidden_bones", "Hidden bones", "Such as 15-20.")
    yield form.switch("burst", "Bursts", Burst(), "It flies apart when it has died.")
    if form.value.burst:
        burst = form.part("burst")
        yield burst.number("damage", "Piece damage", "Each hurts within twice this distance.")
        yield burst.number("speed", "Piece speed")
        yield burst.choice("debris", "Piece", objects, "What each piece is drawn as.")
        yield burst.toggle("fires_trigger", "Fires heavy trigger")


def _turn_field(form: Form[Gait] | Form[Strike]) -> Number:
    hint = "The most that it turns in a tick."
    return form.number("turn", "Turn rate", hint, per=DEGREE, high=90, decimals=1, unit="°")


def _chance_field(form: Form[Species] | Form[Habit], field: str, label: str, hint: str) -> Number:
    return form.number(field, label, hint, per=_PERCENT, high=100, decimals=2, unit="%")
