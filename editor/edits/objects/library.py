"""Creating, copying, renaming and deleting objects and animations."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.level.stages import remove_parts
from editor.edits.level.things import remove_things
from editor.edits.objects.frames import Take, reframe
from editor.edits.objects.transitions import Way, remove_way, role_of, ways_of
from editor.edits.paths import Refused
from engine.model.animation import Animation, Frame, Link, Loop, Sprite
from engine.model.base import Id, Table
from engine.model.commands import Command, Create, PlaySound
from engine.model.fighter import DELAYS_A_SECOND, PIXEL, Fighter
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, Shelf, named_by, redirected
from engine.model.species import Gait, Mood, Species
from engine.model.stage import Spawn, Stage
from engine.rules.openbor import STAGE_BEHAVIOURS
from engine.sim.angles import DEGREE
from formats.conventions import Conventions
from formats.errors import Unstorable

_LOOPING = ("idle", "stand", "walk", "backwalk", "run")


class Made(NamedTuple):
    """A project after an edit, and what to show in it."""

    project: Project
    object: Id
    animation: Id = ""
    losses: tuple[str, ...] = ()
    """What could not come along."""


@contextmanager
def refusing() -> Iterator[None]:
    """What a format's conventions do not allow is an edit that is refused."""
    try:
        yield
    except Unstorable as error:
        raise Refused(str(error)) from error


def blank_object(project: Project) -> Object:
    """One of sprites, with no art yet: an enemy where there are stages."""
    blank = Object("", "", scale=PIXEL, tick_rate=DELAYS_A_SECOND)
    idle = replace(blank_animation(blank, "idle"), id="idle", name="idle")
    if project.stages or not project.levels:
        blank = replace(blank, behaviour="enemy", health=50, fighter=Fighter(speed=1))
    return replace(blank, animations=Table([idle]))


def blank_animation(obj: Object, name: str) -> Animation:
    frame = Frame(Sprite(""), max(obj.tick_rate // 10, 1))
    return Animation("", "", loop=Loop() if name in _LOOPING else None, frames=(frame,))


@refusing()
def add_object(
    project: Project, conventions: Conventions, obj: Object, name: str, slot: Id = ""
) -> Made:
    added = conventions.new_object(project, obj, name, slot)
    return Made(with_object(project, added), added.id)


@refusing()
def rename_object(project: Project, conventions: Conventions, old: Id, name: str) -> Made:
    obj = conventions.renamed_object(project, project.objects[old], name)
    if obj.id == old:
        return Made(with_object(project, obj), old)
    objects = Table(obj if each.id == old else each for each in project.objects)
    was = Reference(Shelf.OBJECTS, old)
    renamed = redirected(
        replace(project, objects=objects), lambda it: obj.id if it == was else it.id
    )
    return Made(renamed, obj.id)


def with_behaviour(obj: Object, behaviour: str) -> Object:
    """With the row that the behaviour reads. A new creature walks and runs, if it can."""
    if behaviour in STAGE_BEHAVIOURS:
        return replace(obj, behaviour=behaviour, fighter=obj.fighter or Fighter())
    if behaviour != "creature" or obj.species:
        return replace(obj, behaviour=behaviour)
    states = {it.name: it.state for it in obj.animations} | {v: k for k, v in obj.states.items()}
    slow = states.get("walk", next(iter(states.values()), 0))
    paces = {Mood.BORED: slow, Mood.STALK: slow}
    gaits = (Gait(mood, paces.get(mood, states.get("run", slow)), 4 * DEGREE) for mood in Mood)
    return replace(obj, behaviour=behaviour, species=Species(tuple(gaits)), health=obj.health or 10)


def placings_of(place: Level | Stage, kind: Id) -> list[Id]:
    if isinstance(place, Level):
        return [item.id for item in place.items if item.object == kind]
    return [it.id for it in place.entries if isinstance(it, Spawn) and it.object == kind]


def delete_object(project: Project, kind: Id) -> Project:
    """With its items, its spawns and the commands that create it. Its art stays."""
    gone, others = Reference(Shelf.OBJECTS, kind), project.objects.without(kind)
    levels = (remove_things(it, own) for it in project.levels if (own := placings_of(it, kind)))
    stages = (remove_parts(it, own) for it in project.stages if (own := placings_of(it, kind)))
    left = replace(
        project,
        objects=others.put(*(naming_instead(it, gone, "") for it in others)),
        levels=project.levels.put(*levels),
        stages=project.stages.put(*stages),
    )
    return redirected(left, lambda it: "" if it == gone else it.id)


def naming_instead(obj: Object, old: Reference, new: Id) -> Object:
    """In all its animations. A command that is left with nothing to play or create goes."""

    def kept(commands: tuple[Command, ...]) -> tuple[Command, ...]:
        return tuple(
            it for it in commands if not isinstance(it, PlaySound | Create) or named_by(it)
        )

    def cleared(animation: Animation) -> Animation:
        frames = (replace(it, commands=kept(it.commands)) for it in animation.frames)
        return replace(animation, frames=tuple(frames), end_commands=kept(animation.end_commands))

    renamed = redirected(obj.animations, lambda it: new if it == old else it.id)
    if renamed is obj.animations:
        return obj
    return replace(obj, animations=renamed.put(*map(cleared, renamed)))


@refusing()
def add_animation(
    project: Project, conventions: Conventions, kind: Id, animation: Animation, name: str
) -> Made:
    """Where it led to itself, it still does."""
    owner = project.objects[kind]
    added = conventions.new_animation(owner, animation, name)
    added = conventions.fitted_animation(_relinked(added, {animation.id: added.id}, {}))
    owner = replace(owner, animations=owner.animations.put(added))
    return Made(with_object(project, owner), kind, added.id)


def still_of(obj: Object, animation: Animation | None, frame: int, name: str) -> Animation:
    """The start of a new animation: one frame's picture and body."""
    blank = blank_animation(obj, name)
    if animation is None or not animation.frames:
        return blank
    shown = animation.frames[frame]
    picture = Frame(shown.picture, shown.delay, shown.bodies)
    cut = reframe(obj, animation.id, [Take(picture)]).animations[animation.id]
    return replace(blank, state=animation.state, frames=cut.frames, keyframes=cut.keyframes)


@refusing()
def rename_animation(
    project: Project, conventions: Conventions, kind: Id, animation: Id, name: str
) -> Made:
    owner = project.objects[kind]
    old = owner.animations[animation]
    new = conventions.renamed_animation(owner, old, name)
    return Made(with_object(project, with_renamed(owner, {old.id: new})), kind, new.id)


def with_renamed(obj: Object, renamed: Mapping[Id, Animation]) -> Object:
    """These animations take the places of those with those ids, and all ways follow them."""
    ids = {old: new.id for old, new in renamed.items()}
    roles = {role_of(obj.animations[old]): role_of(new) for old, new in renamed.items()}
    animations = Table(_relinked(renamed.get(it.id, it), ids, roles) for it in obj.animations)
    if fighter := obj.fighter:
        moves = (
            replace(it, animation=roles.get(it.animation, it.animation)) for it in fighter.moves
        )
        fighter = replace(fighter, moves=tuple(moves))
    return replace(obj, animations=animations, fighter=fighter)


def ways_to(obj: Object, animation: Id) -> list[Way]:
    ways = (way for leaving in ways_of(obj).values() for way in leaving)
    return [it for it in ways if it.target == animation != it.source and not it.is_usual]


def delete_animation(obj: Object, animation: Id) -> Object:
    """With the ways that lead to it."""
    for way in sorted(ways_to(obj, animation), key=lambda way: -way.position):
        with suppress(Refused):
            obj = remove_way(obj, way)
    return replace(obj, animations=obj.animations.without(animation))


def with_object(project: Project, obj: Object) -> Project:
    objects = project.objects.put(obj)
    return project if objects is project.objects else replace(project, objects=objects)


def _relinked(animation: Animation, ids: Mapping[Id, Id], roles: Mapping[str, str]) -> Animation:
    def link(to: Link) -> Link:
        return replace(to, animation=ids.get(to.animation, to.animation))

    lead = animation.follow_up
    relinked = replace(
        animation,
        next=animation.next and link(animation.next),
        transitions=tuple(replace(way, to=link(way.to)) for way in animation.transitions),
        follow_up=lead and replace(lead, animation=roles.get(lead.animation, lead.animation)),
        cancels=tuple(
            replace(it, animation=roles.get(it.animation, it.animation)) for it in animation.cancels
        ),
    )
    return animation if relinked == animation else relinked
