"""The inspector's fields for the selected trigger and its actions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.descriptions import describe_trigger
from editor.edits.level import triggers
from editor.edits.paths import Change, in_trigger, setting
from editor.level.properties.trigger_kinds import kind_field
from editor.level.toolbox import Toolbox
from editor.widgets.fields import Bits, Button, Choice, Field, Heading, Note, Number, Toggle
from engine.game.rulesets import why_never_fires
from engine.model.base import Id
from engine.model.effects import ANIMATION_EFFECTS, EARTHQUAKE, EXPLOSION, effect_name, effect_names
from engine.model.level import Level
from engine.model.trigger import Action, ActionKind, Shot, Trigger
from formats.registry import room_format

_Apply = Callable[[str, Change[Trigger]], None]

_HIGHEST = {ActionKind.MUSIC: 63, ActionKind.SECRET: 15}
_HIGHEST_LATER = _HIGHEST | {ActionKind.MUSIC: 255}
_WITHOUT_NUMBER = (ActionKind.END_LEVEL, ActionKind.CLEAR_BODIES, ActionKind.OTHER)
_EFFECT_HINTS = {
    True: "It starts only when this trigger also flips the map.",
    False: "If this trigger has a flip action, it starts only when the map flips.",
}
_FIRST = {ActionKind.MUSIC: 2, ActionKind.EFFECT: EARTHQUAKE}
_LAST_FLIP_SLOT = 9
_ACTION_NAMES = {kind: kind.capitalize() for kind in ActionKind} | {
    ActionKind.CURRENT: "Sink",
    ActionKind.END_LEVEL: "Finish level",
    ActionKind.MUSIC: "Play audio",
    ActionKind.EFFECT: "Flip effect",
    ActionKind.OTHER: "Kept action",
}


def fields(toolbox: Toolbox, level: Level, trigger: Trigger) -> Iterator[Field]:
    document, project = toolbox.document, toolbox.document.project

    def apply(label: str, change: Change[Trigger]) -> None:
        document.apply(label, in_trigger(level.id, trigger.id, change))

    def setter(field: str) -> Callable[[Any], None]:
        return lambda value: apply("Change trigger", setting(**{field: value}))

    def add(kind: ActionKind) -> None:
        shot = Shot() if kind is ActionKind.CAMERA else None
        number = _FIRST.get(kind, 0)
        if kind is ActionKind.EFFECT and number not in effect_names(project.rules):
            number = EXPLOSION
        action = Action(kind, next(iter(_targets(level, kind)), ""), number, shot)
        apply("Add action", setting(actions=(*trigger.actions, action)))

    yield Heading("Trigger")
    yield Note(describe_trigger(project, level, trigger))
    yield kind_field(
        project,
        "Type",
        trigger.kind,
        lambda kind: apply("Change trigger type", partial(triggers.set_kind, kind=kind)),
    )
    if reason := why_never_fires(project.rules, trigger.kind):
        yield Note(reason)
    if trigger.kind.has_source:
        items = {"": "Choose an item", **_targets(level, ActionKind.ITEM)}
        yield Choice("Activated by", value=trigger.source, options=items, set=setter("source"))
    yield _timer_field("Timer", trigger.timer, setter("timer"))
    yield Bits(
        "Code bits",
        value=trigger.bits,
        set=lambda change: setter("bits")(change(trigger.bits)),
        hint="An item is activated once its triggers have set all five bits.",
    )
    yield Toggle("One shot", value=trigger.once, set=setter("once"))
    for position, action in enumerate(trigger.actions):
        yield from _action_fields(project.rules, level, action, position, apply)
    possible = [
        k
        for k in ActionKind
        if _targets(level, k)
        or not (k.aims_at_item or k.aims_at_viewpoint or k is ActionKind.OTHER)
    ]
    lacking = {k: reason for k in possible if (reason := room_format().why_lacking(project, k))}
    options: dict[ActionKind | None, str] = {
        None: "Choose one",
        **{kind: _ACTION_NAMES[kind] for kind in possible},
    }
    yield Choice("Add action", value=None, options=options, disabled_options=lacking, set=add)
    delete = partial(triggers.remove_trigger, trigger=trigger.id)
    yield Button("Delete trigger", partial(toolbox.apply, "Delete trigger", delete))


def _timer_field(label: str, seconds: int, change: Callable[[int], None]) -> Number:
    unit = "tick" if seconds == 1 else "s"
    return Number(label, value=seconds, set=change, low=0, high=255, unit=unit, at_lowest="None")


def _targets(level: Level, kind: ActionKind) -> dict[Id, str]:
    """Return the ids and names of the objects that an action of this kind can target."""
    named = [(item.name, item.id) for item in level.items if kind.aims_at_item]
    if kind.aims_at_viewpoint:
        named = [
            (v.name, v.id) for v in level.viewpoints if bool(v.room) == (kind is ActionKind.CAMERA)
        ]
    return {identifier: name for name, identifier in sorted(named)}


def _action_fields(
    rules: str, level: Level, action: Action, position: int, apply: _Apply
) -> Iterator[Field]:
    def change(label: str, **values: object) -> None:
        apply(label, partial(triggers.change_action, position=position, change=setting(**values)))

    def change_shot(**values: object) -> None:
        change("Change camera shot", shot=replace(action.shot or Shot(), **values))

    kind = action.kind
    label = f"{'Target' if kind is ActionKind.ITEM else _ACTION_NAMES[kind]} {position + 1}"
    remove = partial(apply, "Remove action", partial(triggers.remove_action, position=position))
    if kind.aims_at_item or kind.aims_at_viewpoint:
        yield Choice(
            label,
            value=action.target,
            options=_targets(level, kind),
            set=lambda name: change("Retarget trigger", target=name),
            remove=remove,
        )
    elif kind is ActionKind.EFFECT:
        usable = {n: name for n, name in effect_names(rules).items() if n not in ANIMATION_EFFECTS}
        yield Choice(
            label,
            value=action.number,
            options=usable | {action.number: effect_name(action.number, rules)},
            set=lambda number: change("Change action", number=number),
            hint=_EFFECT_HINTS[rules == "tr1"],
            remove=remove,
        )
    else:
        yield Number(
            label,
            value=action.number,
            set=lambda number: change("Change action", number=number),
            disabled_reason="This action has no parameter." if kind in _WITHOUT_NUMBER else "",
            low=0,
            high=(_HIGHEST if rules == "tr1" else _HIGHEST_LATER).get(kind, _LAST_FLIP_SLOT),
            remove=remove,
        )
    if shot := action.shot:
        yield _timer_field("Camera timer", shot.timer, lambda seconds: change_shot(timer=seconds))
        yield Number(
            "Move timer",
            value=shot.glide,
            set=lambda glide: change_shot(glide=glide),
            low=0,
            high=31,
            hint="How slowly the view moves to the camera. 0 cuts to it at once.",
        )
        yield Toggle("Camera one shot", value=shot.once, set=lambda once: change_shot(once=once))
