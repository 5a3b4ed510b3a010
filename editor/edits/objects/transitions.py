"""Edits the connections between animations: state changes, chains, key sequences and cancels.

Changing a connection's target keeps its target frame, even if that is then past the end.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from editor.edits.paths import Change, Refused, with_changed, without
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.default_moves import DEFAULT_CHAIN, DEFAULT_MOVES
from engine.model.fighter import Cancel, Fighter, FollowUp, Move
from engine.model.objects import Object

_CHAINED = re.compile(r"attack([0-9]+)")
_IDLE_ROLES = ("idle", "walk", "backwalk", "up", "down")
"""The animations in which a fighter takes key sequences."""
_DIRECTIONS = ("down", "forward", "up", "back")


class ConnectionKind(StrEnum):
    """The kinds of connection. The values are shown to users."""

    TRANSITION = "state change"
    NEXT = "next animation"
    CANCEL = "cancel"
    FOLLOW_UP = "follow-up"
    CHAIN = "chain step"
    SEQUENCE = "key sequence"


class Connection(NamedTuple):
    """One connection from an animation to another, whichever field stores it."""

    kind: ConnectionKind
    source: Id
    target: Id
    """The target's id. That animation may not exist."""
    position: int = 0
    """The index in the list that stores the connection."""
    part: Transition | Link | Move | FollowUp | None = None
    is_default: bool = False
    """Whether it is the game's default, and not stored in the object."""


def role_of(animation: Animation) -> str:
    return animation.role or animation.name


def idle_animation(obj: Object) -> Animation | None:
    """Return the idle animation, from which a fighter's key sequences and chain start."""
    return obj.roles.get("idle") or obj.roles.get("stand") or obj.animations.first()


@identity_cache(keep=8)
def connections_by_source(obj: Object) -> dict[Id, list[Connection]]:
    """Return all connections by source animation, with transitions first and in order."""
    connections: dict[Id, list[Connection]] = defaultdict(list)
    for connection in (*_animation_connections(obj), *_chain_steps(obj), *_sequences(obj)):
        connections[connection.source].append(connection)
    return dict(connections)


def connections_from(obj: Object, animation: Id) -> list[Connection]:
    return connections_by_source(obj).get(animation, [])


def goal_towards(obj: Object, source: Animation, target: Animation) -> int | None:
    """Return the first state other than the source's that `target` leads to, or None."""
    return next((it.state for it in obj.sequel_of(target) if it.state != source.state), None)


def attack_chain(obj: Object) -> tuple[int, ...]:
    """Return the attack numbers of the object's atchain, or of a player's default chain."""
    if obj.fighter and obj.fighter.chain:
        return tuple(takewhile(bool, obj.fighter.chain))
    default = DEFAULT_CHAIN if obj.behaviour == "player" else ()
    return tuple(takewhile(lambda number: f"attack{number}" in obj.roles, default))


def add_transition(animation: Animation, transition: Transition) -> Animation:
    return replace(animation, transitions=(*animation.transitions, transition))


def change_transition(animation: Animation, position: int, change: Change[Transition]) -> Animation:
    return replace(animation, transitions=with_changed(animation.transitions, position, change))


def connection_disabled_reason(
    obj: Object, kind: ConnectionKind, source: Animation, target: Animation
) -> str:
    """Return why such a connection could never be taken, or "" if it could."""
    if kind in (ConnectionKind.TRANSITION, ConnectionKind.NEXT):
        is_idle = kind is ConnectionKind.TRANSITION and goal_towards(obj, source, target) is None
        return "A state change leads to another state." if is_idle else ""
    if obj.fighter is None:
        return f"Only a fighter has a {kind}."
    is_idle_pose = source is idle_animation(obj)
    is_idling = is_idle_pose or role_of(source) in _IDLE_ROLES
    if kind is ConnectionKind.SEQUENCE and not is_idling:
        return "A key sequence starts from standing or walking."
    if kind is ConnectionKind.CANCEL and is_idling and not source.cancels:
        return f"A cancel in {source.name} would turn off every key sequence there."
    if kind is ConnectionKind.CHAIN and not _attack_number(target):
        return "A chain is made of attack1, attack2 and so on."
    if kind is ConnectionKind.CHAIN and not (
        is_idle_pose or _attack_number(source) in attack_chain(obj)
    ):
        return f"{source.name} is not in the attack chain."
    return ""


def connect(
    obj: Object, kind: ConnectionKind, source: Id, target: Id, frame: int | None = None
) -> Object:
    """Add a connection that is open on every frame. `frame` is its target frame, if any."""
    old, new = obj.animations[source], obj.animations[target]
    if reason := connection_disabled_reason(obj, kind, old, new):
        raise Refused(reason)
    last, role = max(len(old.frames) - 1, 0), role_of(new)
    match kind:
        case ConnectionKind.TRANSITION:
            connection = Transition(
                goal_towards(obj, old, new) or 0, 0, last, Link(target, frame or 0)
            )
            return _with_animation(obj, add_transition(old, connection))
        case ConnectionKind.NEXT:
            kept = old.next.frame if old.next else 0
            return _with_animation(
                obj, replace(old, next=Link(target, kept if frame is None else frame))
            )
        case ConnectionKind.CANCEL:
            obj = keep_default_input(obj, role)
            taken = {cancel.keys for cancel in old.cancels}
            own = (it.keys for it in _moves(obj) if it.animation == role and it.keys not in taken)
            cancel = Cancel(next(own, ()) or _unused_keys(obj, taken), role, 0, last)
            return _with_animation(obj, replace(old, cancels=(*old.cancels, cancel)))
        case ConnectionKind.FOLLOW_UP:
            follow_up = replace(old.follow_up or FollowUp(role), animation=role)
            return _with_animation(obj, replace(old, follow_up=follow_up))
        case ConnectionKind.SEQUENCE:
            obj = keep_default_input(obj, role)
            return _with_fighter(obj, moves=(*_moves(obj), Move(_unused_keys(obj), role)))
        case ConnectionKind.CHAIN:
            chain, after = attack_chain(obj), _attack_number(old)
            place = max((n + 1 for n, each in enumerate(chain) if each == after), default=0)
            return _with_fighter(obj, chain=(*chain[:place], _attack_number(new), *chain[place:]))


def keep_default_input(obj: Object, role: str) -> Object:
    """Write a move's default key sequence into the object, if the move still relies on it.

    OpenBOR drops the default as soon as any `com` or `cancel` leads to the move.
    """
    defaults = [move for move in _default_moves(obj) if move.animation == role]
    return _with_fighter(obj, moves=(*_moves(obj), *defaults)) if defaults else obj


def change_connection(obj: Object, connection: Connection, **fields: object) -> Object:
    """Set fields of a connection's `part`. A default one is written into the object."""
    old = obj.animations[connection.source]
    assert connection.part is not None
    match part := replace(connection.part, **fields):
        case Transition():
            return _with_animation(obj, change_transition(old, connection.position, lambda _: part))
        case Link():
            return _with_animation(obj, replace(old, next=part))
        case FollowUp():
            return _with_animation(obj, replace(old, follow_up=part))
        case Cancel():
            cancels = with_changed(old.cancels, connection.position, lambda _: part)
            return _with_animation(obj, replace(old, cancels=cancels))
        case _:
            moves = _moves(obj)
            place = len(moves) if connection.is_default else connection.position
            return _with_fighter(obj, moves=(*moves[:place], part, *moves[place + 1 :]))


def retarget(obj: Object, connection: Connection, target: Id) -> Object:
    new = obj.animations[target]
    match connection.part:
        case Transition(to=link):
            return change_connection(obj, connection, to=replace(link, animation=target))
        case Link():
            return change_connection(obj, connection, animation=target)
        case None:
            if reason := connection_disabled_reason(
                obj, connection.kind, obj.animations[connection.source], new
            ):
                raise Refused(reason)
            chain = list(attack_chain(obj))
            chain[connection.position] = _attack_number(new)
            return _with_fighter(obj, chain=tuple(chain))
        case Move():
            return change_connection(
                keep_default_input(obj, role_of(new)), connection, animation=role_of(new)
            )
        case _:
            return change_connection(obj, connection, animation=role_of(new))


def remove_connection(obj: Object, connection: Connection) -> Object:
    old = obj.animations[connection.source]
    match connection.kind:
        case ConnectionKind.TRANSITION:
            return _with_animation(
                obj, replace(old, transitions=without(old.transitions, connection.position))
            )
        case ConnectionKind.NEXT:
            return _with_animation(obj, replace(old, next=None))
        case ConnectionKind.CANCEL:
            return _with_animation(
                obj, replace(old, cancels=without(old.cancels, connection.position))
            )
        case ConnectionKind.FOLLOW_UP:
            return _with_animation(obj, replace(old, follow_up=None))
        case ConnectionKind.SEQUENCE if connection.is_default:
            raise Refused(
                "This is the game's default sequence. Give the move another to replace it."
            )
        case ConnectionKind.SEQUENCE:
            return _with_fighter(obj, moves=without(_moves(obj), connection.position))
        case ConnectionKind.CHAIN:
            chain = tuple(
                each for n, each in enumerate(attack_chain(obj)) if n != connection.position
            )
            if not chain and obj.behaviour == "player":
                raise Refused("A player's chain needs at least one attack.")
            return _with_fighter(obj, chain=chain)


def _animation_connections(obj: Object) -> Iterator[Connection]:
    for each in obj.animations:
        for position, connection in enumerate(each.transitions):
            yield Connection(
                ConnectionKind.TRANSITION, each.id, connection.to.animation, position, connection
            )
        if link := each.next:
            yield Connection(ConnectionKind.NEXT, each.id, link.animation, part=link)
        for position, cancel in enumerate(each.cancels):
            yield Connection(
                ConnectionKind.CANCEL, each.id, _id_of(obj, cancel.animation), position, cancel
            )
        if follow_up := each.follow_up:
            yield Connection(
                ConnectionKind.FOLLOW_UP, each.id, _id_of(obj, follow_up.animation), part=follow_up
            )


def _chain_steps(obj: Object) -> Iterator[Connection]:
    source, is_usual = idle_animation(obj), not (obj.fighter and obj.fighter.chain)
    for position, number in enumerate(attack_chain(obj)):
        target = _id_of(obj, f"attack{number}")
        if source:
            yield Connection(ConnectionKind.CHAIN, source.id, target, position, is_default=is_usual)
        source = obj.animations.get(target) or source


def _sequences(obj: Object) -> Iterator[Connection]:
    if (idle := idle_animation(obj)) is None:
        return
    moves = _moves(obj)
    for position, move in enumerate(moves):
        yield Connection(
            ConnectionKind.SEQUENCE, idle.id, _id_of(obj, move.animation), position, move
        )
    for move in _default_moves(obj):
        target = _id_of(obj, move.animation)
        yield Connection(
            ConnectionKind.SEQUENCE, idle.id, target, len(moves), move, is_default=True
        )


def _default_moves(obj: Object) -> list[Move]:
    """Return the key sequences that the game gives to a player's moves that have none."""
    cancels = (cancel for each in obj.animations for cancel in each.cancels)
    free = obj.roles.keys() - {move.animation for move in (*_moves(obj), *cancels)}
    return [move for move in DEFAULT_MOVES if move.animation in free and obj.behaviour == "player"]


def _unused_keys(obj: Object, taken: Iterable[tuple[str, ...]] = ()) -> tuple[str, ...]:
    """Return a key sequence that takes no other move's place."""
    used = {*taken, *(move.keys for move in (*_moves(obj), *DEFAULT_MOVES))}
    buttons = ("attack", "attack2", "attack3", "attack4")
    choices = product(buttons, _DIRECTIONS, _DIRECTIONS)
    sequences = [(first, second, button) for button, first, second in choices]
    return next((keys for keys in sequences if keys not in used), sequences[0])


def _id_of(obj: Object, role: str) -> Id:
    return animation.id if (animation := obj.roles.get(role)) else role


def _attack_number(animation: Animation) -> int:
    return int(found[1]) if (found := _CHAINED.fullmatch(role_of(animation))) else 0


def _moves(obj: Object) -> tuple[Move, ...]:
    return obj.fighter.moves if obj.fighter else ()


def _with_animation(obj: Object, animation: Animation) -> Object:
    return replace(obj, animations=obj.animations.put(animation))


def _with_fighter(obj: Object, **fields: object) -> Object:
    return replace(obj, fighter=replace(obj.fighter or Fighter(), **fields))
