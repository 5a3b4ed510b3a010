"""What a tick reads of an actor's object, in compiled classes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from engine.model.animation import Animation
from engine.model.bone_boxes import as_posed
from engine.model.cache import identity_cache
from engine.model.commands import Command, Create, Shoot
from engine.model.default_moves import DEFAULT_MOVES
from engine.model.fighter import Cancel, Fighter, Move
from engine.model.fighter_defaults import resolved_fighter, resolved_reach
from engine.model.objects import Object
from engine.model.options import GameOptions
from engine.sim.stage.keys import keys_of

if TYPE_CHECKING:
    from engine.sim.stage.actor import Actor

_NUMBERED: Final = re.compile(r"(attack|freespecial|idle|walk|backwalk|up|down)([0-9]{0,4})")


@final
class RangedMove:
    """An animation that the AI can pick, with where a target must be for it and what it costs."""

    def __init__(self, fighter: Fighter, animation: Animation, number: int = 1) -> None:
        self.role: str = animation.known_as
        self.number = number
        """The number in its name, such as 2 for `attack2`."""
        reach = resolved_reach(fighter, animation)
        forward, depth, height, base = reach.forward, reach.depth, reach.height, reach.base
        assert forward and depth and height and base
        self.least: int = forward[0]
        self.most: int = forward[1]
        self.behind: int = depth[0]
        self.before: int = depth[1]
        self.low: int = height[0]
        self.high: int = height[1]
        self.low_base: int = base[0]
        self.high_base: int = base[1]
        self.cost: int = animation.cost
        self.paid_in: int = animation.paid_in
        self.barred_for: int = animation.barred_for

    def reaches(self, actor: Actor, target: Actor) -> bool:
        """Return whether the target is in range. Positions are cut to whole pixels."""
        apart = int(target.x) - int(actor.x)
        return (
            self.least <= (apart if actor.yaw > 0 else -apart) <= self.most
            and self.behind <= int(target.z) - int(actor.z) <= self.before
            and self.low <= int(target.y) - int(actor.y) <= self.high
            and self.low_base <= int(target.floor) - int(actor.floor) <= self.high_base
        )


@final
class Sequence:
    """A `com` or `cancel` line, with its keys as numbers."""

    def __init__(self, move: Move, is_default: bool = False) -> None:
        self.move = move
        self.role: str = move.animation
        self.steps = [keys_of(step) for step in move.keys]
        self.keys = 0 if is_default else sum([step.count("+") + 1 for step in move.keys])
        """How many keys it names. A sequence with more of them is preferred."""
        self.first: int = move.first if isinstance(move, Cancel) else 0
        self.last: int = move.last if isinstance(move, Cancel) else 0
        self.hits: int = move.hits if isinstance(move, Cancel) else 0


@final
class FighterStats:
    """What is derived from one object's animations, and the settings that nothing changes."""

    def __init__(self, obj: Object, options: GameOptions) -> None:
        fighter = resolved_fighter(obj, options.screen[0])
        self._object = obj
        self.fighter = fighter
        self.height: int = fighter.height
        self.grab_distance: float = fighter.grab_distance
        self.sleep_wait: int = fighter.sleep_wait
        self.chain: tuple[int, ...] = fighter.chain
        self.drifts = (
            obj.behaviour == "none" and not fighter.has_no_type
        ) or fighter.variety == "biker"
        """Whether it keeps its speed when it becomes idle."""
        roles = obj.roles
        self.can_grab = "grab" in roles or "throw" in roles
        self.can_block = "block" in roles
        self.can_jump = "jump" in roles or "runjump" in roles
        self.can_jump_attack = "jumpattack" in roles or "jumpattack2" in roles
        self.can_duck_attack = "duckattack" in roles
        self.has_upper = "upper" in roles
        self.shows_edges = "edge" in roles
        self.has_rest = self.shows_edges or "faint" in roles or "sleep" in roles
        """Whether it has an animation that can take the place of `idle`."""
        numbered = _by_stem(obj, fighter)
        self.attacks = numbered.pop("attack", [])
        self.specials = numbered.pop("freespecial", [])
        self.variants = {
            stem: [it for it in moves if it.number > 1] for stem, moves in numbered.items()
        }
        """The animations such as `idle2`, by the one that they replace near a target."""
        self.has_variants = any(self.variants.values())
        frames = [as_posed(obj, each, frame) for each in obj.animations for frame in each.frames]
        bodies = [box for frame in frames for box in frame.bodies]
        self.widest: int = max([max(abs(it.back), abs(it.front)) for it in bodies], default=0)
        """How far along X its body boxes reach."""
        self.deepest: int = max([max(abs(it.left), abs(it.right)) for it in bodies], default=0)
        """How far along Z its body boxes reach."""
        self.has_platform = any(frame.platform for frame in frames)
        self.is_only_shown = not any(
            it.bodies or it.attacks or it.platform or any(map(_creates, it.commands))
            for it in frames
        )
        """Whether no other actor can come to refer to it, unless a script has it do so."""
        self._moves: dict[str, RangedMove] = {}
        self._roles: dict[str, Animation] = roles
        self._sequences: dict[str, list[Sequence]] = {}

    def move(self, role: str) -> RangedMove | None:
        """Return the range and cost of an animation, or None if the object does not have it."""
        move = self._moves.get(role)
        if move is None and role in self._roles:
            move = self._moves[role] = RangedMove(self.fighter, self._roles[role])
        return move

    def sequences(self, animation: Animation) -> list[Sequence]:
        """Return the animation's `cancel` lines, or if it has none, the model's `com` lines."""
        key = animation.id if animation.cancels else ""
        if key not in self._sequences:
            own = [Sequence(move) for move in animation.cancels or self.fighter.moves]
            self._sequences[key] = own if animation.cancels else own + self._default_sequences()
        return self._sequences[key]

    def _default_sequences(self) -> list[Sequence]:
        cancels = [cancel for each in self._object.animations for cancel in each.cancels]
        taken = {move.animation for move in (*self.fighter.moves, *cancels)}
        return [Sequence(move, True) for move in DEFAULT_MOVES if move.animation not in taken]


@identity_cache(keep=2048)
def stats_of(obj: Object, options: GameOptions) -> FighterStats:
    return FighterStats(obj, options)


def _creates(command: Command) -> bool:
    return isinstance(command, Create | Shoot)


def _by_stem(obj: Object, fighter: Fighter) -> dict[str, list[RangedMove]]:
    """Return the numbered animations in the order of their numbers, by the name without it."""
    numbered: dict[str, list[RangedMove]] = {}
    for role, animation in obj.roles.items():
        if found := _NUMBERED.fullmatch(role):
            move = RangedMove(fighter, animation, int(found[2] or 1))
            numbered.setdefault(found[1], []).append(move)
    for moves in numbered.values():
        moves.sort(key=lambda move: move.number)
    return numbered
