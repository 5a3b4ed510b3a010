"""The base classes of the behaviours on a stage."""

from dataclasses import replace
from typing import Final

from engine.behaviours.brawler.actions import ACTION_UPDATES
from engine.behaviours.brawler.damage import apply_attack, deal_damage
from engine.behaviours.brawler.grabs import can_grab
from engine.behaviours.brawler.moves import equip_weapon, go_idle, play_role, set_weapon
from engine.model.animation import Attack
from engine.model.commands import Command, Shoot, Wield
from engine.model.openbor_enums import Hit
from engine.sim.clips import NO_CLIP
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.platforms import platform_below, top_of
from engine.sim.stage.stats import SubjectTo
from engine.sim.stage.world import StageWorld

GROUNDED: Final = SubjectTo(
    feels_gravity=True,
    feels_walls=True,
    feels_holes=True,
    feels_platforms=True,
    feels_far_limit=True,
    feels_near_limit=True,
)
FALLS_TO_BASE: Final = SubjectTo(feels_gravity=True, keeps_base=True)
ON_FOOT: Final = replace(GROUNDED, feels_obstacles=True, bounces=True)

_SPAWN_ANIMATIONS: Final = ("spawn", "respawn")
_THROW_HEIGHT: Final = 70
_TOSS_SPEED: Final = 4.0


class Brawler(StageBehaviour):
    """The base of all entity types: plays the spawn animation, idles and updates actions."""

    def on_spawn(self, world: StageWorld, actor: Actor) -> None:
        returns = actor.player is not None and world.state.tick > 0
        play_role(world, actor, *(reversed(_SPAWN_ANIMATIONS) if returns else _SPAWN_ANIMATIONS))
        self.enter(world, actor)
        if actor.clip is NO_CLIP:
            play_role(world, actor, "idle", *actor.object.roles)
        feels = actor.subject_to
        if feels.feels_platforms and (
            under := platform_below(world, actor, actor.x, actor.z, actor.y + 1)
        ):
            actor.floor += top_of(under)
        elif feels.feels_walls and (wall := world.terrain.wall_at(actor.x, actor.z)):
            actor.floor += wall

    def enter(self, world: StageWorld, actor: Actor) -> None:
        """Do this type's own setup, after any spawn animation has started."""

    def think(self, world: StageWorld, actor: Actor) -> None:
        """Update the current action, schedule the next call, and call `decide`."""
        if update := ACTION_UPDATES.get(actor.action):
            update(world, actor)
            if actor.is_gone:
                return
        actor.clock.next_think = world.state.tick + actor.clock.think_period
        if actor.is_controlled and not actor.is_dead:
            self.decide(world, actor)

    def end_spawn_animation(self, world: StageWorld, actor: Actor) -> None:
        if actor.action is Action.FREE and actor.clip.role in _SPAWN_ANIMATIONS:
            self.rest(world, actor)

    def rest(self, world: StageWorld, actor: Actor) -> None:
        """Go idle after the spawn animation."""
        go_idle(world, actor)

    def decide(self, world: StageWorld, actor: Actor) -> None:
        """Choose what to do next, from the buttons or the AI."""

    def walk_off(self, world: StageWorld, actor: Actor) -> bool:
        if actor.has_role("walkoff"):
            actor.action = Action.WALK_OFF
        return play_role(world, actor, "walkoff")

    def on_command(self, world: StageWorld, actor: Actor, command: Command) -> None:
        if isinstance(command, Wield):
            set_weapon(world, actor, command.weapon)
        elif isinstance(command, Shoot):
            _shoot(world, actor, command)

    def on_attack_hit(self, world: StageWorld, actor: Actor, target: Actor, blocked: bool) -> None:
        if follow_up := actor.animation.follow_up:
            is_foe = target.side in actor.hunts
            is_clean = is_foe and not target.is_dead and not blocked
            conditions: dict[int, bool] = {
                Hit.ON_FOE: is_foe,
                Hit.CLEAN: is_clean,
                Hit.GRABBABLE: is_clean and can_grab(actor, target),
                Hit.BLOCKED: is_foe and blocked,
            }
            if conditions.get(follow_up.condition, True):
                play_role(world, actor, follow_up.animation, restart=True)


class Combatant(Brawler):
    """The base of entity types that walk, collide, and can be hurt and grabbed."""

    subject_to = ON_FOOT
    collides = True
    can_be_hurt = True
    can_be_held = True

    def enter(self, world: StageWorld, actor: Actor) -> None:
        if actor.clip is not NO_CLIP:
            actor.action = Action.SPAWN
        if actor.entry and actor.entry.weapon:
            equip_weapon(world, actor, actor.entry.weapon)

    def take_hit(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        return apply_attack(world, actor, attacker, attack)

    def lose_health(self, world: StageWorld, actor: Actor, damage: int) -> None:
        deal_damage(world, actor, actor, damage)

    def blocks(self, world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
        unblocked_reason = "it cannot be blocked" if attack.unblockable else ""
        if actor.facing == attacker.facing and not actor.fighter.blocks_behind:
            unblocked_reason = "it came from behind"
        if blocks := not unblocked_reason and self.is_blocking(world, actor):
            reason = Phrase("{} blocked {}'s attack", actor.name, attacker.name)
            record_reason(world, actor, "block", reason)
        elif actor.action is Action.BLOCK:
            reason = Phrase("{}'s attack was not blocked: {}", attacker.name, unblocked_reason)
            record_reason(world, actor, "block", reason)
        return blocks

    def is_blocking(self, world: StageWorld, actor: Actor) -> bool:
        """Return whether the actor is blocking. The AI may start to block here."""
        return actor.action is Action.BLOCK


def _shoot(world: StageWorld, actor: Actor, shot: Shoot) -> None:
    """Create the missile of a shoot, throw or toss frame, and use up one of the weapon's shots."""
    fighter, objects = actor.fighter, world.project.objects
    defaults = (
        (fighter.bomb, "bomb")
        if shot.style == "toss"
        else (fighter.missile, fighter.star, "knife", "shot")
    )
    if name := next((each for each in (shot.object, *defaults) if each in objects), ""):
        height = actor.y + (shot.up or _THROW_HEIGHT)
        if missile := world.create(name, actor.x, height, actor.z, actor.facing, "pshot"):
            missile.side = "pshot" if actor.player is not None else actor.side
            missile.owner = actor.owner or actor.id
            own = actor.stats.hurts
            missile.hurts = actor.behaviour.hurts if own is None else own
            missile.vy = _TOSS_SPEED if shot.style == "toss" else 0.0
            world.add(missile)
    if actor.weapon.shots:
        actor.weapon.shots -= 1
        if not actor.weapon.shots:
            set_weapon(world, actor, 0)
