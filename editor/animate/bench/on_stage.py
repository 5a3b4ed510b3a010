"""The bench as a side-scrolling stage."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from editor.animate.bench.trial import DUMMY, DUMMYS_HEALTH, Figure, Fixture, Rig, Trial
from editor.edits.objects.transitions import role_of
from engine.behaviours.brawler.ai import LEAP_SPEED
from engine.behaviours.brawler.controls import leap_of
from engine.behaviours.brawler.damage import knock_down
from engine.behaviours.brawler.holds import resume_hold, seize, throw
from engine.behaviours.brawler.moves import jump, stand, wield
from engine.model.angles import HALF_TURN
from engine.model.animation import Animation, Attack, Box, Frame, Platform, Sprite
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Entrance, Patch, Stage
from engine.play import AnyEntity, play_stage
from engine.sim.animation import enter, start
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.world import Party, StageWorld

_WIDTH, _X, _Z, _DEPTH = 4000, 1500, 1000, 80
_ROOF = "bench ceiling"
_THICKNESS = 1000

_FIGHTERS = ("player", "enemy", "npc")
_JUMPS = re.compile(r"(forward|run)?jump")
_AIR_MOVES = re.compile(r"(run)?jump(attack[0-9]*|forward|special)")
_FORWARD_TWINS = {"jump": "forwardjump", "jumpattack": "jumpforward"}
"""With its twin, a player's move is only ever seen in a jump on the spot."""
_FALLS = re.compile(r"(back)?(fall[0-9]*|burn|shock)")
_HOLDS = re.compile(r"throw|grab((attack|forward|backward|up|down)2?|(back)?walk)?")
_GAITS = {"walk": (1, 0), "run": (1, 0), "backwalk": (-1, 0), "up": (0, -0.5), "down": (0, 0.5)}
_USUAL_BLOW = Attack(Box(0, 0, 0, 0))
_POST = Object(
    DUMMY,
    "Dummy",
    tick_rate=100,
    animations=Table(
        Animation(role, role, frames=(Frame(Sprite(""), 20, (Box(-10, 10, 0, 70),)),))
        for role in ("idle", "pain", "fall", "rise")
    ),
)


class StageTrial(Trial):
    stature, is_scaled = 70, False
    fixtures = (Fixture.NONE, Fixture.LEDGE, Fixture.PIT, Fixture.CEILING)
    world: StageWorld
    subject: Actor

    def __init__(self, project: Project, rig: Rig) -> None:
        super().__init__(project, rig)
        rig, (obj, weapon) = self.rig, _wielder(project.objects, rig.object)
        stage = _stage(rig.fixture, rig.edge, rig.size)
        party = Party([obj.id] if rig.is_driven else [])
        self.world = world = play_stage(self.dressed(project, stage), stage.id, party=party)
        actor = world.state.hero or self._add_uncontrolled(obj.id, _X, 1)
        assert actor is not None
        self.subject = actor
        self._in_the_air: Animation | None = None
        if weapon:
            wield(world, actor, weapon)
        if rig.fixture is Fixture.CEILING:
            world.spawn(_ROOF, _X + rig.edge, rig.size, _Z, 1)
        dummy = None if rig.dummy is None else self._add_dummy(rig.dummy)
        animation = project.objects[rig.object].animations[rig.animation]
        if not (rig.is_driven or (dummy and self._begin_holding(animation, dummy))):
            self._begin(animation)

    @classmethod
    def needs(cls, project: Project, rig: Rig) -> dict[str, Any]:
        role = role_of(project.objects[rig.object].animations[rig.animation])
        fighter = _wielder(project.objects, rig.object)[0].fighter
        return {"dummy": fighter.grab_distance} if fighter and _HOLDS.fullmatch(role) else {}

    def dressed(self, project: Project, stage: Stage | None = None) -> Project:
        dummy = _dummy(_sparring_partner(project.objects, self.rig.object))
        stages = Table([stage or self.world.stage])
        return replace(project, stages=stages, objects=project.objects.put(dummy, _CEILING))

    def cue(self) -> Set[str]:
        """A move in the air is begun half way through the jump's rise, by its speed."""
        actor = self.subject
        is_rising = actor.action is Action.JUMP and actor.vy > 0
        if self._in_the_air and is_rising and actor.vy <= actor.motion.leap[0] / 2:
            self._cut_to(self._in_the_air)
            self._in_the_air = None
        return frozenset()

    def figure(self, entity: AnyEntity) -> Figure:
        yaw = 0 if entity.yaw > 0 else HALF_TURN
        return Figure(entity.object, entity.animation, entity.frame, entity.x - _X, entity.y, yaw)

    def motion(self) -> tuple[float, bool]:
        return self.subject.vx, self.subject.is_in_air

    def _add_uncontrolled(self, obj: str, x: float, facing: int, side: str = "") -> Actor | None:
        if actor := self.world.create(obj, x, 0, _Z, facing, side):
            actor.is_controlled = False
            self.world.add(actor)
        return actor

    def _add_dummy(self, ahead: float) -> Actor | None:
        subject, world = self.subject, self.world
        hurts = subject.fighter.hurts or subject.behaviour.hurts
        side = "player" if "player" in hurts and "enemy" not in hurts else "enemy"
        facing = -1 if ahead >= 0 else 1
        if dummy := self._add_uncontrolled(DUMMY, _X + ahead, facing, side):
            dummy.y = dummy.floor
            stand(world, dummy)
        return dummy

    def _begin_holding(self, animation: Animation, dummy: Actor) -> bool:
        """False for a move that is made with nobody in hand."""
        world, actor, role = self.world, self.subject, role_of(animation)
        distance = actor.fighter.grab_distance
        if not (_HOLDS.fullmatch(role) and seize(world, actor, dummy, distance, pulls=True)):
            return False
        resume_hold(world, actor, dummy)
        if role == "throw":
            throw(world, actor, dummy)
            return True
        if role != "grab" and not role.endswith("walk"):
            # The last of a hold's strikes lets go.
            actor.action, actor.combo.chain = Action.HOLD_ATTACK, int(not role.endswith("2"))
        self._cut_to(animation)
        actor.combo.last_target = dummy.id
        return True

    def _begin(self, animation: Animation) -> None:
        """As its behaviour would: with a jump, a blow or a pace under it, if its role has one."""
        world, actor, role = self.world, self.subject, role_of(animation)
        fighter, roles, is_player = actor.fighter, actor.object.roles, actor.behaviour.is_player
        actor.action = Action.FREE
        if _JUMPS.fullmatch(role) or _AIR_MOVES.fullmatch(role):
            height, speed = fighter.jump_height, LEAP_SPEED
            if is_player:
                height, speed = leap_of(fighter, is_running=role.startswith("run"))
                speed *= _FORWARD_TWINS.get(role, "") not in roles
            if is_player and _AIR_MOVES.fullmatch(role) and "jump" in roles:
                lead = ("runjump",) * role.startswith("run") + ("forwardjump",) * bool(speed)
                jump(world, actor, height, speed, *lead, "jump")
                self._in_the_air = animation
            else:
                jump(world, actor, height, speed, role)
            return
        if _FALLS.fullmatch(role) and "fall" in roles and actor.behaviour.can_be_held:
            knock_down(world, actor, _USUAL_BLOW.knockback.up, _USUAL_BLOW.knockback.forward)
        elif role in _GAITS:
            speed = (fighter.run_speed if role == "run" else fighter.speed) or 1
            actor.vx, actor.vz = (speed * share for share in _GAITS[role])
        elif role != "idle" and actor.side in _FIGHTERS:
            actor.action = Action.ATTACK
        if actor.animation is not animation or actor.action is not Action.FALL:
            self._cut_to(animation)

    def _cut_to(self, animation: Animation) -> None:
        start(self.world, self.subject, animation)
        self.subject.goal = animation.state
        enter(self.world, self.subject, 0)


_SLAB = Platform(0, _DEPTH, 0, 0, _WIDTH, _WIDTH, 2 * _DEPTH, _THICKNESS)
_CEILING = Object(
    _ROOF,
    "Ceiling",
    "panel",
    animations=Table([Animation("idle", "idle", frames=(Frame(Sprite(""), 0, platform=_SLAB),))]),
)


@lru_cache(maxsize=4)
def _stage(fixture: Fixture, edge: float, size: float) -> Stage:
    def patches(wanted: Fixture, length: float, height: float) -> Table[Patch]:
        # An edge at 0 would get the size that a hole usually has.
        place, edges = (_X + edge - 1, _Z + _DEPTH), (1, 1, length + 1, length + 1)
        patch = Patch(*place, *edges, 2 * _DEPTH, height, fixture.value)
        return Table([patch] if fixture is wanted else [])

    return Stage(
        "bench",
        "Bench",
        screen=(_WIDTH, 2 * _Z),
        far=_Z - _DEPTH // 2,
        near=_Z + _DEPTH // 2,
        time=0,
        goal=2,
        lives=1,
        drops_enemies_in=False,
        entrances=(Entrance(_X, _DEPTH // 2),),
        walls=patches(Fixture.LEDGE, _WIDTH - _X, size),
        holes=patches(Fixture.PIT, size, 0),
    )


def _wielder(objects: Table[Object], subject: str) -> tuple[Object, int]:
    """A weapon's moves are played by whoever holds it. With the weapon's number, or 0."""
    obj = objects[subject]
    for owner in () if obj.behaviour in _FIGHTERS else objects:
        if owner.behaviour in _FIGHTERS and owner.fighter and subject in owner.fighter.weapons:
            return owner, owner.fighter.weapons.index(subject) + 1
    return obj, 0


def _sparring_partner(objects: Table[Object], subject: str) -> Object:
    """The object's own double, if that can take a blow and get up again."""

    def is_fit(obj: Object) -> bool:
        idle = obj.roles.get("idle")
        return bool(idle and idle.frames[0].bodies) and {"pain", "fall"} <= obj.roles.keys()

    return next(filter(is_fit, (_wielder(objects, subject)[0], *objects)), _POST)


@identity_cache(keep=2)
def _dummy(model: Object) -> Object:
    height = model.fighter.height if model.fighter else 0
    return replace(
        model, id=DUMMY, name="Dummy", health=DUMMYS_HEALTH, fighter=Fighter(height=height)
    )
