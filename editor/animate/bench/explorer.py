"""Bench setups for the explorer's moves: where each starts, its facing and its buttons."""

from collections.abc import Set
from typing import Any, NamedTuple

from editor.animate.bench.fixtures import SURFACE
from editor.animate.bench.simulation import Fixture
from editor.edits.objects.transitions import role_of
from engine.game.room_sandbox import Footing, RoomSandbox, direction_of, water_of
from engine.game.views import RoomEntityView
from engine.model.angles import HALF_TURN, QUARTER_TURN
from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.commands import Launch, Shift
from engine.model.explorer import RADIUS, VAULTS, HeroState, Medium
from engine.model.heights import CLICK, SECTOR
from engine.model.objects import Object

POOL = {"fixture": Fixture.WATER, "edge": -2 * SECTOR, "size": SECTOR}

_LONGEST_RUN_UP = 3
_DROP, _HIGH_LEDGE = 2 * SECTOR, 6 * CLICK
_VAULT_HEIGHTS = {role: height for height, role in VAULTS.items()}

_STATES_BY_BUTTON = {
    "forward": {HeroState.WALK, HeroState.RUN, HeroState.SURFACE_SWIM},
    "back": {HeroState.WALK_BACK, HeroState.SURFACE_BACK},
    "left": {HeroState.TURN_LEFT, HeroState.SHIMMY_LEFT},
    "right": {HeroState.TURN_RIGHT, HeroState.FAST_TURN, HeroState.SHIMMY_RIGHT},
    "step_left": {HeroState.STEP_LEFT, HeroState.SURFACE_LEFT},
    "step_right": {HeroState.STEP_RIGHT, HeroState.SURFACE_RIGHT},
    "walk": {HeroState.WALK, HeroState.WALK_BACK},
    "jump": {HeroState.SWIM},
}
"""The states that last only while a button is held."""
_HANGING = {HeroState.HANG, HeroState.SHIMMY_LEFT, HeroState.SHIMMY_RIGHT}
_CLIMBING = {HeroState.CLIMB_UP, HeroState.HANDSTAND}
_GRASPING = {*_HANGING, HeroState.REACH, HeroState.JUMP_UP, HeroState.GRIP_BLOCK}
_SLIDING = {HeroState.SLIDE, HeroState.SLIDE_BACK}
_IN_THE_AIR = {
    *(
        HeroState.JUMP_FORWARD,
        HeroState.JUMP_BACK,
        HeroState.JUMP_LEFT,
        HeroState.JUMP_RIGHT,
        HeroState.JUMP_UP,
    ),
    *(
        HeroState.REACH,
        HeroState.FALL_BACK,
        HeroState.FAST_FALL,
        HeroState.SWAN_DIVE,
        HeroState.FAST_DIVE,
    ),
}
_BLOCK_BUTTONS: dict[int, str] = {HeroState.PUSH: "forward", HeroState.PULL: "back"}


class ItemUse(NamedTuple):
    """The behaviour of the item that a state uses, and how far ahead to place that item."""

    behaviour: str
    ahead: int


_ON_THE_WALL = RADIUS - SECTOR // 2
_USES: dict[int, ItemUse] = {
    HeroState.USE_KEY: ItemUse("keyhole", _ON_THE_WALL),
    HeroState.USE_PUZZLE: ItemUse("puzzle slot", _ON_THE_WALL),
    HeroState.PICK_UP: ItemUse("pick-up", RADIUS),
    **dict.fromkeys((HeroState.SWITCH_ON, HeroState.SWITCH_OFF), ItemUse("lever", _ON_THE_WALL)),
    **dict.fromkeys(
        (HeroState.GRIP_BLOCK, *_BLOCK_BUTTONS), ItemUse("push block", RADIUS + SECTOR // 2)
    ),
}
_USES_SWIMMING: dict[int, ItemUse] = {
    HeroState.SWITCH_ON: ItemUse("underwater lever", -108),
    HeroState.PICK_UP: ItemUse("pick-up", 350),
}


class ExplorerStart:
    """Starts one explorer move. The game itself starts a move that uses an item, if one exists."""

    def __init__(self, objects: Table[Object], obj: Object, animation: Animation) -> None:
        self._animation, self._first = animation, _starting_animation(obj, animation)
        *_, self._last = obj.sequel_of(animation)
        self._takes_off = any(map(_launches, obj.sequel_of(self._first)[:_LONGEST_RUN_UP]))
        self._medium = water_of(animation.state) or water_of(self._last.state) or Medium.AIR
        self._vault = _VAULT_HEIGHTS.get(role_of(animation), 0)
        self._has_begun = False
        self.use = (_USES if self._medium is Medium.AIR else _USES_SWIMMING).get(animation.state)
        is_reachable = self.use and _is_reached_by_goal(obj, animation)
        self.used_object = _usable_object(objects, self.use) if self.use and is_reachable else None

    def required_setup(self) -> dict[str, Any]:
        """Return the setup fields that the move requires."""
        state, fields = self._animation.state, dict[str, Any]()
        if self._medium is not Medium.AIR:
            fields = POOL
        elif state == HeroState.CLIMB_OUT_OF_WATER:
            fields = POOL | {"edge": RADIUS}
        elif state in _SLIDING and self._last.state in _SLIDING:
            fields = {"fixture": Fixture.SLOPE, "edge": -CLICK, "size": 2 * SECTOR}
        elif self._vault or self._hangs or (self.use and self.use.ahead == _ON_THE_WALL):
            fields = {"fixture": Fixture.LEDGE, "edge": RADIUS, "size": self._vault or _HIGH_LEDGE}
        elif self.used_object:
            fields = {"fixture": Fixture.NONE, "edge": RADIUS}
        return fields and fields | {"dummy": None}

    def begin(self, game: RoomSandbox) -> None:
        """Start the move, or else prepare the item that it uses and give the explorer its key."""
        state = self._animation.state
        if self.used_object is None:
            goal = self._last.state if self.use else state
            game.begin_move(self._first, goal, self._yaw(), *self._footing())
            return
        if self.used_object.mechanism and self.used_object.mechanism.partner:
            game.give(self.used_object.mechanism.partner)
        if state in (HeroState.SWITCH_ON, HeroState.SWITCH_OFF):
            game.set_lever(self.used_object.id, is_up=state == HeroState.SWITCH_ON)

    def _footing(self) -> tuple[Footing, int]:
        """Return how the explorer is supported as the move begins, and at what height."""
        state = self._animation.state
        if self._vault:
            return Footing.VAULT, 0
        if self._hangs:
            return Footing.HANG, _HIGH_LEDGE
        if self._medium is Medium.SURFACE:
            return Footing.SURFACE, SURFACE
        if state in _IN_THE_AIR and self._medium is Medium.AIR and not self._takes_off:
            return Footing.FALL, _DROP
        if state in _SLIDING:
            return Footing.SLIDE, 0
        return Footing.GLIDE if state == HeroState.GLIDE else Footing.PLAIN, 0

    def buttons(self, hero: RoomEntityView) -> Set[str]:
        """Return the buttons to hold. They suit the final state, so a stop is not interrupted."""
        state = self._animation.state
        self._has_begun |= hero.state == state
        if self.used_object and hero.state == HeroState.GRIP_BLOCK and state in _BLOCK_BUTTONS:
            return {"action", _BLOCK_BUTTONS[state]}
        grasps = state in _GRASPING or (self.used_object and not self._has_begun)
        held = {
            button for button, states in _STATES_BY_BUTTON.items() if self._last.state in states
        }
        return held | {"action"} if grasps else held

    @property
    def is_later_move(self) -> bool:
        """Whether the move is in one of the states that Tomb Raider 2 and 3 added."""
        return HeroState.LADDER <= self._animation.state <= HeroState.CRAWL_TO_HANG

    @property
    def _hangs(self) -> bool:
        is_up_there = self._animation.state in _HANGING | _CLIMBING
        return is_up_there and not (self._vault or self._takes_off)

    def _yaw(self) -> int:
        """Return the starting yaw. Sideways moves are turned to run along the side view."""
        state = self._animation.state
        if state in (HeroState.SLIDE_BACK, HeroState.CLIMB_OUT_OF_WATER):
            return -HALF_TURN
        direction = direction_of(state)
        return -direction if abs(direction) == QUARTER_TURN and not self._hangs else 0


def _is_reached_by_goal(obj: Object, animation: Animation) -> bool:
    """Return whether a state change whose goal is the animation's state leads to it."""
    changes = (
        change
        for it in obj.animations
        for change in it.transitions
        if change.goal == animation.state
    )
    targets = filter(None, (obj.animations.get(change.to.animation) for change in changes))
    return any(each is animation for target in targets for each in obj.sequel_of(target))


def _usable_object(objects: Table[Object], use: ItemUse) -> Object | None:
    """Return an object with the behaviour that `use` names, preferring a lock that has a key."""
    fitting = (each for each in objects if each.behaviour == use.behaviour)
    return max(fitting, key=lambda it: bool(it.mechanism and it.mechanism.partner), default=None)


def _launches(animation: Animation) -> bool:
    commands = (*animation.end_commands, *(c for f in animation.frames for c in f.commands))
    return animation.jumpframe is not None or any(isinstance(it, Launch) for it in commands)


def _leaves_ground(animation: Animation) -> bool:
    climbs = any(isinstance(it, Shift) and it.up > 0 for it in animation.end_commands)
    return _launches(animation) or (climbs and animation.state in _CLIMBING)


def _starting_animation(obj: Object, animation: Animation) -> Animation:
    """Return the animation to start from: the take-off before a jump, or the start of a climb."""
    wanted = {animation.id}
    for _ in range(0 if _leaves_ground(animation) else _LONGEST_RUN_UP):
        before = [
            each
            for each in obj.animations
            if each.next and each.next.animation in wanted
            if each.frames and each.state == animation.state
        ]
        if found := next(filter(_leaves_ground, before), None):
            return found
        wanted = {each.id for each in before}
    return animation
