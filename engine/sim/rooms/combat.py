"""Combat in rooms: the targets of an attack, hit detection and damage."""

from engine.model.angles import rotate_xz
from engine.model.events import EventKind
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.sim.shapes import AttackBox, Extent, Hitbox


def targets(world: RoomWorld, attacker: RoomEntity) -> list[RoomEntity]:
    """Return the entities that an attacker can hit: the hero hits all others, and they the hero."""
    hero = world.state.hero
    if attacker is not hero:
        return [hero] if hero and hero.health > 0 else []
    return [
        target
        for target in world.state.entities.values()
        if target.health > 0
        and target.status is not Status.HIDDEN
        and attacker.behaviour.is_player != target.behaviour.is_player
    ]


def strike(world: RoomWorld, attacker: RoomEntity, attack: AttackBox, target: RoomEntity) -> bool:
    """Hit the target if the attack box touches its body, and return whether it does."""
    reach = world_extent(attacker, attack.box)
    if not any(reach.touches(world_extent(target, box)) for box in target.clip_frame.bodies()):
        return False
    hit(world, attacker, target, attack.model.damage)
    if attack.model.sound:
        world.report(EventKind.SOUND, attacker, attack.model.sound)
    return True


def hit(world: RoomWorld, attacker: RoomEntity, target: RoomEntity, damage: int) -> None:
    """Deal damage to the target, and report the hit."""
    attacker.already_hit.add(target.id)
    target.touch()
    target.behaviour.take_damage(world, target, damage)
    world.report(EventKind.HIT, attacker, target.id)


def wound(world: RoomWorld, attacker: RoomEntity, target: RoomEntity, health: int) -> None:
    """Hit the target so that it has exactly this health left, which may be below 0."""
    hit(world, attacker, target, target.health - health)
    target.health = health


def world_extent(entity: RoomEntity, box: Hitbox) -> Extent:
    """Return the axis-aligned bounds, in the level, of one of the entity's boxes."""
    scale = entity.object.scale
    corners = [
        rotate_xz(entity.yaw, round(side * scale), round(along * scale))
        for side in (box.left, box.right)
        for along in (box.back, box.front)
    ]
    xs, zs = [x for x, _ in corners], [z for _, z in corners]
    return Extent(
        entity.x + min(xs),
        entity.x + max(xs),
        entity.y + box.bottom * scale,
        entity.y + box.top * scale,
        entity.z + min(zs),
        entity.z + max(zs),
    )
