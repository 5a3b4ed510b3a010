"""Creating, copying, renaming and deleting objects and animations."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.level.stages import remove_parts
from editor.edits.level.things import remove_things
from editor.edits.objects.frames import NewFrame, replace_frames
from editor.edits.objects.script_notes import with_old_name_marked
from editor.edits.objects.transitions import (
    Connection,
    connections_by_source,
    remove_connection,
    role_of,
)
from editor.edits.paths import Refused
from engine.game.rulesets import (
    STAGE_BEHAVIOUR_NAMES,
)
from engine.model.angles import DEGREE
from engine.model.animation import Animation, Frame, Link, Loop, Sprite
from engine.model.base import Id, Table
from engine.model.commands import Command, Create, PlaySound
from engine.model.fighter import DELAYS_A_SECOND, PIXEL, Fighter
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, rename_references
from engine.model.species import Gait, Mood, Species
from engine.model.stage import Spawn, Stage
from formats.conventions import Conventions
from formats.errors import Unstorable
from formats.registry import room_format

_LOOPING = ("idle", "stand", "walk", "backwalk", "run")


class LibraryResult(NamedTuple):
    """The project after a library edit, and the object and animation to select."""

    project: Project
    object: Id
    animation: Id = ""
    losses: tuple[str, ...] = ()
    """The names of features that the format could not keep."""


@contextmanager
def unstorable_as_refused() -> Iterator[None]:
    """Turn a format's `Unstorable` error into a `Refused` edit."""
    try:
        yield
    except Unstorable as error:
        raise Refused(str(error)) from error


def blank_object(project: Project) -> Object:
    """Return an empty sprite object. In a project with stages it is an enemy."""
    blank = Object("", "", scale=PIXEL, tick_rate=DELAYS_A_SECOND)
    idle = replace(blank_animation(blank, "idle"), id="idle", name="idle")
    if project.stages or not project.is_for_rooms:
        blank = replace(blank, behaviour="enemy", health=50, fighter=Fighter(speed=1))
    return replace(blank, animations=Table([idle]))


def blank_animation(obj: Object, name: str) -> Animation:
    frame = Frame(Sprite(""), max(obj.tick_rate // 10, 1))
    return Animation("", "", loop=Loop() if name in _LOOPING else None, frames=(frame,))


@unstorable_as_refused()
def add_object(
    project: Project, conventions: Conventions, obj: Object, name: str, slot: Id = ""
) -> LibraryResult:
    added = conventions.new_object(project, obj, name, slot)
    return LibraryResult(with_object(project, added), added.id)


@unstorable_as_refused()
def rename_object(project: Project, conventions: Conventions, old: Id, name: str) -> LibraryResult:
    obj = conventions.renamed_object(project, project.objects[old], name)
    if obj.id == old:
        return LibraryResult(with_object(project, obj), old)
    obj = with_old_name_marked(project, obj, project.objects[old].name)
    objects = Table(obj if each.id == old else each for each in project.objects)
    was = Reference(ResourceKind.OBJECTS, old)
    renamed = rename_references(
        replace(project, objects=objects), lambda it: obj.id if it == was else it.id
    )
    return LibraryResult(renamed, obj.id)


def with_behaviour(obj: Object, behaviour: str, project: Project | None = None) -> Object:
    """Set an object's behaviour, with the fighter, species or mechanism settings that it needs."""
    if behaviour in STAGE_BEHAVIOUR_NAMES:
        return replace(obj, behaviour=behaviour, fighter=obj.fighter or Fighter())
    if behaviour != "creature" or obj.species:
        obj = replace(obj, behaviour=behaviour)
        if obj.mechanism or behaviour in ("explorer", "pick-up"):
            return obj
        return replace(obj, mechanism=room_format(project).usual_mechanism(obj))
    states = {it.name: it.state for it in obj.animations} | {v: k for k, v in obj.states.items()}
    slow = states.get("walk", next(iter(states.values()), 0))
    paces = {Mood.BORED: slow, Mood.STALK: slow}
    gaits = (Gait(mood, paces.get(mood, states.get("run", slow)), 4 * DEGREE) for mood in Mood)
    return replace(obj, behaviour=behaviour, species=Species(tuple(gaits)), health=obj.health or 10)


def instances_of(place: Level | Stage, object_id: Id) -> list[Id]:
    """Return the ids of an object's items in a level, or its spawns on a stage."""
    if isinstance(place, Level):
        return [item.id for item in place.items if item.object == object_id]
    return [it.id for it in place.entries if isinstance(it, Spawn) and it.object == object_id]


def delete_object(project: Project, object_id: Id) -> Project:
    """Delete an object with its items, spawns and spawn commands. Its art is kept."""
    deleted, others = Reference(ResourceKind.OBJECTS, object_id), project.objects.without(object_id)
    levels = (
        remove_things(it, own) for it in project.levels if (own := instances_of(it, object_id))
    )
    stages = (
        remove_parts(it, own) for it in project.stages if (own := instances_of(it, object_id))
    )
    left = replace(
        project,
        objects=others.put(*(replace_reference(it, deleted, "") for it in others)),
        levels=project.levels.put(*levels),
        stages=project.stages.put(*stages),
    )
    return rename_references(left, lambda it: "" if it == deleted else it.id)


def replace_reference(obj: Object, old: Reference, new: Id) -> Object:
    """Replace a reference in all animations, removing commands that it leaves empty."""

    def kept(commands: tuple[Command, ...]) -> tuple[Command, ...]:
        return tuple(
            it for it in commands if not isinstance(it, PlaySound | Create) or references_in(it)
        )

    def cleared(animation: Animation) -> Animation:
        frames = (replace(it, commands=kept(it.commands)) for it in animation.frames)
        return replace(animation, frames=tuple(frames), end_commands=kept(animation.end_commands))

    renamed = rename_references(obj.animations, lambda it: new if it == old else it.id)
    if renamed is obj.animations:
        return obj
    return replace(obj, animations=renamed.put(*map(cleared, renamed)))


@unstorable_as_refused()
def add_animation(
    project: Project, conventions: Conventions, object_id: Id, animation: Animation, name: str
) -> LibraryResult:
    """Add a copy of an animation to an object. Its links to itself follow the copy."""
    owner = project.objects[object_id]
    added = conventions.new_animation(owner, animation, name)
    added = conventions.convert_animation(_remap_links(added, {animation.id: added.id}, {}))
    owner = replace(owner, animations=owner.animations.put(added))
    return LibraryResult(with_object(project, owner), object_id, added.id)


def one_frame_animation(
    obj: Object, animation: Animation | None, frame: int, name: str
) -> Animation:
    """Return a new one-frame animation with a frame's sprite or pose and body boxes."""
    blank = blank_animation(obj, name)
    if animation is None or not animation.frames:
        return blank
    shown = animation.frames[frame]
    picture = Frame(shown.picture, shown.delay, shown.bodies)
    single = replace_frames(obj, animation.id, [NewFrame(picture)]).animations[animation.id]
    return replace(blank, state=animation.state, frames=single.frames, keyframes=single.keyframes)


@unstorable_as_refused()
def rename_animation(
    project: Project, conventions: Conventions, object_id: Id, animation: Id, name: str
) -> LibraryResult:
    owner = project.objects[object_id]
    old = owner.animations[animation]
    new = conventions.renamed_animation(owner, old, name)
    return LibraryResult(
        with_object(project, with_renamed_animations(owner, {old.id: new})), object_id, new.id
    )


def with_renamed_animations(obj: Object, renamed: Mapping[Id, Animation]) -> Object:
    """Replace animations by their old ids, and update all connections to them."""
    ids = {old: new.id for old, new in renamed.items()}
    roles = {role_of(obj.animations[old]): role_of(new) for old, new in renamed.items()}
    animations = Table(_remap_links(renamed.get(it.id, it), ids, roles) for it in obj.animations)
    if fighter := obj.fighter:
        moves = (
            replace(it, animation=roles.get(it.animation, it.animation)) for it in fighter.moves
        )
        fighter = replace(fighter, moves=tuple(moves))
    return replace(obj, animations=animations, fighter=fighter)


def connections_to(obj: Object, animation: Id) -> list[Connection]:
    connections = (
        connection for leaving in connections_by_source(obj).values() for connection in leaving
    )
    return [it for it in connections if it.target == animation != it.source and not it.is_default]


def delete_animation(obj: Object, animation: Id) -> Object:
    """Delete an animation and the connections that lead to it."""
    for connection in sorted(
        connections_to(obj, animation), key=lambda connection: -connection.position
    ):
        with suppress(Refused):
            obj = remove_connection(obj, connection)
    return replace(obj, animations=obj.animations.without(animation))


def with_object(project: Project, obj: Object) -> Project:
    objects = project.objects.put(obj)
    return project if objects is project.objects else replace(project, objects=objects)


def _remap_links(animation: Animation, ids: Mapping[Id, Id], roles: Mapping[str, str]) -> Animation:
    def link(to: Link) -> Link:
        return replace(to, animation=ids.get(to.animation, to.animation))

    follow = animation.follow_up
    relinked = replace(
        animation,
        next=animation.next and link(animation.next),
        transitions=tuple(replace(it, to=link(it.to)) for it in animation.transitions),
        follow_up=follow
        and replace(follow, animation=roles.get(follow.animation, follow.animation)),
        cancels=tuple(
            replace(it, animation=roles.get(it.animation, it.animation)) for it in animation.cancels
        ),
    )
    return animation if relinked == animation else relinked
