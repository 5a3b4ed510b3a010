"""The base classes of the behaviours on a stage."""

from typing import Final

from engine.behaviours.brawler.actions import ACTION_UPDATES
from engine.behaviours.brawler.blocking import try_block, try_counter
from engine.behaviours.brawler.damage import apply_attack, apply_landing_damage
from engine.behaviours.brawler.gaits import go_idle
from engine.behaviours.brawler.grabs import can_grab
from engine.behaviours.brawler.items import collect
from engine.behaviours.brawler.lives import lose_life
from engine.behaviours.brawler.shooting import shoot
from engine.behaviours.brawler.weapons import drop_weapon
from engine.model.animation import Attack
from engine.model.commands import Command, Quake, Shoot, Unsummon, Wield
from engine.model.openbor_enums import Hit
from engine.sim.clips import NO_CLIP
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.behaviour import Answer, StageBehaviour
from engine.sim.stage.flags import PLAYER
from engine.sim.stage.platforms import platform_below, top_of
from engine.sim.stage.playback import play_first, play_role, set_weapon
from engine.sim.stage.traits import PLATFORMS, WALLS
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

THINK_PERIOD: Final = 2


class Brawler(StageBehaviour):
    """The base of all entity types: plays the spawn animation, idles and updates actions."""

    def on_spawn(self, world: StageWorld, actor: Actor) -> None:
        returns = actor.type & PLAYER and world.now > 0
        play_first(world, actor, ("respawn", "spawn") if returns else ("spawn", "respawn"))
        actor.can_be_held = self.can_be_held and actor.traits.variety != "notgrab"
        self.enter(world, actor)
        if actor.clip is NO_CLIP:
            go_idle(world, actor)
        if actor.clip is NO_CLIP:
            play_first(world, actor, tuple(actor.clips.roles))
        actor.traits.score_multiplier = max(actor.traits.score_multiplier, 0)
        _find_first_base(world, actor)

    def enter(self, world: StageWorld, actor: Actor) -> None:
        """Do this type's own setup, after any spawn animation has started."""

    def think(self, world: StageWorld, actor: Actor) -> None:
        """Update the current action, schedule the next thought, and call `decide`."""
        if actor.action is not Action.FREE:
            ACTION_UPDATES[actor.action](world, actor)
            # A player who comes back takes over the thought of the one that it replaces.
            actor = actor.handle.actor
        if actor.behaviour.thinks and not actor.is_gone:
            if actor.clock.next_think <= world.now:
                is_fast = actor.motion.speed_factor > 1
                period = world.combat.missile_think_period if is_fast else THINK_PERIOD
                actor.clock.next_think = world.now + period
            if actor.is_controlled:
                actor.behaviour.decide(world, actor)

    def go_idle(self, world: StageWorld, actor: Actor) -> None:
        go_idle(world, actor)

    def despawn(self, world: StageWorld, actor: Actor, cause: str) -> None:
        if actor.type & PLAYER:
            lose_life(world, actor)
        else:
            world.kill(actor, cause)

    def on_command(self, world: StageWorld, actor: Actor, command: Command) -> None:
        if isinstance(command, Shoot):
            shoot(world, actor, command)
        elif isinstance(command, Wield):
            drop_weapon(world, actor, 0, keeps_model=True)
            set_weapon(world, actor, command.weapon)
            if not command.keeps_playing:
                go_idle(world, actor)
        elif isinstance(command, Quake):
            world.memory.scenery.quake = _quake_strength(actor, command)
        elif isinstance(command, Unsummon) and (summoned := actor.summoned):
            if not world.deal_all_health(summoned, "sub_entity_unsummon"):
                world.kill(summoned, "UNSUMMON")
            actor.summoned = None

    def take_landing_damage(self, world: StageWorld, actor: Actor) -> None:
        apply_landing_damage(world, actor)

    def on_attack_hit(self, world: StageWorld, actor: Actor, target: Actor, blocked: bool) -> None:
        if follow_up := actor.animation.follow_up:
            is_foe = world.is_hostile(target, actor)
            survives = is_foe and target.health > 0
            conditions: dict[int, bool] = {
                Hit.ON_FOE: is_foe,
                Hit.CLEAN: survives and not blocked,
                Hit.GRABBABLE: survives and not blocked and can_grab(world, actor, target),
                Hit.BLOCKED: survives and blocked,
            }
            if conditions.get(follow_up.condition, True):
                play_role(world, actor, follow_up.animation, restart=True)


class Combatant(Brawler):
    """The base of entity types that can be hurt."""

    can_be_hurt = True

    def answer(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> Answer:
        if try_block(world, actor, attacker, attack):
            return Answer.BLOCKS
        return Answer.COUNTERS if try_counter(world, actor, attacker, attack) else Answer.TAKES

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        return apply_attack(world, actor, attacker, attack)

    def take_item(self, world: StageWorld, actor: Actor, item: Actor) -> None:
        collect(world, actor, item)


def _find_first_base(world: StageWorld, actor: Actor) -> None:
    """Put a new actor's base on the platform or wall under it, or move it out of a tall wall."""
    subject_to, x, z = actor.traits.subject_to, actor.x, actor.z
    if subject_to & PLATFORMS and (under := platform_below(world, actor, x, z, actor.y)):
        actor.floor = top_of(under)
    elif subject_to & WALLS and (wall := world.terrain.tallest_wall(x, z)):
        if wall.height <= world.setting.options.max_wall_height:
            actor.floor = wall.height
        else:
            left, right = wall.edges(f32(wall.z - z))
            world.index.move_to(actor, right if abs(left - x) > abs(right - x) else left, z)


def _quake_strength(actor: Actor, quake: Quake) -> int:
    """Return a quake's strength. A negative one goes down and up on the frames in turn."""
    earlier = actor.clip.animation.frames[: actor.frame]
    count = sum([quake in frame.commands for frame in earlier])
    return quake.strength if count % 2 else abs(quake.strength)
