"""Describes triggers, objects, stage entries, routes and frame commands in words for users."""

from itertools import groupby
from operator import itemgetter
from posixpath import basename, splitext

from editor.edits.level.things import Thing
from engine.model.base import tag_of
from engine.model.commands import (
    Command,
    Create,
    Effect,
    Launch,
    PlaySound,
    Quake,
    Script,
    Shift,
    Shoot,
    Summon,
    Wield,
)
from engine.model.effects import TURN_ROUND, effect_name
from engine.model.heights import CLICK
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.navigation import Navigation
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Prop
from engine.model.stage import (
    Entry,
    Group,
    JoinChange,
    MusicChange,
    PaletteChange,
    ShadowChange,
    Spawn,
)
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind
from engine.nav.route import Obstacle, Route
from engine.nav.zones import ZONE_STEPS, zone_kind_of
from formats.phrases import counted, listed

_MAKER_TITLES: dict[type, str] = {Create: "Spawn", Summon: "Summon", Shoot: "Missile"}

# What switching an item on and off looks like, by its behaviour.
_VERBS = {"door": ("opens", "shuts"), "creature": ("wakes", "resets")}
_SUBJECTS = {kind: kind.capitalize() for kind in TriggerKind} | {
    kind: f"{kind.capitalize()} trigger"
    for kind in TriggerKind
    if not (kind.has_source or kind.endswith(("trigger", "pad", "switch")))
}
_ACTIONS = {
    ActionKind.CAMERA: "shows {target}",
    ActionKind.CURRENT: "pulls towards {target}",
    ActionKind.FLIP_MAP: "flips the map (slot {number})",
    ActionKind.FLIP_ON: "turns flip {number} on",
    ActionKind.FLIP_OFF: "turns flip {number} off",
    ActionKind.LOOK_AT: "looks at {target}",
    ActionKind.END_LEVEL: "ends the level",
    ActionKind.MUSIC: "plays track {number}",
    ActionKind.EFFECT: "runs the effect {effect}",
    ActionKind.SECRET: "counts secret {number}",
    ActionKind.CLEAR_BODIES: "clears dead enemies away",
    ActionKind.OTHER: "runs an action that is not simulated",
}


def name_in(level: Level, identifier: str) -> str:
    """Return the name of a level's item, camera or sink, or its id marked as missing."""
    found = level.items.get(identifier) or level.viewpoints.get(identifier)
    return found.name if found else f"{identifier} (missing)"


def describe_trigger(project: Project, level: Level, trigger: Trigger) -> str:
    """Return a trigger as a sentence, such as "Pad opens Door 1 and Door 2 for 8 s"."""
    subject = name_in(level, trigger.source) if trigger.source else _SUBJECTS[trigger.kind]
    if not trigger.actions:
        return f"{subject} with no target"
    phrases = (
        _describe_action(project, level, trigger, action).split(" ", 1)
        for action in trigger.actions
    )
    summary = listed(
        f"{verb} {listed(rest for _, rest in alike)}"
        for verb, alike in groupby(phrases, itemgetter(0))
    )
    duration = {0: "", 1: " while on it"}.get(trigger.timer, f" for {trigger.timer} s")
    return f"{subject} {summary}{duration}{', once' if trigger.once else ''}"


def _describe_action(project: Project, level: Level, trigger: Trigger, action: Action) -> str:
    """Return a verb and its object for one action of a trigger."""
    target = name_in(level, action.target)
    if action.kind is not ActionKind.ITEM:
        return _ACTIONS[action.kind].format(
            target=target, number=action.number, effect=effect_name(action.number, project.rules)
        )
    if trigger.kind is TriggerKind.DUMMY:
        return f"lists {target}"
    item = level.items.get(action.target)
    obj = project.objects.get(item.object) if item else None
    on, off = _VERBS.get(obj.behaviour if obj else "", ("starts", "stops"))
    return f"{off if trigger.kind.switches_off else on} {target}"


def describe_thing(project: Project, thing: Thing) -> str:
    if isinstance(thing, Item | Viewpoint):
        return thing.name
    if isinstance(thing, SoundSource):
        return sound.name if (sound := project.sounds.get(thing.sound)) else "Sound source"
    if isinstance(thing, Prop):
        return scenery.name if (scenery := project.scenery.get(thing.scenery)) else thing.scenery
    return "Light"


def describe_entry(project: Project, entry: Entry) -> str:
    if isinstance(entry, Spawn) and entry.is_stray and not entry.object:
        return "Entry without a spawn"
    if isinstance(entry, Spawn):
        return entry.alias or (
            obj.name if (obj := project.objects.get(entry.object)) else entry.object
        )
    if isinstance(entry, Group):
        return f"Group of up to {entry.most}"
    if isinstance(entry, MusicChange):
        return "Music fade" if entry.fade else f"Music {splitext(basename(entry.music))[0]}".strip()
    if isinstance(entry, ShadowChange):
        return {"color": "Shadow colour", "alpha": "Shadow blend"}.get(
            entry.setting, "Shadow opacity"
        )
    if isinstance(entry, JoinChange):
        return "Players can join" if entry.can_join else "Nobody can join"
    return "Palette" if isinstance(entry, PaletteChange) else tag_of(entry).capitalize()


def remap_names(obj: Object) -> dict[int, str]:
    """Return a label for each of an object's remaps, by its number from 1."""
    return {n: f"{n}: {splitext(basename(it.file))[0]}" for n, it in enumerate(obj.remaps, 1)}


def describe_route(creature: Object, navigation: Navigation, route: Route) -> str:
    """Return why a route succeeds or fails, such as "The step is 3 clicks; a wolf climbs 1"."""
    assert creature.species is not None
    name = creature.name.lower()
    who = f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"
    boxes = navigation.boxes
    if route.may_stall:
        return (
            f"The way is open, but {who} that wakes here may never find it. The goal's box is the "
            "last that its first search reaches, and the game then starts no new search. "
            "Give the goal a box beyond it."
        )
    if route.obstacle is None:
        doors = any(boxes[number].blockable for number in route.boxes[1:])
        way = f"{who.capitalize()} gets there through {counted(len(route.boxes), 'box')}"
        return f"{way}, if nothing blocks them." if doors else f"{way}."
    if route.beyond is None:
        return "No chain of neighbouring boxes leads there: walls or cut links are in the way."
    clicks = abs(boxes[route.beyond].height - boxes[route.boxes[-1]].height) // CLICK
    if route.obstacle is Obstacle.STEP:
        return f"The step is {clicks} clicks; {who} climbs {creature.species.step // CLICK}."
    if route.obstacle is Obstacle.DROP:
        return f"The drop is {clicks} clicks; {who} drops {creature.species.drop // CLICK}."
    if clicks * CLICK > ZONE_STEPS[zone_kind_of(creature.species)]:
        return f"The drop is {clicks} clicks, which ends the zone; {who} never leaves its zone."
    return (
        f"Another zone begins here, as it does between water and land; {who} never leaves its own."
    )


def describe_command(project: Project, command: Command) -> str:
    """Return a command in a few words, by the names that the inspector uses."""
    match command:
        case PlaySound(sound, where):
            name = found.name if (found := project.sounds.get(sound)) else f"{sound} (missing)"
            return name if where == "anywhere" else f"{name} {where}"
        case Effect(number):
            return "Flip" if number == TURN_ROUND else effect_name(number)
        case Shift(right, up, forward):
            return f"Set position {forward} forward, {up} up, {right} right"
        case Launch(rise, speed):
            return f"Jump velocity {rise:g} up, {speed:g} forward"
        case Quake(strength):
            return f"Quake of {strength}"
        case Create(name) | Shoot(name):
            title = _MAKER_TITLES[type(command)]
            if made := project.objects.get(name):
                return f"{title} {made.name}"
            return f"{title} {name} (missing)" if name else title
        case Wield(weapon):
            return f"Weapon {weapon or 'put away'}"
        case Script(text):
            return f"@cmd {text}"
    return str(command.__struct_config__.tag).capitalize()
