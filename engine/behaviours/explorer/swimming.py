"""The hero's controls and collision responses under water and on its surface."""

from engine.behaviours.explorer.collision import ANY, CollisionInfo, Contact, Limits, sense
from engine.behaviours.explorer.collision_response import GLANCES, get_clear
from engine.behaviours.explorer.controls import Control, steering
from engine.behaviours.explorer.hero import LEAN, MEDIUM_TURN, SLOW_TURN, STEP_UP, find_room, force
from engine.behaviours.explorer.ledges import GRAB_ANGLE
from engine.model.angles import AXES, DEGREE, clamp, quadrant, squared_up, wrap
from engine.model.explorer import HEIGHT, RADIUS, SWIM_DEPTH, Hands, Medium, Stance
from engine.model.room import SECTOR
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

SUBMERGED = Limits(drop=ANY, rise=400, stoop=400, radius=300, height=400, hang=SWIM_DEPTH)
AFLOAT = Limits(drop=ANY, rise=100, stoop=100, height=700, hang=700)
DIVE_WAIT = 10
DIVE_PITCH = 45 * DEGREE

_FASTEST_SWIM, _FASTEST_PADDLE = 200, 60
_THRUST, _DRAG, _SURFACE_DRAG = 8, 6, 4
_PITCH_RATE = 2 * DEGREE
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
    """Slow down and level out a drowned hero."""
    hero.explorer.stroke = max(hero.explorer.stroke - _THRUST, 0)
    hero.pitch -= clamp(hero.pitch, _PITCH_RATE)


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
        _start_dive(world, hero)


def paddle(button: str, turn: int = SLOW_TURN // 2, unless: str = "") -> Control:
    """Make the control of a surface stroke that lasts while `button` is held without `unless`."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        hero.explorer.dive_wait = 0
        hero.explorer.stroke = min(hero.explorer.stroke + _THRUST, _FASTEST_PADDLE)
        hero.yaw = wrap(hero.yaw + steering(world) * turn)
        if button not in world.state.buttons or unless in world.state.buttons:
            hero.goal = Stance.TREAD_WATER

    return control


def mind_the_bed(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Respond to collision under water: turn the swimmer aside, or else stop it."""
    get_clear(world, hero, info)
    hero.yaw = wrap(hero.yaw + GLANCES.get(info.contact, 0))
    if info.contact is Contact.FRONT and abs(hero.pitch) > 35 * DEGREE:
        hero.pitch += _PITCH_RATE if hero.pitch > 0 else -_PITCH_RATE
    elif info.contact is Contact.HEAD and hero.pitch <= DIVE_PITCH:
        hero.pitch += _PITCH_RATE
    elif info.contact in (Contact.FRONT, Contact.BROW, Contact.CRUSHED):
        hero.explorer.stroke = 0
    if 0 < info.middle.rise != WALL and info.contact is not Contact.CRUSHED:
        hero.y += info.middle.rise
        hero.pitch -= _PITCH_RATE


def float_up(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Raise a drowned hero towards the surface."""
    hero.health, hero.explorer.hands = -1, Hands.BUSY
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if surface is not None and surface > hero.y + 100:
        hero.y += 5
        info = sense(world, hero, SUBMERGED)
    mind_the_bed(world, hero, info)


def mind_the_bank(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Undo a move on the surface that collides with anything."""
    if info.contact is not Contact.NONE or info.middle.rise > 0:
        hero.x, hero.y, hero.z = hero.explorer.came_from
        hero.explorer.stroke = 0


def stay_afloat(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Dive if the surface is gone or has risen over the hero, and return whether it has."""
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if is_under := surface is None or surface >= hero.y + 100:
        _start_dive(world, hero)
    return is_under


def climb_out(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Climb out of the water onto a level ledge ahead, if Action is held."""
    yaw, bank = squared_up(hero.yaw, GRAB_ANGLE), info.front.rise - AFLOAT.hang
    if not (
        "action" in world.state.buttons
        and yaw is not None
        and hero.heading == hero.yaw
        and info.faces_level_ledge
        and info.front.headroom >= 0
        and info.middle.headroom >= STEP_UP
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
    """Return the position one radius into the next sector, on an axis that is moved along."""
    middle = position - position % SECTOR + SECTOR // 2
    return middle + along * (SECTOR // 2 + RADIUS) if along else position


def _steer(world: RoomWorld, hero: RoomEntity, pitch_sign: int) -> None:
    side = steering(world)
    hero.pitch += pitch_sign * _PITCH_RATE
    hero.yaw = wrap(hero.yaw + side * MEDIUM_TURN)
    hero.roll -= side * 2 * LEAN


def _start_dive(world: RoomWorld, hero: RoomEntity) -> None:
    if force(world, hero, Stance.DIVE, "duck under"):
        hero.goal, hero.pitch = Stance.SWIM, DIVE_PITCH
        hero.explorer.medium, hero.explorer.stroke = Medium.WATER, 80
