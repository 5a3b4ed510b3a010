"""Whom an actor goes after: its target, an attacker to block, or an item to pick up."""

from typing import Final

from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import INTANGIBLE, ITEM
from engine.sim.stage.spatial_index import in_update_order
from engine.sim.stage.stats import RangedMove
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_SIGHT: Final = 9999.0
_SPREAD: Final = 24
"""Foes in up to this many strips of the index are quicker to go through than to look up."""
_SEARCH_RADII: Final = (16.0, 64.0, 256.0)


def distance(actor: Actor, other: Actor) -> float:
    """Return how far apart two actors are along X, plus how far along Z."""
    return f32(f32(abs(other.x - actor.x)) + f32(abs(other.z - actor.z)))


def find_target(world: StageWorld, actor: Actor, detection: int = 0) -> Actor | None:
    """Return the foe that an actor goes after. `detection` is added to its own.

    That is the first in update order. A later one replaces it if it is nearer and on the side
    that the actor faces, or if the choice so far cannot be hit.
    """
    foes = world.index.members(actor.traits.hunts)
    is_spread = len(foes) > _SPREAD and world.index.strips_in_use(actor.traits.hunts) > _SPREAD
    sure = _surely_chosen(world, actor, detection) if is_spread else None
    if sure is None:
        return _choose(world, actor, foes, detection)
    return sure if _is_firm(sure) else _choose_after(world, actor, sure, detection)


def find_target_for(
    world: StageWorld, actor: Actor, move: RangedMove | None, detection: int = 0
) -> Actor | None:
    """Return the target among the foes in a move's range, or None without that move."""
    found = _in_range(world, actor, move, actor.traits.hunts) if move else None
    return _choose(world, actor, tuple(found), detection) if found else None


def find_attacker(world: StageWorld, actor: Actor, block: RangedMove) -> Actor | None:
    """Return the nearest actor in a block's range that has a blockable attack box out."""
    nearest = None
    for other in _in_range(world, actor, block, -1):
        is_threat = other.stance.attacking and world.is_among(other.traits.hurts, other, actor)
        if (
            is_threat
            and _is_seen(actor, other, 0)
            and any(not it.model.unblockable for it in other.clip_frame.attacks())
            and (nearest is None or distance(actor, other) < distance(actor, nearest))
        ):
            nearest = other
    return nearest


def find_homing_target(world: StageWorld, actor: Actor) -> Actor | None:
    """Return the nearest foe that a missile can hit, within the range of its `walk`."""
    walk, nearest = actor.stats.move("walk"), None
    least, most = (walk.least, walk.most) if walk else (0, 999)
    for other in world.index.members(actor.traits.hunts):
        if (
            other is not actor
            and other is not actor.owner
            and other.is_vulnerable
            and world.is_hostile(actor, other)
            and least <= distance(actor, other) <= most
            and (nearest is None or distance(actor, other) < distance(actor, nearest))
        ):
            nearest = other
    return nearest


def find_item(world: StageWorld, actor: Actor) -> Actor | None:
    """Return the nearest item within half a screen that the AI wants."""
    nearest, least = None, float(world.terrain.screen_width // 2)
    for item in world.index.members(ITEM):
        variety = item.traits.variety
        is_wanted = variety in ("weapon", "project") or (
            item.health and actor.health < actor.max_health
        )
        is_seen = item.traits.stealth <= actor.traits.detection
        if is_wanted and is_seen and distance(actor, item) < least and can_take(world, actor, item):
            nearest, least = item, distance(actor, item)
    return nearest


def can_take(world: StageWorld, actor: Actor, item: Actor) -> bool:
    """Return whether an actor can pick an item up, and has a hand and a model for a weapon."""
    variety, weapons = item.traits.variety, actor.fighter.weapons
    is_touched = variety == "touch" and world.is_among(item.traits.hurts, item, actor)
    if (
        not item.is_vulnerable
        or item.effects.is_blinking
        or not (is_touched or actor.has_role("get"))
    ):
        return False
    if variety == "weapon":
        number = item.traits.weapon_number
        has_model = 0 < number <= len(weapons) and weapons[number - 1] in world.project.objects
        return actor.weapon is None and (has_model or (number == 0 and bool(weapons)))
    return variety != "project" or actor.weapon is None


def _in_range(world: StageWorld, actor: Actor, move: RangedMove, types: int) -> list[Actor]:
    one, other = actor.x + actor.ahead(move.least), actor.x + actor.ahead(move.most)
    near = world.index.between(min(one, other) - 2, max(one, other) + 2, types)
    return in_update_order([it for it in near if move.reaches(actor, it)])


def _is_seen(actor: Actor, other: Actor, detection: int) -> bool:
    is_hidden = other.traits.stealth > actor.traits.detection + detection
    return other is not actor and not other.is_dead and not is_hidden


def _is_firm(foe: Actor) -> bool:
    """Return whether a foe can be hit, so that only a nearer one ahead replaces it as a target."""
    return foe.is_vulnerable and not foe.effects.invincibility & INTANGIBLE


def _is_choosable(world: StageWorld, actor: Actor, foe: Actor, detection: int) -> bool:
    is_in_sight = 0 < distance(actor, foe) < _SIGHT
    return is_in_sight and _is_seen(actor, foe, detection) and world.is_hostile(actor, foe)


def _surely_chosen(world: StageWorld, actor: Actor, detection: int) -> Actor | None:
    """Return a foe that `_choose` takes on its way whatever came before, or None if unsure.

    That is the nearest one ahead, unless one behind that is no further may be the choice by then.
    """
    x, faces_right = actor.x, actor.yaw > 0
    for radius in _SEARCH_RADII:
        near = world.index.between(x - radius - 1, x + radius + 1, actor.traits.hunts)
        ahead, least = None, radius
        for foe in near:
            if (x < foe.x) == faces_right and (apart := distance(actor, foe)) <= least:
                is_better = ahead is None or apart < least or foe.slot < ahead.slot
                if is_better and _is_choosable(world, actor, foe, detection):
                    ahead, least = foe, apart
        if ahead is not None:
            for foe in near:
                is_rival = (x < foe.x) != faces_right and foe.slot < ahead.slot
                if is_rival and distance(actor, foe) <= least and _is_firm(foe):
                    # A foe behind is taken only while the choice so far is not firm.
                    before = _next_choosable(world, actor, foe, -1, detection)
                    if before is None or not _is_firm(before):
                        return None
            return ahead
    return None


def _choose_after(world: StageWorld, actor: Actor, chosen: Actor, detection: int) -> Actor:
    """Return what `_choose` ends with once it has taken a foe, without going through them all."""
    x, faces_right = actor.x, actor.yaw > 0
    while True:
        following = None
        if _is_firm(chosen):
            least = distance(actor, chosen)
            for foe in world.index.between(x - least - 1, x + least + 1, actor.traits.hunts):
                is_next = chosen.slot < foe.slot and (
                    following is None or foe.slot < following.slot
                )
                is_nearer = is_next and (x < foe.x) == faces_right and distance(actor, foe) < least
                if is_nearer and _is_choosable(world, actor, foe, detection):
                    following = foe
        else:
            following = _next_choosable(world, actor, chosen, 1, detection)
        if following is None:
            return chosen
        chosen = following


def _next_choosable(
    world: StageWorld, actor: Actor, foe: Actor, step: int, detection: int
) -> Actor | None:
    """Return the choosable foe that is updated after this one, or with a step of -1 before it."""
    slots, place = world.memory.slots, foe.slot + step
    while 0 <= place < len(slots):
        other = slots[place]
        is_foe = other.type & actor.traits.hunts and not other.is_gone
        if is_foe and _is_choosable(world, actor, other, detection):
            return other
        place += step
    return None


def _choose(
    world: StageWorld, actor: Actor, foes: tuple[Actor, ...], detection: int
) -> Actor | None:
    chosen, least, is_firm = None, 0.0, False
    x, faces_right = actor.x, actor.yaw > 0
    for other in foes:
        # The first test is cheap, and rules out most of a crowd.
        if is_firm and ((x < other.x) != faces_right or abs(other.x - x) > least + 1):
            continue
        apart = distance(actor, other)
        if (
            0 < apart < (least if is_firm else _SIGHT)
            and _is_seen(actor, other, detection)
            and world.is_hostile(actor, other)
        ):
            chosen, least = other, apart
            is_firm = _is_firm(other)
    return chosen
