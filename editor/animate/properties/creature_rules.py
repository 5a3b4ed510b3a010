"""Inspector fields for a creature's rules and weapons."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from editor.animate.context import AnimateContext
from editor.animate.graph.labels import state_names
from editor.animate.properties.choices import capitalised_options, object_names
from editor.animate.properties.form import Form
from editor.widgets.fields import Button, Field, Heading, Note
from engine.model.angles import DEGREE
from engine.model.creature_rules import Act, Check, Condition, Deed, Phase, Rule
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.species import Species, Weapon

_PERCENT = 32768 / 100
_CHECKS, _ACTS = capitalised_options(*Check), capitalised_options(*Act)
_STATES = (Check.GOAL, Act.GOAL, Act.QUEUE, Act.DROP_IN)
_CHANCES = (Check.CHANCE, Check.SAME_CHANCE)
_ANGLES = (
    *(Check.WITHIN_ANGLE, Check.RIGHT_OF, Check.LEFT_OF, Check.FACED),
    *(Check.ROUTE_RIGHT_OF, Check.ROUTE_LEFT_OF, Act.TURN_RATE, Act.TURN, Act.STEER, Act.STRAFE),
)
_NUMBERS: dict[Check | Act, str] = {
    **dict.fromkeys((Check.NEARER, Check.FARTHER), "Distance"),
    **dict.fromkeys((Check.HERO_HEALTH, Check.HEALTH, Act.HEAL), "Health"),
    **dict.fromkeys((Check.FLAG, Act.SET_FLAG, Act.CLEAR_FLAG), "Flag"),
    **dict.fromkeys((Act.LEAN, Act.END_STRAFE), "Percent"),
    Check.FRAME: "Frame",
    Check.TIMER: "Ticks",
    Act.RELAX_AIM: "Eighths kept",
    Act.HURT: "Damage",
    Act.SEIZE: "Extra move",
    Act.FIRE: "Weapon",
    Act.FLY: "Fly speed",
    Act.MUSIC: "Track",
}


def bone_names(obj: Object) -> dict[int, str]:
    return {number: bone.name for number, bone in enumerate(obj.bones)}


def weapon_fields(project: Project, obj: Object, form: Form[Species]) -> Iterator[Field]:
    yield Heading("Weapons")
    sounds = {"": "None"} | {it.id: it.name for it in project.sounds}
    for number, (weapon, remove) in enumerate(form.rows("weapons", "weapon")):
        yield weapon.number("damage", f"Weapon {number} damage", remove=remove)
        yield weapon.number("speed", "Missile speed", "With 0 it is a gun, which hits by chance.")
        if weapon.value.speed:
            yield weapon.choice("missile", "Missile", object_names(project.objects))
            yield weapon.choice("bone", "Fired from", bone_names(obj))
            yield from weapon.numbers("muzzle", [f"Muzzle {it}" for it in "XYZ"], low=-4096)
            yield weapon.number("blast", "Blast", "How far from a wall that it strikes it hurts.")
            yield weapon.number("scatter", "Scatter", per=DEGREE, high=90, decimals=1, unit="°")
        else:
            yield weapon.number("accuracy", "Accuracy", "Higher hits from further off.", low=1)
        yield weapon.choice("sound", "Firing sound", sounds)
    yield form.add_button("weapons", "weapon", Weapon(50), "A rule fires it by its number.")


def rule_fields(context: AnimateContext, obj: Object, form: Form[Species]) -> Iterator[Field]:
    """Yield a button for each rule, and the fields of those that it has opened."""
    yield Heading("Rules")
    for number, (rule, remove) in enumerate(form.rows("rules", "rule")):
        group = f"rule {number} of {obj.id}"
        label, sentence = f"{number + 1}: {_title(obj, rule.value)}", _sentence(obj, rule.value)
        yield Button(label, partial(context.toggle_group, group), hint=sentence)
        if group in context.open_groups:
            yield Note(sentence)
            yield rule.choice("phase", "Tried", capitalised_options(*Phase), remove=remove)
            yield from _fields_of_rule(obj, rule)
            if number:
                yield _move_up_button(form, number, partial(_show_only, context, obj, number - 1))

    def add() -> None:
        form.put("rules", "rules", (*form.value.rules, Rule()))
        _show_only(context, obj, len(form.value.rules))

    hint = "Rules are tried in order, before gaits and attacks. The first that holds is followed."
    yield Button("Add rule", add, form.disabled_reason, hint)


def _show_only(context: AnimateContext, obj: Object, number: int) -> None:
    """Open one of an object's rules, and close its others."""
    shown = {it for it in context.open_groups if it.endswith(f" of {obj.id}")}
    for group in shown ^ {f"rule {number} of {obj.id}"}:
        context.toggle_group(group)


def _fields_of_rule(obj: Object, rule: Form[Rule]) -> Iterator[Field]:
    states = state_names(obj)
    yield from rule.choice_list("states", "In state", states, none="Any state")
    for condition, drop in rule.rows("conditions", "condition"):
        yield condition.choice("check", "If", _CHECKS, remove=drop)
        yield from _value_fields(obj, condition, condition.value.check)
        yield condition.toggle("negated", "Not")
    yield rule.add_button("conditions", "condition", Condition(Check.AHEAD))
    for action, drop in rule.rows("actions", "action"):
        yield action.choice("act", "Then", _ACTS, remove=drop)
        yield from _value_fields(obj, action, action.value.act)
    yield rule.add_button("actions", "action", Deed(Act.GOAL, next(iter(states), 0)))
    yield rule.toggle("goes_on", "Go on", "The rules after it are tried even if it holds.")


def _sentence(obj: Object, rule: Rule) -> str:
    """Return a rule in words, such as "If hero is ahead: go to state run."."""
    conditions = [
        f"{'not ' * it.negated}{_in_words(obj, it.check, it.value)} {it.role}".strip()
        for it in rule.conditions
    ]
    actions = ", ".join(_in_words(obj, it.act, it.value) for it in rule.actions) or "do nothing"
    return f"If {', and '.join(conditions)}: {actions}." if conditions else f"Always: {actions}."


def _in_words(obj: Object, kind: Check | Act, value: float) -> str:
    if kind in _STATES:
        return f"{kind} {obj.state_name(int(value))}"
    if kind in _CHANCES:
        return f"{kind} {value / _PERCENT:.3g}%"
    if kind in _ANGLES:
        return f"{kind} {value / DEGREE:.0f}°"
    return f"{kind} {value:.0f}" if kind in _NUMBERS else kind


def _title(obj: Object, rule: Rule) -> str:
    """Return the states that a rule leads from and to, such as "run to pounce"."""
    source = ", ".join(map(obj.state_name, rule.states)) or "any state"
    goals = [obj.state_name(it.value) for it in rule.actions if it.act is Act.GOAL]
    if len(rule.states) > 2:
        source = f"{len(rule.states)} states"
    if goals:
        return f"{source} to {goals[-1]}"
    return source


def _move_up_button(form: Form[Species], number: int, follow: Callable[[], None]) -> Button:
    def swap(species: Species) -> Species:
        rules = list(species.rules)
        rules.insert(number - 1, rules.pop(number))
        return replace(species, rules=tuple(rules))

    def move() -> None:
        form.apply("Move rule up", swap)
        follow()

    return Button("Move up", move, form.disabled_reason)


def _value_fields(
    obj: Object, form: Form[Condition] | Form[Deed], kind: Check | Act
) -> Iterator[Field]:
    """Yield the field for the value that a condition or an action takes, if it takes one."""
    if kind in _STATES:
        yield form.choice("value", "State", state_names(obj))
    elif kind in _CHANCES:
        yield form.number("value", "Chance", per=_PERCENT, high=100, decimals=2, unit="%")
    elif kind in _ANGLES:
        yield form.number("value", "Angle", per=DEGREE, low=-180, high=180, decimals=1, unit="°")
    elif kind is Check.TOUCHING and isinstance(form.value.value, int) and form.value.value >= 0:
        yield form.bits("value", "Touch bones", "Such as 0-3, 7. Empty means all bones.")
    elif kind is Check.ROLE:
        yield form.text("role", "Role")
    elif kind is Act.LOOK_WITH:
        yield form.choice("value", "Bone", bone_names(obj))
    elif kind in _NUMBERS:
        yield form.number("value", _NUMBERS[kind])
