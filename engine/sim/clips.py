"""Clips: an object's animations in compiled classes, which a tick reads faster than the model.

Each is made when it is first played, and is shared by every run of the same object.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final, final

from msgspec.structs import replace

from engine.model.animation import EMPTY_BOX, Animation, Frame, Link, Pose
from engine.model.base import Id
from engine.model.bone_boxes import as_posed
from engine.model.cache import identity_cache
from engine.model.commands import Script, Shoot
from engine.model.fighter_defaults import sync_group
from engine.model.objects import NO_ANIMATION, Object, first_animation
from engine.model.source_text import first_targetable_frame
from engine.sim.shapes import AttackBox, Hitbox, KeyframeShapes, scaled
from engine.terrain.stage import Trapezoid

NO_FRAME: Final = -(1 << 40)
"""Stands for a jumpframe or a loop's end that an animation does not have."""
HELD: Final = -1
"""The `ticks` of a frame that is held for good."""


@final
class ClipFrame:
    """One `Frame`, with its delay in the rule set's ticks."""

    def __init__(self, clip: Clip, frame: Frame) -> None:
        self._clip = clip
        self.model = frame
        delay: int = frame.delay
        self.ticks = max(round(delay * clip.tick_rate / clip.object.tick_rate), 1)
        if delay <= 0:
            self.ticks = HELD if delay else 0
        self.motion = frame.motion
        self.platform = frame.platform
        self.platform_area = Trapezoid(frame.platform) if frame.platform else None
        self.commands = [it for it in frame.commands if not isinstance(it, (Shoot, Script))]
        self.shots = [it for it in frame.commands if isinstance(it, Shoot)]
        """The commands that run after the jumpframe, which lifts the entity a little."""
        self.is_idle: bool = frame.is_idle
        self.has_attacks = bool(frame.attacks)
        self.has_bodies = bool(frame.bodies)
        picture = frame.picture
        self.is_pose = isinstance(picture, Pose) and clip.animation.keyframes is not None
        self.pose_tick: int = picture.tick if isinstance(picture, Pose) else 0
        self._bodies: list[Hitbox] | None = None
        self._attacks: list[AttackBox] | None = None
        self._bounds: Hitbox | None = None

    def bodies(self) -> list[Hitbox]:
        """Return the boxes in which an entity can be hit: the frame's, or its pose's bounds."""
        bodies = self._bodies
        if bodies is None:
            bodies = self._bodies = [Hitbox(box) for box in self._posed().bodies]
            if self.is_pose and not bodies:
                shapes = self._clip.shapes()
                bodies.append(shapes.boxes[shapes.passed(self.pose_tick)])
        return bodies

    def attacks(self) -> list[AttackBox]:
        """Return the frame's attacks, with boxes that follow a bone moved to that bone."""
        attacks = self._attacks
        if attacks is None:
            attacks = self._attacks = [AttackBox(each) for each in self._posed().attacks]
        return attacks

    def bounds(self) -> Hitbox:
        """Return the nearest keyframe's bounding box, or a sprite's first body box, at scale."""
        bounds = self._bounds
        if bounds is None:
            if self.is_pose:
                shapes = self._clip.shapes()
                bounds = shapes.bounds[shapes.nearest(self.pose_tick)]
            else:
                box = self.model.bodies[0] if self.has_bodies else EMPTY_BOX
                bounds = scaled(Hitbox(box), self._clip.object.scale)
            self._bounds = bounds
        return bounds

    def _posed(self) -> Frame:
        return as_posed(self._clip.object, self._clip.animation, self.model)


@final
class ClipTransition:
    """One `Transition`."""

    def __init__(self, goal: int, first: int, last: int, to: Link) -> None:
        self.goal, self.first, self.last, self.to = goal, first, last, to


@final
class Clip:
    """One `Animation` of one object."""

    def __init__(self, obj: Object, animation: Animation, tick_rate: int) -> None:
        self.object, self.animation, self.tick_rate = obj, animation, tick_rate
        self.name: str = animation.name
        self.role: str = animation.known_as
        self.state: int = animation.state
        self.speed: float = animation.speed
        self.acceleration: float = animation.acceleration
        self.height: int = animation.height
        self.dives: bool = animation.dives
        self.sync: str = sync_group(animation)
        """Clips with the same name here take over each other's frame."""
        self.targetable_from: int = first_targetable_frame(animation)
        self.leads_on = bool(animation.transitions or animation.next)
        self.jumpframe: int = animation.jumpframe.frame if animation.jumpframe else NO_FRAME
        self.dropframe = animation.dropframe
        self.landframe = animation.landframe
        loop = animation.loop
        self.loop_start: int = loop.start if loop else 0
        self.loop_end: int = loop.end if loop and loop.end is not None else NO_FRAME
        self.loops_at_end = loop is not None and loop.end is None
        self.transitions = [
            ClipTransition(each.goal, each.first, each.last, each.to)
            for each in animation.transitions
        ]
        self._shapes: KeyframeShapes | None = None
        self.frames: list[ClipFrame] = []
        for frame in animation.frames:
            self.frames.append(ClipFrame(self, frame))

    def shapes(self) -> KeyframeShapes:
        """Return the shapes of a skeletal animation's keyframes."""
        shapes = self._shapes
        if shapes is None:
            assert self.animation.keyframes is not None
            shapes = self._shapes = KeyframeShapes(self.object, self.animation.keyframes)
        return shapes


NO_CLIP: Final = Clip(Object("", ""), NO_ANIMATION, 1)
"""The placeholder of an entity whose object has no animation."""


@final
class ClipSet:
    """One object's clips, by id and by role."""

    def __init__(self, obj: Object, tick_rate: int) -> None:
        self.object = obj
        self.roles: dict[str, Animation] = obj.roles
        self._tick_rate = tick_rate
        self._by_id: dict[Id, Clip] = {}
        self._by_role: dict[str, Clip] = {}
        self._first_steps: dict[int, dict[int, int]] = {}

    def first(self) -> Clip:
        """Return the clip that an entity starts in."""
        return self.of(first_animation(self.object))

    def by_id(self, animation_id: Id) -> Clip | None:
        """Return the clip of an animation, or None if that is missing or has no frames."""
        clip = self._by_id.get(animation_id)
        if clip is None:
            animation = self.object.animations.get(animation_id)
            if animation is not None and animation.frames:
                clip = self._by_id[animation_id] = Clip(self.object, animation, self._tick_rate)
        return clip

    def by_role(self, role: str) -> Clip | None:
        clip = self._by_role.get(role)
        if clip is None and role in self.roles:
            clip = self._by_role[role] = self.of(self.roles[role])
        return clip

    def of(self, animation: Animation) -> Clip:
        """Return the clip of an animation that has frames, even of one from another object."""
        if animation is NO_ANIMATION:
            return NO_CLIP
        clip = self.by_id(animation.id)
        if clip is not None and clip.animation is animation:
            return clip
        return Clip(self.object, animation, self._tick_rate)

    def borrow(self, lender: Object, number: int) -> Clip | None:
        """Return a clip of another object's animation, by its number, to play as this one's.

        Its id becomes "object/animation", which is how links name another object's animations.
        """
        clips = _lent_clips(self.object, lender, self._tick_rate)
        for clip in clips:
            self._by_id[clip.animation.id] = clip
        return clips[number] if number < len(clips) else None

    def goal_towards(self, state: int, wanted: int) -> int:
        """Return the first state on the shortest chain of transitions from `state` to `wanted`.

        A sleeping wolf, for example, must stand and crouch before it can run.
        """
        steps = self._first_steps.get(state)
        if steps is None:
            steps = self._first_steps[state] = _first_steps(self.object, state)
        return steps.get(wanted, wanted)


@identity_cache(keep=8)
def _lent_clips(borrower: Object, lender: Object, tick_rate: int) -> list[Clip]:
    def as_borrowed(name: Id) -> Id:
        return name.removeprefix(f"{borrower.id}/") if "/" in name else f"{lender.id}/{name}"

    clips = []
    for each in lender.animations:
        if each.frames and len(lender.bones) == len(borrower.bones):
            link = each.next and replace(each.next, animation=as_borrowed(each.next.animation))
            lent = replace(each, id=as_borrowed(each.id), next=link, transitions=())
            clips.append(Clip(borrower, lent, tick_rate))
    return clips


def _first_steps(obj: Object, start: int) -> dict[int, int]:
    """Map each state that can be reached from `start` to the first state on the way there."""
    neighbours: dict[int, list[int]] = defaultdict(list)
    for animation in obj.animations:
        neighbours[animation.state] += [transition.goal for transition in animation.transitions]
        if animation.next and (following := obj.animations.get(animation.next.animation)):
            neighbours[animation.state].append(following.state)
    first_steps, reached = {start: start}, [start]
    for state in reached:
        for other in neighbours[state]:
            if other not in first_steps:
                first_steps[other] = other if state == start else first_steps[state]
                reached.append(other)
    return first_steps


@identity_cache(keep=2048)
def clips_of(obj: Object, tick_rate: int) -> ClipSet:
    """Return an object's clips, for a rule set with this many ticks in a second."""
    return ClipSet(obj, tick_rate)
