"""The explorer's controls and reactions under water and on its surface."""

from engine.behaviours.explorer.collision import ANY, CollisionInfo, Contact, Limits, sense
from engine.behaviours.explorer.collision_response import GLANCES, get_clear
from engine.behaviours.explorer.controls import Control, steering
from engine.behaviours.explorer.hero import (
    HEIGHT,
    LEAN,
    MEDIUM_TURN,
    RADIUS,
    SLOW_TURN,
    STEP_UP,
    find_room,
    force,
)
from engine.behaviours.explorer.ledges import GRAB_ANGLE
from engine.behaviours.explorer.states import Stance
from engine.model.room import SECTOR
from engine.sim.angles import AXES, DEGREE, clamp, quadrant, squared_up, wrap
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import Hands, Medium
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

SUBMERGED = Limits(drop=ANY, rise=400, stoop=400, radius=300, height=400, hang=200)
AFLOAT = Limits(drop=ANY, rise=100, stoop=100, height=700, hang=700)
DIVE_WAIT = 10
DIVE_PITCH = 45 * DEGREE

_FASTEST_SWIM, _FASTEST_PADDLE = 200, 60
_THRUST, _DRAG, _SURFACE_DRAG = 8, 6, 4
_NOD = 2 * DEGREE
_BANKS = range(-100, 513)
"""The heights above the water that can be climbed out onto."""


def swim(world: RoomWorld, hero: RoomEntity) -> None:
    held = world.state.buttons
    _steer(world, hero, int("forward" in held) - int("back" in held))
    hero.explorer.stroke = min(hero.explorer.stroke + _THRUST, _FASTEST_SWIM)
    if "jump" not in held:
        hero.goal = Stance.GLIDE


def float_still(world: RoomWorld, hero: RoomEntity) -> None:
    held = world.state.buttons
    _steer(world, hero, 1 if "forward" in held else -1 if "back" in held else 0)
    hero.explorer.stroke = max(hero.explorer.stroke - _DRAG, 0)
    if "jump" in held:
        hero.goal = Stance.SWIM


def glide(world: RoomWorld, hero: RoomEntity) -> None:
    float_still(world, hero)
    if hero.explorer.stroke <= _FASTEST_SWIM * 2 // 3:
        hero.goal = Stance.FLOAT


def dive(world: RoomWorld, hero: RoomEntity) -> None:
    if "forward" in world.state.buttons:
        hero.pitch += DEGREE


def go_limp(world: RoomWorld, hero: RoomEntity) -> None:
    hero.explorer.stroke = max(hero.explorer.stroke - _THRUST, 0)
    hero.pitch -= clamp(hero.pitch, _NOD)


def tread_water(world: RoomWorld, hero: RoomEntity) -> None:
    held, memory = world.state.buttons, hero.explorer
    memory.stroke = max(memory.stroke - _SURFACE_DRAG, 0)
    if hero.health <= 0:
        hero.goal = Stance.DROWN
        return
    hero.yaw = wrap(hero.yaw + steering(world) * SLOW_TURN)
    strokes = (
        ("step_left", Stance.SURFACE_LEFT),
        ("step_right", Stance.SURFACE_RIGHT),
        ("forward", Stance.SURFACE_SWIM),
        ("back", Stance.SURFACE_BACK),
    )
    hero.goal = next((goal for button, goal in strokes if button in held), hero.goal)
    memory.dive_wait = memory.dive_wait + 1 if "jump" in held else 0
    if memory.dive_wait == DIVE_WAIT:
        _duck_under(world, hero)


def paddle(button: str, turn: int = SLOW_TURN // 2, unless: str = "") -> Control:
    def control(world: RoomWorld, hero: RoomEntity) -> None:
        hero.explorer.dive_wait = 0
        hero.explorer.stroke = min(hero.explorer.stroke + _THRUST, _FASTEST_PADDLE)
        hero.yaw = wrap(hero.yaw + steering(world) * turn)
        if button not in world.state.buttons or unless in world.state.buttons:
            hero.goal = Stance.TREAD_WATER

    return control


def mind_the_bed(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> None:
    """Under water, whatever is met turns the swimmer aside or else stops it."""
    get_clear(world, hero, found)
    hero.yaw = wrap(hero.yaw + GLANCES.get(found.contact, 0))
    if found.contact is Contact.FRONT and abs(hero.pitch) > 35 * DEGREE:
        hero.pitch += _NOD if hero.pitch > 0 else -_NOD
    elif found.contact is Contact.HEAD and hero.pitch <= DIVE_PITCH:
        hero.pitch += _NOD
    elif found.contact in (Contact.FRONT, Contact.BROW, Contact.CRUSHED):
        hero.explorer.stroke = 0
    if 0 < found.middle.rise != WALL and found.contact is not Contact.CRUSHED:
        hero.y += found.middle.rise
        hero.pitch -= _NOD


def float_up(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> None:
    hero.health, hero.explorer.hands = -1, Hands.BUSY
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if surface is not None and surface > hero.y + 100:
        hero.y += 5
        found = sense(world, hero, SUBMERGED)
    mind_the_bed(world, hero, found)


def mind_the_bank(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> None:
    if found.contact is not Contact.NONE or found.middle.rise > 0:
        hero.x, hero.y, hero.z = hero.explorer.came_from
        hero.explorer.stroke = 0


def stay_afloat(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> bool:
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if is_swamped := surface is None or surface >= hero.y + 100:
        _duck_under(world, hero)
    return is_swamped


def climb_out(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> None:
    yaw, bank = squared_up(hero.yaw, GRAB_ANGLE), found.front.rise - AFLOAT.hang
    if not (
        "action" in world.state.buttons
        and yaw is not None
        and hero.heading == hero.yaw
        and found.faces_level_ledge
        and found.front.headroom >= 0
        and found.middle.headroom >= STEP_UP
        and bank in _BANKS
        and force(world, hero, Stance.CLIMB_OUT_OF_WATER, "climb out")
    ):
        return
    hero.y += bank + 5
    find_room(world, hero, HEIGHT // 2)
    along_x, along_z = AXES[quadrant(yaw)]
    hero.x, hero.z = _past_edge(hero.x, along_x), _past_edge(hero.z, along_z)
    hero.goal, hero.yaw, hero.pitch, hero.roll, hero.speed = Stance.STAND, yaw, 0, 0, 0
    hero.explorer.medium, hero.explorer.hands, hero.explorer.stroke = Medium.AIR, Hands.BUSY, 0


def _past_edge(position: int, along: int) -> int:
    """A radius into the next sector, on an axis that is moved along."""
    middle = position - position % SECTOR + SECTOR // 2
    return middle + along * (SECTOR // 2 + RADIUS) if along else position


def _steer(world: RoomWorld, hero: RoomEntity, nod: int) -> None:
    side = steering(world)
    hero.pitch += nod * _NOD
    hero.yaw = wrap(hero.yaw + side * MEDIUM_TURN)
    hero.roll -= side * 2 * LEAN


def _duck_under(world: RoomWorld, hero: RoomEntity) -> None:
    if force(world, hero, Stance.DIVE, "duck under"):
        hero.goal, hero.pitch = Stance.SWIM, DIVE_PITCH
        hero.explorer.medium, hero.explorer.stroke = Medium.WATER, 80
