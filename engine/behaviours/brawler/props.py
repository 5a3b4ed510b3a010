"""The entity types that do not fight: scenery, items, obstacles, traps, steam and text."""

from typing import Final

from engine.behaviours.brawler.ai.flight import is_off_screen
from engine.behaviours.brawler.base import Brawler, Combatant
from engine.behaviours.brawler.damage import check_death, deal_damage
from engine.behaviours.brawler.gaits import walk
from engine.model.animation import Attack
from engine.sim.stage import flags
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import toss
from engine.sim.stage.lost import PIT_DEPTH
from engine.sim.stage.playback import play_role
from engine.sim.stage.players import add_score
from engine.sim.stage.traits import BLINKS, KEEPS_BASE, SECOND
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_WALKS_OFF_BY: Final = 80
_FLIES_OFF_BY: Final = 200
_FLYING_DEBRIS: Final = 4


class Fixture(Brawler):
    """An item, an `endlevel` or a panel. It only animates, and nothing stops its moves."""


class Prop(Brawler):
    """OpenBOR's `type none`, which only animates."""

    collides = True

    def enter(self, world: StageWorld, actor: Actor) -> None:
        if actor.has_role("walk"):
            actor.behaviour = world.behaviour("passer-by")
            actor.vx = actor.ahead(actor.traits.speed)
            walk(world, actor, "walk")
        else:
            actor.motion.speed_factor = 2.0


class PasserBy(Prop):
    """A `type none` with a `walk`. It crosses the screen, and is removed."""

    thinks = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if is_off_screen(world, actor, _WALKS_OFF_BY):
            world.kill(actor, "WALK_OUT_OF_BOUNDS")


class RunawayAnimal(Brawler):
    """An `animal` that has been lost for the last time."""

    thinks = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        walk(world, actor, "walk")
        if is_off_screen(world, actor, _WALKS_OFF_BY):
            world.kill(actor, "ANIMAL_RUN_OUT_OF_BOUNDS")
        else:
            world.index.move_to(actor, f32(actor.x + actor.ahead(actor.traits.speed)), actor.z)


class Text(Brawler):
    """OpenBOR's `type text`. All others are frozen until its animation ends."""

    thinks = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if not actor.animating:
            world.kill(actor, "TEXT_ANIMATION_COMPLETE")


class Steamer(Brawler):
    """OpenBOR's `type steamer`, which gives off the model `steam`."""

    thinks = True

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.floor = actor.y

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if steam := world.spawn("steam", actor.x, actor.y, actor.z, -1):
            steam.behaviour, steam.origin, steam.floor = world.behaviour("steam"), "STEAM", actor.y
            steam.traits.subject_to |= KEEPS_BASE
            world.scripts.fire(steam, "onspawnscript")
        actor.clock.next_think = world.now + SECOND // 10 + (world.state.rng.roll() & 31)


class Steam(Prop):
    """What a steamer gives off. It rises until its animation ends."""

    thinks = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if actor.animating:
            actor.y = actor.floor = f32(actor.floor + 1)
        else:
            world.kill(actor, "STEAM_ANIMATION_COMPLETE")


class Trap(Combatant):
    """OpenBOR's `type trap`: it stays where it is, and its attacks hit everyone."""

    thinks = True
    can_be_held = True

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.motion.speed_factor = 2.0

    def decide(self, world: StageWorld, actor: Actor) -> None:
        actor.stance.attacking = flags.ACTIVE


class Obstacle(Combatant):
    """OpenBOR's `type obstacle`. It shows no pain, and breaks once its health is gone."""

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.is_dead = actor.health <= 0

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        if actor.y <= PIT_DEPTH:
            world.kill(actor, "TAKE_DAMAGE_OBSTACLE_PIT")
            return False
        attacker.oppose(actor)
        deal_damage(world, actor, attacker, attack)
        actor.player = attacker.player
        add_score(world, attacker.player, attack.damage * actor.traits.score_multiplier)
        if actor.health <= 0:
            check_death(world, actor)
            _break(world, actor, 1.0 if attacker.x < actor.x else -1.0)
        actor.clock.next_think = world.now + 1
        return True


class Debris(Obstacle):
    """A broken obstacle. It falls and is removed, or with `subtype flydie` leaves the screen."""

    thinks = True

    def decide(self, world: StageWorld, actor: Actor) -> None:
        if actor.traits.variety == "flydie":
            if is_off_screen(world, actor, _FLIES_OFF_BY):
                world.kill(actor, "OBSTACLE_FLY_OUT_OF_BOUNDS")
        elif not actor.is_in_air:
            actor.stop()
            if not (actor.animating and actor.has_role("death")):
                world.kill(actor, "OBSTACLE_FALL_NO_DEATH_ANIMATION")


def _break(world: StageWorld, actor: Actor, direction: float) -> None:
    actor.behaviour, actor.stance.attacking = world.behaviour("debris"), flags.ACTIVE
    if actor.traits.variety == "flydie":
        actor.vx = direction * _FLYING_DEBRIS
        play_role(world, actor, "fall")
        return
    actor.vx = direction
    if not play_role(world, actor, "death"):
        toss(world, actor, actor.traits.jump_height / 1.333)
        play_role(world, actor, "fall")
    actor.effects.is_blinking |= bool(actor.traits.death & BLINKS)
