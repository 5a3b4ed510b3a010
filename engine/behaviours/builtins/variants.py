"""`openborvariant`, the last hit's attack, and the random generator."""

from typing import Final

from msgspec.structs import replace

from engine.behaviours.builtins.arguments import float32_or, handle_of, world_of
from engine.behaviours.builtins.game import GAME_VARIANTS
from engine.behaviours.builtins.properties import (
    Computed,
    Derived,
    Family,
    Float,
    Integer,
    Link,
    Property,
    ReadOnly,
    Switch,
    of_world,
    the_world,
)
from engine.model.damage import attack_type_name, attack_type_number
from engine.model.depths import Depths
from engine.model.project import listed_objects
from engine.model.rocking import vertical_shift
from engine.script.builtins.arguments import integer_at, value_at, wrong_argument
from engine.script.builtins.table import Entry
from engine.script.machine import Machine
from engine.script.values import MAX_INT, Value
from engine.sim.stage import flags
from engine.sim.stage.state import LastHit
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_FULL_VOLUME: Final = 120
_DEPTHS: Final = {
    "panel_z": "panel",
    "screen_panel_z": "glow",
    "neon_panel_z": "neon",
    "shadow_z": "shadow",
    "hole_z": "hole",
    "mirror_z": "mirror",
    "front_panel_z": "front_panel",
    "hud_z": "hud",
}
_ATTACK_NUMBERS: Final = {
    "block_cost": "guard_cost",
    "block_penetrate": "unblockable",
    "counter": "counter",
    "damage_force": "damage",
    "damage_land_force": "landing_damage",
    "damage_land_mode": "blasts",
    "damage_lethal_disable": "spares",
    "effect_hit_flash_disable": "no_flash",
    "ground": "grounded",
    "map_index": "remap",
    "reaction_fall_force": "knockdown",
    "reaction_invincible_time": "recovery",
    "reaction_pain_skip": "painless",
    "reaction_pause_time": "pause",
    "reaction_reposition_direction": "turns",
    "reaction_reposition_mode": "grab",
    "seal_cost": "seal",
    "staydown_rise": "stay_down",
    "staydown_riseattack": "stay_down_attack",
}


def _count(types: int) -> Property[StageWorld]:
    return of_world(lambda world: world.index.count(types))


def _depth(name: str) -> Property[StageWorld]:
    return of_world(lambda it: getattr(Depths.between(it.terrain.far, it.terrain.near), name))


def _camera_y(world: StageWorld, owner: object, args: list[Value], at: int) -> Value:
    return float(world.memory.scrolled) if world.setting.is_lift else world.memory.camera_y


def _set_camera_y(world: StageWorld, owner: object, args: list[Value], at: int) -> None:
    memory = world.memory
    if world.setting.is_lift:
        memory.scrolled = int(float32_or(args, at, float(memory.scrolled)))
    else:
        memory.camera_y = float32_or(args, at, memory.camera_y)


def _attack_number(field: str) -> Property[StageWorld]:
    def read(world: StageWorld, owner: object) -> Value:
        return int(getattr(world.last_hit.attack, field))

    def write(world: StageWorld, owner: object, number: int) -> None:
        attack = world.last_hit.attack
        value = bool(number) if isinstance(getattr(attack, field), bool) else number
        world.last_hit.attack = replace(attack, **{field: value})

    return Derived(read, write)


def _set_attack_type(world: StageWorld, owner: object, number: int) -> None:
    world.last_hit.attack = replace(world.last_hit.attack, kind=attack_type_name(number))


_ATTACK_TYPE: Final[Property[StageWorld]] = Derived(
    lambda world, _: attack_type_number(world.last_hit.attack.kind), _set_attack_type
)


def _vertical_shift(world: StageWorld) -> Value:
    scenery = world.memory.scenery
    tick = world.now - scenery.paused_ticks
    return vertical_shift(world.stage, tick, scenery.shown_quake) + scenery.shift_y


def _game_screen(world: StageWorld) -> Value:
    screen = world.scripts.output.game_screen
    screen.width, screen.height = world.stage.screen
    return screen


_TABLE: Final[dict[str, Property[StageWorld]]] = {
    "elapsed_time": ReadOnly("now"),
    "ticks": of_world(lambda it: it.state.tick * 1000 // SECOND),
    "game_speed": of_world(lambda _: SECOND),
    "fps": of_world(lambda _: SECOND),
    "game_time": Integer("memory.time_left"),
    **GAME_VARIANTS,
    "drawmethod_common": of_world(lambda it: it.scripts.output.common),
    "drawmethod_default": of_world(lambda it: it.scripts.output.default),
    "vscreen": of_world(_game_screen),
    "gfx_x_offset": Integer("memory.scenery.shift_x"),
    "gfx_y_offset": of_world(_vertical_shift),
    "gfx_y_offset_adj": Integer("memory.scenery.shift_y"),
    "xpos": Float("memory.camera_x"),
    "ypos": Computed(_camera_y, _set_camera_y),
    "levelpos": Integer("memory.scrolled"),
    "waiting": Switch("memory.is_waiting"),
    "blockade": Float("memory.blockade"),
    "scrollminx": Float("memory.least_x"),
    "scrollmaxx": Float("memory.most_x"),
    "scrollminz": Float("memory.least_z"),
    "scrollmaxz": Float("memory.most_z"),
    "hresolution": ReadOnly("terrain.screen_width"),
    "vresolution": ReadOnly("terrain.screen_height"),
    "player_min_z": ReadOnly("terrain.far"),
    "player_max_z": ReadOnly("terrain.near"),
    **{name: _depth(field) for name, field in _DEPTHS.items()},
    "levelwidth": ReadOnly("stage.width"),
    "levelheight": of_world(lambda it: it.stage.panel_size[1]),
    "max_wall_height": ReadOnly("setting.options.max_wall_height"),
    "numwalls": of_world(lambda it: len(it.stage.all_walls())),
    "numholes": of_world(lambda it: len(it.stage.all_holes())),
    "numbasemaps": of_world(lambda it: len(it.stage.base_maps)),
    "numpalettes": of_world(lambda it: len(it.stage.palettes)),
    "current_palette": ReadOnly("memory.scenery.palette"),
    "lightx": of_world(lambda it: it.memory.scenery.light[0]),
    "lightz": of_world(lambda it: it.memory.scenery.light[1]),
    "count_enemies": _count(flags.ENEMY),
    "count_players": _count(flags.PLAYER),
    "count_npcs": _count(flags.NPC),
    "count_entities": of_world(lambda it: len(it.memory.slots) - it.memory.vacant),
    "ent_max": of_world(lambda it: len(it.memory.slots)),
    "bossescount": Integer("memory.bosses_left"),
    "self": of_world(lambda it: handle_of(it.scripts.acting)),
    "textbox": Link("memory.text_box"),
    "lasthit_attack": of_world(lambda it: it.last_hit),
    "lasthit_attacker": Link("last_hit.attacker"),
    "lasthit_target": Link("last_hit.target"),
    "lasthitx": Float("last_hit.x"),
    "lasthita": Float("last_hit.y"),
    "lasthity": Float("last_hit.y"),
    "lasthitz": Float("last_hit.z"),
    "lasthitc": Switch("last_hit.is_confirmed"),
    "lasthitt": _ATTACK_TYPE,
    "models_cached": of_world(lambda it: len(listed_objects(it.project))),
    "models_loaded": of_world(lambda it: len(listed_objects(it.project))),
    "maxattacktypes": ReadOnly("setting.options.max_attack_types"),
    "maxentityvars": ReadOnly("setting.options.max_entity_vars"),
    "maxscriptvars": ReadOnly("setting.options.max_script_vars"),
    "maxindexedvars": ReadOnly("setting.options.max_indexed_vars"),
    **dict.fromkeys(("effectvol", "musicvol", "soundvol"), of_world(lambda _: _FULL_VOLUME)),
}


def _last_hit(world: StageWorld, args: list[Value]) -> StageWorld:
    if not isinstance(value_at(args, 0), LastHit):
        raise wrong_argument(args, 0, 'the variant "lasthit_attack"')
    return world


def _rand(machine: Machine, args: list[Value]) -> Value:
    number = world_of(machine).state.rng.roll()
    return number - (1 << 32) if number > MAX_INT else number


def _srand(machine: Machine, args: list[Value]) -> Value:
    world_of(machine).state.rng.reseed(integer_at(args, 0))
    return None


_VARIANTS: Final = Family("variant", _TABLE, the_world, 0)
_ATTACKS: Final = Family(
    "attack property",
    {name: _attack_number(field) for name, field in _ATTACK_NUMBERS.items()}
    | {"damage_type": _ATTACK_TYPE},
    _last_hit,
    1,
    "ATTACK_PROPERTY_",
)

SYSTEM: Final[dict[str, Entry]] = {
    "openborvariant": _VARIANTS.reader(),
    "changeopenborvariant": _VARIANTS.writer(),
    "setopenborvariant": _VARIANTS.writer(),
    "get_attack_property": _ATTACKS.reader(),
    "set_attack_property": _ATTACKS.writer(),
    "rand": _rand,
    "srand": _srand,
}
