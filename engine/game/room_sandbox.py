"""A game in rooms that can be set up by hand, as the bench does to show one animation."""

from enum import Enum, auto

from engine.behaviours.explorer.state_table import DEFAULT_ROW, STATE_TABLE
from engine.behaviours.mechanisms.switches import DOWN, UP
from engine.game.rooms import RoomGame
from engine.game.views import RoomEntityView
from engine.model.animation import Animation
from engine.model.base import Id
from engine.model.explorer import HeroState, Medium
from engine.model.project import Project
from engine.model.trigger import ALL_BITS
from engine.play import play_level
from engine.sim.animation import enter_frame, start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import activate
from engine.sim.rooms.entity_collision import bounding_top

_GLIDE_STROKE = 200


class Footing(Enum):
    """How an explorer is supported when its move begins."""

    PLAIN = auto()
    VAULT = auto()
    HANG = auto()
    SURFACE = auto()
    GLIDE = auto()
    SLIDE = auto()
    FALL = auto()


class RoomSandbox(RoomGame):
    """A run with one item as its subject, which starts facing along +Z."""

    def __init__(self, project: Project, level: Id, subject: Id) -> None:
        super().__init__(play_level(project, level))
        self._subject = self._world.state.entities[subject]
        self._subject.yaw = 0

    @property
    def subject(self) -> RoomEntityView:
        return self._subject

    def subject_speed(self) -> float:
        """Return how far the subject runs or swims in a tick."""
        stroke = None if self._subject.is_gone else self.swim_speed(self._subject)
        return self._subject.speed if stroke is None else stroke / 4

    def is_hidden(self, entity: RoomEntityView) -> bool:
        return entity.status == Status.HIDDEN

    def wake(self, is_switched_on: bool, raised_by: int = 0) -> None:
        """Wake the subject, with all its code bits if it is to be switched on."""
        if is_switched_on:
            self._subject.activation.bits = ALL_BITS
        self._subject.y += raised_by
        self._subject.behaviour.on_triggered(self._world, self._subject)
        activate(self._world, self._subject)

    def hide_hero(self) -> None:
        """Leave creatures nobody to hunt."""
        self._world.state.hero = None

    def give(self, obj: Id) -> None:
        """Put an object in the inventory of the subject, which is an explorer."""
        self._subject.explorer.inventory.append(obj)

    def set_lever(self, item: Id, is_up: bool) -> None:
        """Put a lever at rest in one of its two positions."""
        lever = self._world.state.entities[item]
        lever.goal = UP if is_up else DOWN
        ends = (lever.object.sequel_of(each)[-1] for each in lever.object.roles.values())
        resting = next((it for it in ends if it.state == lever.goal), lever.animation)
        start_animation(self._world, lever, lever.clips.of(resting))

    def begin_move(
        self,
        animation: Animation,
        goal: int,
        yaw: int = 0,
        footing: Footing = Footing.PLAIN,
        height: int = 0,
    ) -> None:
        """Cut the subject to an animation. `height` is that of the ledge, surface or drop."""
        entity = self._subject
        start_animation(self._world, entity, entity.clips.of(animation))
        entity.goal, entity.yaw = goal, yaw
        match footing:
            case Footing.VAULT:
                entity.state, entity.goal = HeroState.CLIMB_UP, HeroState.STAND
            case Footing.HANG:
                entity.y = height - bounding_top(entity)
            case Footing.SURFACE:
                entity.y, entity.explorer.medium = height - 1, Medium.SURFACE
            case Footing.GLIDE:
                entity.explorer.swim_speed = _GLIDE_STROKE
            case Footing.SLIDE:
                entity.heading = entity.explorer.downhill = 0
            case Footing.FALL:
                entity.y, entity.airborne = entity.y + height, True
        enter_frame(self._world, entity, 0)


def water_of(state: int) -> Medium | None:
    """Return whether an explorer in this state is under water or at the surface, if either."""
    move = STATE_TABLE.get(state, DEFAULT_ROW)
    if move.limits is None:
        return Medium.WATER if move.direction is None else Medium.SURFACE
    return None


def direction_of(state: int) -> int:
    """Return the angle from where an explorer faces to where it travels in this state."""
    return STATE_TABLE.get(state, DEFAULT_ROW).direction or 0
