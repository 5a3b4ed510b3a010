"""The entity types that the AI controls: enemies, npcs and bikers."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.brawler.ai import thought
from engine.behaviours.brawler.ai.flight import start_riding
from engine.behaviours.brawler.base import Combatant
from engine.behaviours.brawler.damage import check_death, deal_damage, note_hit_in_back
from engine.behaviours.brawler.reactions import show_pain
from engine.model.animation import Attack
from engine.model.stage import Spawn
from engine.sim.clips import NO_CLIP
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.lost import PIT_DEPTH
from engine.sim.stage.playback import play_role
from engine.sim.stage.spawning import spawn_entry
from engine.sim.stage.traits import ROOTED
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_OFF_SCREEN: Final = 30
_POINTS_FOR_DAMAGE: Final = 5
_RIDER_HEIGHT: Final = 10
_DEFAULT_RIDER: Final = "k'"


class Computer(Combatant):
    """The base of all that the AI moves, missiles too."""

    thinks = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        thought.decide(world, actor)

    def explain(self, world: StageWorld, actor: Actor) -> Iterator[str]:
        return thought.explain(world, actor)


class Enemy(Computer):
    """OpenBOR's `type enemy` and `type npc`, which differ only in whom they fight."""

    collides = True
    can_be_held = True

    def for_variety(self, world: StageWorld, variety: str) -> StageBehaviour:
        return world.behaviour(variety) if variety in ("biker", "arrow") else self

    def enter(self, world: StageWorld, actor: Actor) -> None:
        traits, terrain = actor.traits, world.terrain
        traits.speed = 0.0 if traits.subject_to & ROOTED else traits.speed or 1.0
        if actor.type & flags.ENEMY:
            traits.score_multiplier = traits.score_multiplier or _POINTS_FOR_DAMAGE
        if actor.clip is not NO_CLIP:
            actor.action = Action.SPAWN
            return
        along = actor.x - world.memory.camera_x
        is_seen = -_OFF_SCREEN < along < terrain.screen_width + _OFF_SCREEN and not actor.y
        is_dropped = world.stage.drops_enemies_in and (is_seen or world.setting.is_lift)
        if is_dropped:
            actor.y = f32(actor.y + f32(terrain.screen_height + world.state.rng.fraction(40)))
        if is_dropped or (actor.is_in_air and world.combat.jumps_when_dropped):
            actor.action = Action.DROP
            play_role(world, actor, "jump")


class Biker(Computer):
    """An enemy of `subtype biker`, which rides to and fro until a hit throws its rider off."""

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.stance.attacking, actor.motion.speed_factor = flags.ACTIVE, 2.0
        start_riding(world, actor)

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if actor.is_dead:
            actor.vx = actor.ahead(2)
        else:
            thought.decide(world, actor)

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        if actor.is_dead:
            return False
        if actor.y < PIT_DEPTH:
            world.kill(actor, "TAKE_DAMAGE_BIKER_PIT")
            return False
        if attacker is not actor:
            attacker.oppose(actor)
        if attack.painless:
            deal_damage(world, actor, attacker, attack)
            if actor.health > 0:
                return True
        note_hit_in_back(actor, attacker)
        show_pain(world, actor, actor.damage.kind, restart=True)
        actor.stance.attacking = flags.ACTIVE
        _throw_rider_off(world, actor, attacker, attack)
        actor.health = 0
        check_death(world, actor)
        return True


def _throw_rider_off(world: StageWorld, bike: Actor, attacker: Actor, attack: Attack) -> None:
    """Spawn a bike's rider, with its name, health and colours, and pass the blow on to it."""
    entry = Spawn(
        "",
        object=bike.fighter.rider or _DEFAULT_RIDER,
        y=bike.y + _RIDER_HEIGHT,
        alias=bike.name,
        health=bike.max_health,
        remap=bike.effects.remap,
        boss=bike.is_boss,
    )
    rider = spawn_entry(world, entry, "BIKER")
    if rider is None:
        return
    world.index.move_to(rider, bike.x, bike.z)
    rider.y, rider.yaw, rider.is_down = bike.y, bike.yaw, True
    # A biker that is its own rider would pass the blow on without end.
    if not rider.behaviour.can_be_hurt or rider.traits.variety == "biker":
        rider.health -= attack.damage
    else:
        # The blow meets the bike's defense, which doubles it.
        own, rider.traits.defenses = rider.traits.defenses, bike.traits.defenses
        rider.behaviour.take_hit(world, rider, attacker, attack)
        rider.traits.defenses = own
