"""Parts of the model, in a designer's words."""

from engine.model.commands import Command, Effect, Launch, PlaySound, Script, Shift
from engine.model.level import Level
from engine.model.project import Project
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind

# What switching an item on and off looks like, by its behaviour.
_VERBS = {"door": ("opens", "shuts"), "creature": ("wakes", "resets")}
_ACTIONS = {
    ActionKind.CAMERA: "shows {target}",
    ActionKind.CURRENT: "pulls towards {target}",
    ActionKind.FLIP_MAP: "flips the map (slot {number})",
    ActionKind.FLIP_ON: "turns flip {number} on",
    ActionKind.FLIP_OFF: "turns flip {number} off",
    ActionKind.LOOK_AT: "looks at {target}",
    ActionKind.END_LEVEL: "ends the level",
    ActionKind.MUSIC: "plays track {number}",
    ActionKind.EFFECT: "starts effect {number}",
    ActionKind.SECRET: "counts secret {number}",
}


def name_in(level: Level, identifier: str) -> str:
    found = level.items.get(identifier) or level.viewpoints.get(identifier)
    return found.name if found else f"{identifier} (missing)"


def describe_trigger(project: Project, level: Level, trigger: Trigger) -> str:
    """Such as "Pad opens Door 1 for 8 s"."""
    subject = name_in(level, trigger.source) if trigger.source else trigger.kind.capitalize()
    if not trigger.actions:
        return f"{subject} with no target"
    *others, last = (describe_action(project, level, trigger, each) for each in trigger.actions)
    deeds = f"{', '.join(others)} and {last}" if others else last
    duration = {0: "", 1: " while on it"}.get(trigger.timer, f" for {trigger.timer} s")
    return f"{subject} {deeds}{duration}{', once' if trigger.once else ''}"


def describe_action(project: Project, level: Level, trigger: Trigger, action: Action) -> str:
    target = name_in(level, action.target)
    if action.kind is not ActionKind.ITEM:
        return _ACTIONS[action.kind].format(target=target, number=action.number)
    if trigger.kind is TriggerKind.DUMMY:
        return f"lists {target}"
    item = level.items.get(action.target)
    kind = project.objects.get(item.object) if item else None
    on, off = _VERBS.get(kind.behaviour if kind else "", ("starts", "stops"))
    return f"{off if trigger.kind is TriggerKind.ANTIPAD else on} {target}"


def describe_command(project: Project, command: Command) -> str:
    match command:
        case PlaySound(sound):
            return found.name if (found := project.sounds.get(sound)) else f"{sound} (missing)"
        case Effect(number):
            return "Turn round" if number == 0 else f"Effect {number}"
        case Shift(right, up, forward):
            return f"Shift {forward} forward, {up} up, {right} right"
        case Launch(rise, speed):
            return f"Launch {rise:g} up, {speed:g} forward"
        case Script(text):
            return f"@cmd {text}"
    return str(command.__struct_config__.tag).capitalize()
