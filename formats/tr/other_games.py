"""Turning a project for one game into one for another: its object numbers, sounds and triggers."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.model.animation import Frame
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.commands import Command, Effect, PlaySound
from engine.model.effects import SHARED_EFFECTS
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, rename_references
from engine.model.trigger import Action, ActionKind, Trigger
from formats.tr.catalogue import catalogue_of, compiled_number, entry_for, number_in
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of, number_of, origin_of
from formats.tr.layout import layout_of
from formats.tr.skins import with_skin
from formats.tr.slots import NUMBERED, Slots
from formats.tr.trigger_kinds import action_kinds, trigger_kinds

_FOREIGN = re.compile(r"(object|scenery|sound)(-[0-9]+)+-of-[a-z0-9]+")
"""An id with a number of another game, such as `object-7-of-tr1`."""


@identity_cache(keep=2)
def for_game(project: Project, game: Game) -> Project:
    """Return the project with the numbers of a compiled level of this game.

    What has no number there becomes one of the project's own, which `Slots` then numbers.
    """
    project, was = _with_pickup_sprites(project), game_of(project)
    if was.original is not game.original:
        objects = _with_own_meshes(project.objects, was, game)
        levels = Table(map(_with_shared_effects, project.levels))
        project = replace(project, objects=objects, levels=levels)
        project = _renamed(project, _new_ids(project, was, game))
    objects = project.objects.put(
        *(_with_the_games_commands(it, was, game) for it in project.objects)
    )
    return replace(project, rules=game.rules, game=game.name, objects=objects)


def is_foreign(identifier: Id) -> bool:
    """Return whether `for_game` found no number for an object, static mesh or sound."""
    return bool(_FOREIGN.fullmatch(identifier))


def _with_pickup_sprites(project: Project) -> Project:
    """Place a pick-up's sprite wherever Tomb Editor places its inventory model."""
    game, objects, ids = game_of(project), list[Object](), {}
    for model in project.objects:
        number = number_of("object", model.id)
        if number is None or not model.behaviour or compiled_number(number, game) == number:
            continue
        name = id_of("object", compiled_number(number, game))
        ids[Reference(ResourceKind.OBJECTS, model.id)] = name
        art = project.objects.get(name) or model
        objects += [
            replace(model, name=entry_for(number, game).name, behaviour="", mechanism=None),
            replace(
                model,
                id=name,
                bones=art.bones,
                animations=art.animations,
                billboards=art.billboards,
            ),
        ]
    if not ids:
        return project
    project = replace(project, objects=project.objects.put(*objects))
    return rename_references(project, lambda it: ids.get(it, it.id), ResourceKind.OBJECTS)


def _with_own_meshes(objects: Table[Object], was: Game, game: Game) -> Table[Object]:
    """Give the heroine her skin's meshes, and pick-ups their models for a game without sprites."""
    changed = []
    for number, shown_as in catalogue_of(was).in_inventory.items():
        sprite, model = (objects.get(id_of("object", it)) for it in (number, shown_as))
        if sprite and model and not sprite.bones and not catalogue_of(game).has_sprite_pickups:
            changed.append(
                replace(sprite, bones=model.bones, animations=model.animations, billboards=())
            )
    return with_skin(objects, was).put(*changed)


def _new_ids(project: Project, was: Game, game: Game) -> dict[Reference, Id]:
    """Return another id for each object and static mesh whose number means something else now."""
    ids, taken = {}, set[int | None]([None])
    for obj in project.objects.by_id():
        if (old := origin_of("object", obj.id)) is not None:
            new = _number_in(old, was, game) if obj.bones or obj.billboards else None
            name = _foreign(obj.id, was) if new is None or new in taken else id_of("object", new)
            ids[Reference(ResourceKind.OBJECTS, obj.id)] = name
            taken.add(new)
    for piece in project.scenery:
        if (number_of("scenery", piece.id) or 0) >= layout_of(game).static_numbers:
            ids[Reference(ResourceKind.SCENERY, piece.id)] = _foreign(piece.id, was)
    return ids


def _number_in(number: int, was: Game, game: Game) -> int | None:
    """Return an object's number in another game. An inventory model follows its pick-up."""
    shown = (it for it, model in catalogue_of(was).in_inventory.items() if model == number)
    if (pickup := next(shown, None)) is None:
        return _namesake(number, was, game)
    there = number_in(pickup, was, game)
    return None if there is None else catalogue_of(game).in_inventory.get(there)


def _namesake(number: int, was: Game, game: Game) -> int | None:
    """Return the number of the same object, or else of one with its name that is no enemy."""
    ours, entries = entry_for(number, was), catalogue_of(game).entries.items()
    named = (n for n, it in entries if (it.name, it.behaviour) == (ours.name, ours.behaviour))
    found = number_in(number, was, game)
    return found if found is not None or ours.species else next(named, None)


def _foreign(identifier: Id, was: Game) -> Id:
    return f"{identifier}-of-{was.original.name.lower()}"


def _renamed(project: Project, ids: dict[Reference, Id]) -> Project:
    """Return the project with these ids. All else that has a number is marked as another game's."""
    was = game_of(project)

    def new_id(named: Reference) -> Id:
        if named in ids or named.kind not in (ResourceKind.OBJECTS, ResourceKind.SOUNDS):
            return ids.get(named, named.id)
        is_numbered = origin_of(NUMBERED[named.kind], named.id) is not None
        return _foreign(named.id, was) if is_numbered else named.id

    project = rename_references(project, new_id)
    tables = {
        kind.value: Table(replace(it, id=new_id(Reference(kind, it.id))) for it in rows)
        for kind in NUMBERED
        if (rows := kind.table_in(project))
    }
    return replace(project, **tables)


def _with_the_games_commands(obj: Object, was: Game, game: Game) -> Object:
    """Leave out another game's own effects, and for Tomb Raider 1 the sounds that play in water."""

    def kept(commands: tuple[Command, ...]) -> Iterator[Command]:
        for it in commands:
            if isinstance(it, PlaySound) and game is Game.TR1:
                yield from [PlaySound(it.sound)] * (it.where != "in water")
            elif isinstance(it, Effect) and was.original is not game.original:
                yield from [Effect(it.number)] * (it.number in SHARED_EFFECTS)
            else:
                yield it

    def frame(old: Frame) -> Frame:
        return replace(old, commands=tuple(kept(old.commands))) if old.commands else old

    animations = Table(replace(it, frames=tuple(map(frame, it.frames))) for it in obj.animations)
    return obj if animations == obj.animations else replace(obj, animations=animations)


def _with_shared_effects(level: Level) -> Level:
    """Return the level without the flip effects whose numbers mean something else in each game."""
    return _with_triggers(level, lambda _: True, lambda it: not is_unshared_effect(it))


def is_unshared_effect(action: Action) -> bool:
    return action.kind is ActionKind.EFFECT and action.number not in SHARED_EFFECTS


def has_sounds_by_place(obj: Object) -> bool:
    """Return whether an object has a sound that plays only on land, or only in water."""
    commands = (it for each in obj.animations for frame in each.frames for it in frame.commands)
    return any(isinstance(it, PlaySound) and it.where != "anywhere" for it in commands)


def without_unnumbered(project: Project) -> Project:
    """Leave out the objects and static meshes of another game for which no number is left."""
    numbers = Slots(project).numbers
    objects, scenery = (
        [
            it.id
            for it in kind.table_in(project)
            if is_foreign(it.id) and (kind, it.id) not in numbers
        ]
        for kind in (ResourceKind.OBJECTS, ResourceKind.SCENERY)
    )
    if not (objects or scenery):
        return project

    def level(old: Level) -> Level:
        gone = [it.id for it in old.items if it.object in objects]
        rooms = (
            replace(room, props=tuple(it for it in room.props if it.scenery not in scenery))
            for room in old.rooms
            if any(it.scenery in scenery for it in room.props)
        )
        new = replace(old, items=old.items.without(*gone), rooms=old.rooms.put(*rooms))
        return _with_triggers(
            new, lambda it: it.source not in gone, lambda it: it.target not in gone
        )

    return replace(
        project,
        levels=Table(map(level, project.levels)),
        objects=project.objects.without(*objects),
        scenery=project.scenery.without(*scenery),
    )


def with_the_games_triggers(level: Level, game: Game) -> Level:
    """Return the level without the triggers and actions that only other games have.

    In Tomb Editor's rooms a switch, key or pick-up with no actions goes too, as it does there.
    """
    kinds, actions = trigger_kinds(game), action_kinds(game)

    def keeps(trigger: Trigger) -> bool:
        room = level.rooms.get(trigger.room)
        is_idle = not any(it.kind in actions for it in trigger.actions)
        return trigger.kind in kinds and not (is_idle and room and room.splits is not None)

    return _with_triggers(level, keeps, lambda it: it.kind in actions)


def _with_triggers(
    level: Level, keeps_trigger: Callable[[Trigger], bool], keeps_action: Callable[[Action], bool]
) -> Level:
    """Filter a level's triggers and their actions. One that is left with nothing to do goes too."""

    def kept(old: Trigger) -> Trigger | None:
        actions = tuple(filter(keeps_action, old.actions))
        if actions == old.actions:
            return old
        return replace(old, actions=actions) if actions or old.kind.has_source else None

    triggers = Table(filter(None, map(kept, filter(keeps_trigger, level.triggers))))
    return level if triggers == level.triggers else replace(level, triggers=triggers)
