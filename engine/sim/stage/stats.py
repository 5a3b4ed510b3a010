"""What a tick reads of an actor's object, in compiled classes."""

from dataclasses import dataclass, fields, replace
from typing import Final, final

from engine.model.animation import Animation
from engine.model.bone_boxes import as_posed
from engine.model.cache import identity_cache
from engine.model.default_moves import forward_range, is_chosen_by_range
from engine.model.fighter import Fighter
from engine.model.objects import Object

_PLAIN: Final = Fighter()


@final
@dataclass(frozen=True, eq=False)
class SubjectTo:
    """OpenBOR's `subject_to_*` flags and the like. `Fighter` has a field to override each."""

    feels_gravity: bool = False
    feels_walls: bool = False
    feels_holes: bool = False
    feels_platforms: bool = False
    feels_obstacles: bool = False
    feels_screen: bool = False
    feels_far_limit: bool = False
    feels_near_limit: bool = False
    keeps_base: bool = False
    bounces: bool = False


@final
class RangedAttack:
    """An attack that the AI can pick, and where a target must be for it."""

    def __init__(self, obj: Object, role: str, animation: Animation, grab_distance: float) -> None:
        self.role = role
        least, most = forward_range(obj, animation)
        behind, before = animation.reach.depth or (-grab_distance / 3, grab_distance / 3)
        low, high = animation.reach.height or (float("-inf"), float("inf"))
        self.least, self.most = float(least), float(most)
        self._behind, self._before = float(behind), float(before)
        self._low, self._high = float(low), float(high)

    def reaches(self, ahead: float, deeper: float, higher: float) -> bool:
        return (
            self.least <= ahead <= self.most
            and self._behind <= deeper <= self._before
            and self._low <= higher <= self._high
        )


@final
class FighterStats:
    """The settings of one object that are read on every tick or every step."""

    def __init__(self, obj: Object) -> None:
        fighter = obj.fighter or _PLAIN
        self.fighter = fighter
        self.facing: int = fighter.facing
        self.energy: int = fighter.energy
        self.antigravity: float = fighter.antigravity
        self.offscreen_limit: int = fighter.offscreen_limit
        self.grab_distance: float = fighter.grab_distance
        self.is_riding = fighter.variety in ("biker", "arrow")
        self.is_peaceful = "noattack" in fighter.attacking
        self.ignores_holes = "ignoreholes" in fighter.walking
        self.can_grab = "grab" in obj.roles or "throw" in obj.roles
        self.hurts = _once_each(fighter.hurts)
        self.hurts_when_thrown = _once_each(fighter.hurts_when_thrown)
        self.hunts = _once_each(fighter.hunts)
        self.ranged_attacks = [
            RangedAttack(obj, role, animation, fighter.grab_distance)
            for role, animation in obj.roles.items()
            if is_chosen_by_range(role)
        ]
        frames = [as_posed(obj, each, frame) for each in obj.animations for frame in each.frames]
        bodies = [box for frame in frames for box in frame.bodies]
        self.widest: int = max([max(abs(it.back), abs(it.front)) for it in bodies], default=0)
        """How far along X its body boxes reach."""
        self.deepest: int = max([max(abs(it.left), abs(it.right)) for it in bodies], default=0)
        """How far along Z its body boxes reach."""
        self.has_platform = any(frame.platform for frame in frames)
        self._overridden: dict[SubjectTo, SubjectTo] = {}

    def override(self, usual: SubjectTo) -> SubjectTo:
        """Return a behaviour's flags with the fighter's own overrides applied."""
        if usual not in self._overridden:
            own = {field.name: getattr(self.fighter, field.name) for field in fields(usual)}
            overrides = {name: is_on for name, is_on in own.items() if is_on is not None}
            self._overridden[usual] = replace(usual, **overrides)
        return self._overridden[usual]


@identity_cache(keep=2048)
def stats_of(obj: Object) -> FighterStats:
    return FighterStats(obj)


def _once_each(sides: tuple[str, ...] | None) -> tuple[str, ...] | None:
    return None if sides is None else tuple(dict.fromkeys(sides))
