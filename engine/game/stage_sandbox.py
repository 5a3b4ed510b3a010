"""A game on a stage that can be set up by hand, as the bench does to show one animation."""

import re

from engine.behaviours.brawler.ai.attacks import LEAP_SPEED
from engine.behaviours.brawler.controls.ground import jump_speeds
from engine.behaviours.brawler.damage import knock_down
from engine.behaviours.brawler.gaits import end_action
from engine.behaviours.brawler.grabs import place_for_grab, resume_grab, throw
from engine.behaviours.brawler.moves import jump
from engine.game.stage import StageGame
from engine.game.views import ActorView
from engine.model.animation import Animation, Attack, Box
from engine.model.base import Id
from engine.model.project import Project
from engine.play import play_stage
from engine.sim.clips import NO_CLIP
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.playback import play_clip, set_weapon
from engine.sim.stage.state import Party

FIGHTERS = ("player", "enemy", "npc")
_JUMPS = re.compile(r"(forward|run)?jump")
_AIR_MOVES = re.compile(r"(run)?jump(attack[0-9]*|forward|special)")
_FORWARD_TWINS = {"jump": "forwardjump", "jumpattack": "jumpforward"}
"""With its twin, a player's move is only ever seen in a jump on the spot."""
_FALLS = re.compile(r"(back)?(fall[0-9]*|burn|shock)")
HOLDS = re.compile(r"throw|grab((attack|forward|backward|up|down)2?|(back)?walk)?")
_GAITS = {"walk": (1, 0), "run": (1, 0), "backwalk": (-1, 0), "up": (0, -0.5), "down": (0, 0.5)}
_USUAL_BLOW = Attack(Box(0, 0, 0, 0))


class StageSandbox(StageGame):
    """A run with one actor as its subject: the player, or else one that stands at `at`."""

    def __init__(
        self, project: Project, stage: Id, subject: Id, at: tuple[int, int], is_player: bool
    ) -> None:
        super().__init__(play_stage(project, stage, party=Party([subject] * is_player)))
        self._x, self._z = at
        actor = self._world.state.hero or self._add_uncontrolled(subject, 0, 1)
        assert actor is not None
        self._subject = actor
        self._dummy: Actor | None = None
        self._in_the_air: Animation | None = None

    @property
    def subject(self) -> ActorView:
        return self._subject

    def wield(self, weapon: int) -> None:
        """Give the subject one of its weapons."""
        set_weapon(self._world, self._subject, weapon)

    def spawn(self, obj: Id, ahead: float, up: float) -> None:
        self._world.spawn(obj, self._x + ahead, up, self._z, 1)

    def add_dummy(self, obj: Id, ahead: float) -> None:
        """Add an opponent that faces the subject, and does nothing by itself."""
        hurts = self._subject.traits.hurts
        side = "player" if hurts & flags.PLAYER and not hurts & flags.ENEMY else "enemy"
        if dummy := self._add_uncontrolled(obj, ahead, -1 if ahead >= 0 else 1, side):
            dummy.y = dummy.floor
            end_action(self._world, dummy)
        self._dummy = dummy

    def begin_move(self, animation: Animation) -> None:
        """Make the subject play an animation, as its behaviour would begin it."""
        if not (self._dummy and self._begin_holding(animation, self._dummy)):
            self._begin(animation)

    def continue_move(self) -> None:
        """Cut to a jumping attack half way through the jump's rise. Call it before each tick."""
        actor = self._subject
        if not actor.animating:
            actor.opponent = None  # The AI would back away from it, which is no part of the move.
        is_rising = actor.action is Action.JUMP and actor.vy > 0
        if self._in_the_air and is_rising and actor.vy <= actor.motion.pending_jump[0] / 2:
            self._cut_to(self._in_the_air)
            self._in_the_air = None

    def _add_uncontrolled(self, obj: Id, ahead: float, facing: int, side: str = "") -> Actor | None:
        if actor := self._world.spawn(obj, self._x + ahead, 0, self._z, facing, side):
            actor.is_controlled = False
            self._world.scripts.fire(actor, "onspawnscript")
        return actor

    def _begin_holding(self, animation: Animation, dummy: Actor) -> bool:
        """Begin a move with the dummy in hand. Return False if it is not that kind of move."""
        world, actor, role = self._world, self._subject, animation.known_as
        distance = actor.fighter.grab_distance
        if not (
            HOLDS.fullmatch(role) and place_for_grab(world, actor, dummy, distance, pulls=True)
        ):
            return False
        actor.hold(dummy)
        actor.action, dummy.action, actor.stance.idling = Action.HOLD, Action.HELD, 0
        resume_grab(world, actor, dummy)
        if role == "throw":
            throw(world, actor, dummy)
            return True
        if role != "grab" and not role.endswith("walk"):
            # The last of a hold's strikes lets go.
            actor.action, actor.combo.steps[0] = Action.HOLD_ATTACK, int(not role.endswith("2"))
            actor.stance.attacking = flags.ACTIVE
        self._cut_to(animation)
        return True

    def _begin(self, animation: Animation) -> None:
        """Begin a move with the jump, knockdown or speed that its role has in the game."""
        world, actor, role = self._world, self._subject, animation.known_as
        traits, roles, is_player = actor.traits, actor.object.roles, actor.behaviour.is_player
        actor.action = Action.FREE
        if _JUMPS.fullmatch(role) or _AIR_MOVES.fullmatch(role):
            height, speed = traits.jump_height, LEAP_SPEED
            if is_player:
                height, speed = jump_speeds(traits, is_running=role.startswith("run"))
                speed *= _FORWARD_TWINS.get(role, "") not in roles
            if is_player and _AIR_MOVES.fullmatch(role) and "jump" in roles:
                lead = ("runjump",) * role.startswith("run") + ("forwardjump",) * bool(speed)
                jump(
                    world, actor, height, speed, 0, next((it for it in lead if it in roles), "jump")
                )
                self._in_the_air = animation
            else:
                jump(world, actor, height, speed, 0, role)
            return
        if _FALLS.fullmatch(role) and "fall" in roles and actor.behaviour.can_be_held:
            actor.action = Action.FALL
            knock_down(world, actor, actor, _USUAL_BLOW)
        elif role in _GAITS:
            speed = (traits.run_speed if role == "run" else traits.speed) or 1
            actor.vx, actor.vz = (speed * share for share in _GAITS[role])
        elif role != "idle" and actor.side in FIGHTERS:
            actor.action, actor.stance.idling = Action.ATTACK, 0
        if actor.animation is not animation or actor.action is not Action.FALL:
            self._cut_to(animation)

    def _cut_to(self, animation: Animation) -> None:
        # The move starts at its first frame, even a walk that is in step with the one before.
        self._subject.clip = NO_CLIP
        play_clip(self._world, self._subject, self._subject.clips.of(animation))
