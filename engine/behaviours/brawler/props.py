"""The entity types that do not fight: scenery, items and obstacles."""

from math import inf
from typing import Final

from engine.behaviours.brawler.base import FALLS_TO_BASE, GROUNDED, Brawler
from engine.behaviours.brawler.damage import deal_damage
from engine.behaviours.brawler.moves import play_role
from engine.model.animation import Attack
from engine.model.openbor_enums import Remains
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.gravity import toss
from engine.sim.stage.lost import PIT_DEPTH
from engine.sim.stage.stats import SubjectTo
from engine.sim.stage.world import StageWorld

_FIXED: Final = SubjectTo(keeps_base=True)
_WALKS_OFF_BY: Final = 80
_FLYING_DEBRIS: Final = 4


class Fixture(Brawler):
    """An entity that stays where it is put, in the air too."""

    subject_to = _FIXED

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.floor = actor.y


class Prop(Brawler):
    """An entity that only animates. If it has a `walk`, it crosses the screen and is removed."""

    subject_to = FALLS_TO_BASE
    collides = True

    def enter(self, world: StageWorld, actor: Actor) -> None:
        if actor.has_role("walk"):
            actor.vx = f32(actor.fighter.speed * actor.facing)
            play_role(world, actor, "walk")
        else:
            actor.clock.think_period, actor.motion.speed_factor = 1, 2

    def rest(self, world: StageWorld, actor: Actor) -> None:
        play_role(world, actor, "idle")

    def decide(self, world: StageWorld, actor: Actor) -> None:
        along = actor.x - world.memory.camera_x
        is_walking = actor.motion.speed_factor == 1
        if is_walking and not -_WALKS_OFF_BY <= along <= world.stage.screen[0] + _WALKS_OFF_BY:
            world.remove(actor)


class Item(Brawler):
    """OpenBOR's `type item`, which lies on the ground until it is picked up."""

    subject_to = GROUNDED

    def enter(self, world: StageWorld, actor: Actor) -> None:
        actor.clock.think_period = 1


class Obstacle(Item):
    """OpenBOR's `type obstacle`, which breaks when its health runs out.

    With none, it never does.
    """

    can_be_hurt = True
    hurts: tuple[str, ...] = ("player", "enemy", "obstacle")
    hurts_when_thrown: tuple[str, ...] = ("player", "enemy", "obstacle")

    def enter(self, world: StageWorld, actor: Actor) -> None:
        super().enter(world, actor)
        actor.is_dead = actor.health <= 0 and not (actor.entry and actor.entry.health > 0)

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        if actor.y <= PIT_DEPTH or (actor.is_dead and actor.action is not Action.BREAK):
            world.remove(actor)
            return False
        if actor.is_dead:
            return False
        deal_damage(world, actor, attacker, attack.damage)
        actor.clock.next_think = world.state.tick + 1
        if actor.is_dead:
            actor.action, actor.clock.think_period = Action.BREAK, 2
            actor.vx = 1.0 if attacker.x < actor.x else -1.0
            if actor.fighter.variety == "flydie":
                actor.vx *= _FLYING_DEBRIS
                play_role(world, actor, "fall")
                return True
            if not play_role(world, actor, "death"):
                toss(world, actor, actor.fighter.jump_height / 1.333)
                play_role(world, actor, "fall")
            actor.effects.blink_until = (
                inf if actor.fighter.remains == Remains.BLINK_AT_ONCE else 0.0
            )
        return True
