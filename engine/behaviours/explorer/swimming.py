"""The hero's controls and collision responses under water and on its surface."""

from typing import Final

from engine.behaviours.explorer.collision import (
    NO_LIMIT,
    CollisionInfo,
    Contact,
    Limits,
    probe_collision,
)
from engine.behaviours.explorer.collision_response import deflect
from engine.behaviours.explorer.controls import Choices, Control, first_held, steering
from engine.behaviours.explorer.hero import (
    LEAN,
    MEDIUM_TURN,
    SLOW_TURN,
    STEP_UP,
    find_room,
    force_state,
)
from engine.behaviours.explorer.ledges import GRAB_ANGLE
from engine.behaviours.explorer.looking import look_round
from engine.model.angles import AXES, DEGREE, clamp, quadrant, snap_to_axis, wrap
from engine.model.explorer import HEIGHT, RADIUS, SWIM_DEPTH, Hands, HeroState, Medium
from engine.model.heights import SECTOR
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

SUBMERGED: Final = Limits(
    drop=NO_LIMIT, rise=400, stoop=400, radius=300, height=400, hang=SWIM_DEPTH
)
AFLOAT: Final = Limits(drop=NO_LIMIT, rise=100, stoop=100, height=700, hang=700)
DIVE_WAIT: Final = 10
DIVE_PITCH: Final = 45 * DEGREE

_FASTEST_SWIM: Final = 200
_FASTEST_PADDLE: Final = 60
_THRUST: Final = 8
_DRAG: Final = 6
_SURFACE_DRAG: Final = 4
_PITCH_RATE: Final = 2 * DEGREE
_BANKS: Final = range(-100, 513)
"""The heights above the water that can be climbed out onto."""
_STROKES: Final[Choices] = (
    ("step_left", HeroState.SURFACE_LEFT),
    ("step_right", HeroState.SURFACE_RIGHT),
    ("forward", HeroState.SURFACE_SWIM),
    ("back", HeroState.SURFACE_BACK),
)


def swim(world: RoomWorld, hero: RoomEntity) -> None:
    held = world.state.buttons
    _steer(world, hero, int("forward" in held) - int("back" in held))
    hero.explorer.swim_speed = min(hero.explorer.swim_speed + _THRUST, _FASTEST_SWIM)
    if "jump" not in held:
        hero.goal = HeroState.GLIDE


def float_still(world: RoomWorld, hero: RoomEntity) -> None:
    held = world.state.buttons
    _steer(world, hero, 1 if "forward" in held else -1 if "back" in held else 0)
    hero.explorer.swim_speed = max(hero.explorer.swim_speed - _DRAG, 0)
    if "jump" in held:
        hero.goal = HeroState.SWIM


def glide(world: RoomWorld, hero: RoomEntity) -> None:
    float_still(world, hero)
    if hero.explorer.swim_speed <= _FASTEST_SWIM * 2 // 3:
        hero.goal = HeroState.FLOAT


def dive(world: RoomWorld, hero: RoomEntity) -> None:
    if "forward" in world.state.buttons:
        hero.pitch += DEGREE


def drown(world: RoomWorld, hero: RoomEntity) -> None:
    """Slow down and level out a drowned hero."""
    hero.explorer.swim_speed = max(hero.explorer.swim_speed - _THRUST, 0)
    hero.pitch -= clamp(hero.pitch, _PITCH_RATE)


def tread_water(world: RoomWorld, hero: RoomEntity) -> None:
    held, memory = world.state.buttons, hero.explorer
    memory.swim_speed = max(memory.swim_speed - _SURFACE_DRAG, 0)
    if hero.health <= 0:
        hero.goal = HeroState.DROWN
        return
    if "look" in held:
        look_round(world, hero)
        return
    hero.yaw = wrap(hero.yaw + steering(world) * SLOW_TURN)
    hero.goal = first_held(world, _STROKES, hero.goal)
    memory.dive_wait = memory.dive_wait + 1 if "jump" in held else 0
    if memory.dive_wait == DIVE_WAIT:
        _start_dive(world, hero)


def paddle(button: str, turn: int = SLOW_TURN // 2, unless: str = "") -> Control:
    """Make the control of a surface stroke that lasts while `button` is held without `unless`."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        hero.explorer.dive_wait = 0
        hero.explorer.swim_speed = min(hero.explorer.swim_speed + _THRUST, _FASTEST_PADDLE)
        hero.yaw = wrap(hero.yaw + steering(world) * turn)
        if button not in world.state.buttons or unless in world.state.buttons:
            hero.goal = HeroState.TREAD_WATER

    return control


def collide_under_water(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Respond to collision under water: turn the swimmer aside, or else stop it."""
    deflect(world, hero, info)
    if info.contact is Contact.FRONT and abs(hero.pitch) > 35 * DEGREE:
        hero.pitch += _PITCH_RATE if hero.pitch > 0 else -_PITCH_RATE
    elif info.contact is Contact.HEAD and hero.pitch <= DIVE_PITCH:
        hero.pitch += _PITCH_RATE
    elif info.is_head_on or info.contact is Contact.CRUSHED:
        hero.explorer.swim_speed = 0
    if 0 < info.middle.rise != WALL and info.contact is not Contact.CRUSHED:
        hero.y += info.middle.rise
        hero.pitch -= _PITCH_RATE


def collide_in_current(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Respond to collision after a current's pull. A ceiling tips even a steep dive further."""
    if info.contact is Contact.HEAD and hero.pitch > DIVE_PITCH:
        hero.pitch += _PITCH_RATE
    collide_under_water(world, hero, info)


def float_up(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Raise a drowned hero towards the surface."""
    hero.health, hero.explorer.hands = -1, Hands.BUSY
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if surface is not None and surface > hero.y + 100:
        hero.y += 5
        info = probe_collision(world, hero, SUBMERGED)
    collide_under_water(world, hero, info)


def collide_on_surface(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Undo a move on the surface that collides with anything."""
    if info.contact is not Contact.NONE or info.middle.rise > 0:
        hero.x, hero.y, hero.z = hero.explorer.old_position
        hero.explorer.swim_speed = 0


def stay_afloat(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Dive if the surface is gone or has risen over the hero, and return whether it has."""
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if is_under := surface is None or surface >= hero.y + 100:
        _start_dive(world, hero)
    return is_under


def climb_out(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Climb out of the water onto a level ledge ahead, if Action is held."""
    if info.front.rise - AFLOAT.hang in _BANKS:
        climb_onto_bank(world, hero, info, "climb out")


def climb_onto_bank(world: RoomWorld, hero: RoomEntity, info: CollisionInfo, role: str) -> bool:
    """Climb out in a role's animation if Action is held, and return whether the hero does."""
    yaw, bank = snap_to_axis(hero.yaw, GRAB_ANGLE), info.front.rise - AFLOAT.hang
    if not (
        "action" in world.state.buttons
        and yaw is not None
        and hero.heading == hero.yaw
        and info.faces_level_ledge
        and info.front.headroom >= 0
        and info.middle.headroom >= STEP_UP
        and force_state(world, hero, HeroState.CLIMB_OUT_OF_WATER, role)
    ):
        return False
    hero.y += bank + 5
    find_room(world, hero, HEIGHT // 2)
    along_x, along_z = AXES[quadrant(yaw)]
    hero.x, hero.z = _past_edge(hero.x, along_x), _past_edge(hero.z, along_z)
    hero.goal, hero.yaw, hero.pitch, hero.roll, hero.speed = HeroState.STAND, yaw, 0, 0, 0
    hero.explorer.medium, hero.explorer.hands, hero.explorer.swim_speed = Medium.AIR, Hands.BUSY, 0
    return True


def _past_edge(position: int, along: int) -> int:
    """Return the position one radius into the next sector, on an axis that is moved along."""
    middle = position - position % SECTOR + SECTOR // 2
    return middle + along * (SECTOR // 2 + RADIUS) if along else position


def _steer(world: RoomWorld, hero: RoomEntity, pitch_sign: int) -> None:
    side = steering(world)
    hero.pitch += pitch_sign * _PITCH_RATE
    hero.yaw = wrap(hero.yaw + side * MEDIUM_TURN)
    hero.roll -= side * 2 * LEAN


def _start_dive(world: RoomWorld, hero: RoomEntity) -> None:
    if force_state(world, hero, HeroState.DIVE, "duck under"):
        hero.goal, hero.pitch = HeroState.SWIM, DIVE_PITCH
        hero.explorer.medium, hero.explorer.swim_speed = Medium.WATER, 80
