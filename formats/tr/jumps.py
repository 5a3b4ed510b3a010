"""Turning a hero's jumpframes and landframes into the game's commands and state changes.

The game launches only at the end of an animation, and lands by a state change. So an animation
with these markers is cut into a take-off, a flight and a landing.
"""

from msgspec.structs import replace

from engine.model.animation import Animation, Link, Marker, Transition
from engine.model.base import Id, Table
from engine.model.explorer import HeroState
from engine.model.objects import Object

_LANDING_GOALS = (HeroState.STAND, HeroState.RUN)


def with_game_jumps(obj: Object) -> Object:
    """Return a hero that jumps and lands without markers. Other objects are left as they are."""
    if obj.behaviour != "explorer" or not any(a.jumpframe or a.landframe for a in obj.animations):
        return obj
    animations = obj.animations
    for each in obj.animations:
        if not each.loop:
            animations = _without_jumpframe(_without_landframe(animations, each.id), each.id)
    return replace(obj, animations=animations)


def _without_landframe(animations: Table[Animation], name: Id) -> Table[Animation]:
    whole = animations[name]
    at = whole.landframe.frame if whole.landframe else 0
    if not (whole.jumpframe.frame + 1 if whole.jumpframe else 0) < at < len(whole.frames) - 1:
        return animations
    animations, landing = _cut(animations.put(replace(whole, landframe=None)), name, at, "landing")
    # The game changes state on the tick of a forward landing, and a tick after any other.
    late = int(whole.state != HeroState.JUMP_FORWARD)
    if late:
        first, second, *rest = landing.frames
        second = replace(second, commands=first.commands + second.commands)
        landing = replace(landing, frames=(replace(first, commands=()), second, *rest))
    flight = animations[name]
    ways = [it for it in flight.transitions if it.goal not in _LANDING_GOALS]
    ways += [Transition(goal, 0, at, Link(landing.id, late)) for goal in _LANDING_GOALS]
    held = replace(flight, transitions=tuple(ways), next=Link(name, at - 1))
    return animations.put(held, landing)


def _without_jumpframe(animations: Table[Animation], name: Id) -> Table[Animation]:
    whole = animations[name]
    jump = whole.jumpframe
    if not jump or jump.launch.right or not 0 <= jump.frame < len(whole.frames) - 1:
        return animations
    animations = animations.put(replace(whole, jumpframe=None))
    start = Link(name)
    take_offs = [it for it in animations if it.next == start and not it.loop]
    is_changed_to = any(way.to == start for it in animations for way in it.transitions)
    if jump.frame or is_changed_to or not take_offs:
        animations, _ = _cut(animations, name, max(jump.frame, 1), "flight")
        take_offs = [animations[name]]
    return animations.put(
        *(replace(it, end_commands=(*it.end_commands, jump.launch)) for it in take_offs)
    )


def _cut(
    animations: Table[Animation], name: Id, at: int, part: str
) -> tuple[Table[Animation], Animation]:
    """Move an animation's frames from `at` on to a new one that follows it, and return both."""
    rest_id = f"{name}-{part}"
    while rest_id in animations:
        rest_id += "-2"

    def moved(link: Link) -> Link:
        is_in_rest = link.animation == name and link.frame >= at
        return Link(rest_id, link.frame - at) if is_in_rest else link

    def relinked(it: Animation) -> Animation:
        ways = tuple(replace(way, to=moved(way.to)) for way in it.transitions)
        return replace(it, transitions=ways, next=it.next and moved(it.next))

    animations = Table(map(relinked, animations))
    whole = animations[name]
    drop, land = whole.dropframe, whole.landframe
    start = replace(
        whole,
        frames=whole.frames[:at],
        transitions=tuple(
            replace(it, last=min(it.last, at)) for it in whole.transitions if it.first <= at
        ),
        next=Link(rest_id),
        end_commands=(),
        dropframe=drop if drop and drop.frame < at else None,
        landframe=land if land and land.frame < at else None,
    )
    rest = replace(
        whole,
        id=rest_id,
        name=f"{whole.name}, {part}",
        role="",
        frames=whole.frames[at:],
        speed=whole.speed + whole.acceleration * at,
        transitions=tuple(
            replace(it, first=max(it.first - at, 0), last=it.last - at)
            for it in whole.transitions
            if it.last >= at
        ),
        cues=(),
        jumpframe=None,
        dropframe=_from_frame(drop, at),
        landframe=_from_frame(land, at),
    )
    return animations.put(start, rest), rest


def _from_frame(marker: Marker | None, at: int) -> Marker | None:
    return replace(marker, frame=marker.frame - at) if marker and marker.frame >= at else None
