"""How an actor looks on a tick: whether it is blinked out, its colours, depth and shadow."""

from typing import Final

from engine.model import shadows
from engine.model.drawing import ENABLED, ColourTable, Method
from engine.model.shadows import Shadow
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import GIVEN_TABLE, OWN_REMAP
from engine.sim.stage.platforms import platform_below, top_of
from engine.sim.stage.traits import BASE_MAPS
from engine.sim.stage.world import StageWorld

_FLASH_PERIOD: Final = 20
_FULL_LIGHT: Final = 256
_STEP_UP: Final = 2.0
"""How far above an actor's head a platform still decides how it is drawn."""


def is_blinked_out(world: StageWorld, actor: Actor, now: int) -> bool:
    """Return whether a blinking actor is invisible on this tick."""
    is_off = now % _FLASH_PERIOD < _FLASH_PERIOD // 2
    return actor.effects.is_blinking and is_off and world.memory.text_box is None


def colours_of(actor: Actor) -> ColourTable:
    """Return the colours that an attack or a script has given an actor, or else its own."""
    effects = actor.effects
    if effects.forced_remap == GIVEN_TABLE and effects.given_table is not None:
        return effects.given_table
    remap = effects.remap if effects.forced_remap == OWN_REMAP else effects.forced_remap
    return ColourTable(actor.object.id, remap if 0 <= remap <= len(actor.object.remaps) else 0)


def dying_remap(actor: Actor, now: int) -> int:
    """Return the remap in which low health makes an actor flash on this tick, or 0."""
    entry = actor.entry
    if entry is None or not entry.dying_remap or actor.health <= 0:
        return 0
    if actor.health <= entry.dying_fast:
        is_on = now % _FLASH_PERIOD < _FLASH_PERIOD // 2
        return (entry.dying_fast_remap or entry.dying_remap) if is_on else 0
    is_on = actor.health <= entry.dying_slowly and now % (2 * _FLASH_PERIOD) < _FLASH_PERIOD
    return entry.dying_remap if is_on else 0


def own_method(actor: Actor) -> Method | None:
    """Return the drawmethod that a script has put in place of the frames', if there is one."""
    own = actor.effects.drawmethod
    return own.method if own is not None and own.method.flag(ENABLED) else None


def platform_near(world: StageWorld, actor: Actor) -> Actor | None:
    """Return the highest platform that an actor is over, or has its body in."""
    own = actor.current_frame.platform
    height = own.height if own and own.height > 0 else actor.stats.height
    return platform_below(world, actor, actor.x, actor.z, actor.y + height + _STEP_UP)


def depth_of(actor: Actor, platform: Actor | None) -> tuple[int, int]:
    """Return an actor's Z in the drawing order, leaving `setlayer` aside, and its sort id."""
    z, sort_id = int(actor.z), actor.handle.sort_id
    area = platform.current_frame.platform if platform else None
    if platform and area and actor.y >= top_of(platform) and not platform.traits.layer:
        step = 2 if _is_in_front_in_grab(actor) else 1
        behind = actor.z - platform.z + area.depth - area.z
        z, sort_id = int(platform.z + step), int(platform.handle.sort_id + behind + step)
    return z, actor.owner.handle.sort_id + 1 if actor.owner else sort_id


def _is_in_front_in_grab(actor: Actor) -> bool:
    partner = actor.partner
    if partner is None:
        return False
    return actor.is_holding or actor.fighter.grabs_from_behind or partner.fighter.grabs_from_behind


def shadows_of(world: StageWorld, actor: Actor, platform: Actor | None) -> list[Shadow]:
    """Return an actor's cast shadow and its oval, as far as it has them now."""
    config, framed = actor.traits.shadow_config, actor.current_frame.shadow
    if config & shadows.NO_SHADOW or actor.y < 0 or framed == 0:
        return []
    found: list[Shadow | None] = []
    if config & (shadows.CAST_IN_AIR if actor.is_in_air else shadows.CAST_ON_GROUND):
        found.append(_cast_shadow(world, actor, platform))
    size = actor.traits.shadow if framed is None or framed < 0 else framed
    if size > 0 and config & (shadows.OVAL_IN_AIR if actor.is_in_air else shadows.OVAL_ON_GROUND):
        found.append(_oval(world, actor, platform, size))
    return [it for it in found if it is not None]


def _slope_under(world: StageWorld, actor: Actor) -> float:
    traits = actor.traits
    if not traits.subject_to & BASE_MAPS or traits.shadow_config & shadows.IGNORES_PLATFORMS:
        return 0.0
    return max(world.terrain.slope_at(actor.x, actor.z), 0.0)


def _oval(world: StageWorld, actor: Actor, platform: Actor | None, size: int) -> Shadow | None:
    terrain, x, z = world.terrain, actor.x, actor.z
    if terrain.has_hole(x, z) and terrain.tallest_wall(x, z, actor.y) is None:
        return None
    is_grounded = actor.traits.shadow_config & shadows.IGNORES_PLATFORMS
    if platform and actor.y >= top_of(platform) and not is_grounded:
        return Shadow(size, top_of(platform), 0, int(platform.z + 1))
    wall = terrain.first_wall(x, z)
    return Shadow(size, wall.height if wall else _slope_under(world, actor))


def _cast_shadow(world: StageWorld, actor: Actor, platform: Actor | None) -> Shadow | None:
    terrain, config = world.terrain, actor.traits.shadow_config
    wall = terrain.tallest_wall(actor.x, actor.z, actor.y)
    ground = wall_height = wall.height if wall else 0.0
    depth: int | None = None
    if platform and not config & shadows.IGNORES_PLATFORMS:
        depth = int(platform.z + 1)
        ground = top_of(platform) if actor.y >= top_of(platform) else ground
    ground = _slope_under(world, actor) or ground
    # The light carries the shadow of a jump away, perhaps into a hole or onto another wall.
    (light_x, light_z), lift = world.memory.scenery.light, int(actor.y - ground)
    x = actor.x - (actor.y - ground) * light_x / _FULL_LIGHT
    z = actor.z - int(lift * light_z / _FULL_LIGHT)
    landing = terrain.tallest_wall(x, z, actor.y)
    if landing is None and platform is None and terrain.has_hole(x, z):
        return None
    lift += int(wall_height - (landing.height if landing else 0.0))
    return Shadow(0, ground, 0 if config & shadows.STAYS_UNDERFOOT else lift, depth)
