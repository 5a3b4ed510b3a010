"""Animations and objects that the game asks for by number, for a level that has none there.

The game does not check that they exist. It plays whatever follows in its tables, or crashes.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Keyframes, Link, Pose
from engine.model.base import FULL_TURN, Table, frozen
from engine.model.explorer import Gun, HeroState
from engine.model.objects import Bone, Object
from engine.model.project import Project
from formats.tr.catalogue import HEROINE, catalogue_of, entry_for
from formats.tr.extra_moves import extra_moves, newly_placed
from formats.tr.games import Game, game_of
from formats.tr.heroine import ARM_LENGTHS, BONE_NAMES
from formats.tr.ids import id_of, number_of
from formats.tr.skeletons import EMPTY_MESH
from formats.tr.skins import merged_meshes, skin_for

_NEAREST_ROLE = {
    **dict.fromkeys(("other death", "third death", "crushed", "impaled"), "death"),
    "swing in": "hang",
}
_HIT_FRAMES = 35
"""The game steps through so many poses of the heroine being hit, however many there are."""

_CARRIED_MODELS = (*range(100, 107), 108, 109)
"""The guns, clips and medipacks in the inventory, which she may bring from another level."""
_INVENTORY_FRAMES = {71: 30, 72: 25, 81: 30, 99: 12, 100: 13, 101: 12, 102: 13, 108: 26, 109: 20}
_PISTOL_MOVES = 1
_ARM_LENGTHS = {Gun.PISTOLS: ARM_LENGTHS[1], Gun.SHOTGUN: ARM_LENGTHS[2]}
_SWITCH_STATES = {
    **dict.fromkeys(("wall switch down", "small switch down", "push button"), HeroState.SWITCH_ON),
    **dict.fromkeys(("wall switch up", "small switch up"), HeroState.SWITCH_OFF),
}
"""From Tomb Raider 2 on, the game starts these by number, and not through a state change."""


def placeholder_animation(obj: Object, number: int, role: str) -> Animation:
    """Return a copy of the animation that is nearest to a role, or else a pose at rest."""
    identifier, name = f"spare-{number}", f"spare {number}"
    rest = obj.roles.get("stand") or next(iter(obj.animations))
    ways = (way for it in obj.sequel_of(rest) for way in it.transitions)
    switching = next((it.to.animation for it in ways if it.goal == _SWITCH_STATES.get(role)), "")
    if nearest := obj.roles.get(_NEAREST_ROLE.get(role, "")) or obj.animations.get(switching):
        return replace(nearest, id=identifier, name=name, role="")
    length = _HIT_FRAMES if role.startswith("hit from") else 1
    return replace(_held_pose(rest, length), id=identifier, name=name, next=Link(rest.id))


def placeholder_objects(before: Project, after: Project) -> Iterator[Object]:
    """Yield the inventory's models and the arms with guns that the level's new objects need."""
    objects, game = {number_of("object", obj.id): obj for obj in after.objects}, game_of(after)
    catalogue = catalogue_of(game)
    shown = {
        model: _inventory_model(model, obj, game)
        for number, model in catalogue.in_inventory.items()
        if (obj := objects.get(number)) and obj.bones and obj.id not in before.objects
    }
    hero, old = objects.get(HEROINE), before.objects.get(id_of("object", HEROINE))
    if hero and hero.bones and not (old and old.bones == hero.bones):
        if any(number not in objects for number in catalogue.menu_models):
            shown = {number: _empty_model(number, game) for number in _menu_models(game)} | shown
        yield from skin_for(hero, after.objects, game)
        yield from _gun_moves(hero, objects, game)
    if moves := extra_moves(objects, newly_placed(before, after)):
        yield moves
    yield from (model for number, model in shown.items() if number not in objects)


def is_placeholder(obj: Object, game: Game) -> bool:
    """Return whether it is one of the inventory's models, with nothing to draw."""
    is_model = number_of("object", obj.id) in _menu_models(game)
    return is_model and not obj.billboards and not any(bone.mesh.tiles for bone in obj.bones)


def _menu_models(game: Game) -> tuple[int, ...]:
    carried = _CARRIED_MODELS if game.original is Game.TR1 else ()
    return (*catalogue_of(game).menu_models, *carried)


def _held_pose(animation: Animation, length: int) -> Animation:
    frames = (Frame(animation.frames[0].picture if animation.frames else Pose(0)),) * length
    keyframes = animation.keyframes
    return Animation("still", "still", state=animation.state, frames=frames, keyframes=keyframes)


def _inventory_model(number: int, pickup: Object, game: Game) -> Object:
    length = _INVENTORY_FRAMES.get(number, 1) if game.original is Game.TR1 else 1
    first = pickup.animations.first() or Animation("", "")
    return Object(
        id_of("object", number),
        f"{pickup.name} in the inventory",
        bones=pickup.bones,
        animations=Table([_held_pose(first, length)]),
    )


def _empty_model(number: int, game: Game) -> Object:
    # Two bones, since the game turns the compass's second as its needle.
    bones = tuple(Bone("spare", parent, (0, 0, 0), EMPTY_MESH) for parent in (-1, 0))
    model = _inventory_model(number, Object("", "", bones=bones), game)
    return replace(model, name=f"Inventory placeholder {number}")


def _gun_moves(hero: Object, objects: dict[int | None, Object], game: Game) -> Iterator[Object]:
    """Yield copies of the heroine with guns in her hands, which the game takes her arms from."""
    entries = catalogue_of(game).entries.items()
    rows = (it.mechanism for number, it in entries if it.mechanism and number in objects)
    held = {number_of("object", it.partner): it.gun for it in rows if it.gun and not it.is_ammo}
    for number, gun in ({_PISTOL_MOVES: Gun.PISTOLS} | held).items():
        assert number is not None
        own = objects.get(number)
        if own is None or len(own.bones) < len(BONE_NAMES):
            name = own.name if own else entry_for(number, game).name
            bones = _holding(hero, own or objects.get(_PISTOL_MOVES))
            animations = _aiming(len(bones), _ARM_LENGTHS.get(gun, (1,)))
            yield Object(id_of("object", number), name, bones=bones, animations=animations)


def _holding(hero: Object, guns: Object | None) -> tuple[Bone, ...]:
    """Return the heroine's bones, with the meshes of some guns added to her hands."""
    held = {bone.name: bone.mesh for bone in guns.bones} if guns else {}
    bones = list(hero.bones)
    for side in ("left", "right"):
        hand = BONE_NAMES.index(f"{side} hand")
        if gun := held.get(f"{side} hand") or held.get(f"{side} forearm"):
            bones[hand] = replace(bones[hand], mesh=merged_meshes(bones[hand].mesh, gun))
    return tuple(bones)


def _aiming(bone_count: int, lengths: Sequence[int]) -> Table[Animation]:
    """Return animations of these lengths in which both arms point ahead."""
    angles = np.zeros((1, bone_count, 3))
    angles[:, [BONE_NAMES.index(f"{side} arm") for side in ("left", "right")], 0] = -FULL_TURN // 4
    pose = Keyframes(1, frozen(np.zeros((1, 3))), frozen(angles), frozen(np.zeros((1, 6))))
    return Table(
        Animation(f"aim-{n}", f"aim {n}", frames=(Frame(Pose(0)),) * length, keyframes=pose)
        for n, length in enumerate(lengths)
    )
