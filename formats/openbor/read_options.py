"""Reading the options of a whole game from models.txt, script.txt, levels.txt and video.txt."""

from collections.abc import Callable, Mapping, Sequence

from engine.model.base import Id
from engine.model.options import GameOptions
from formats.openbor import lists
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, SCRIPT_SETTINGS, VIDEO
from formats.openbor.grammar import (
    Argument,
    Grammar,
    Values,
    decimals,
    flags,
    integers,
    named_integer,
    read_arguments,
)
from formats.openbor.text import Line

LinesOf = Callable[[Id], Sequence[Line]]
"""Returns the lines of one of a module's files, or none if it is missing."""

_DEFAULTS = GameOptions()
_SPECIAL_KEYS = {"special": 0, "double": 1, "attack2": 2, "attack3": 3, "attack4": 4}
_COUNTED = ("idles", "walks", "backwalks", "ups", "downs", "attacks", "follows", "freespecials")
_AI_NUMBERS = [name for name in GameOptions.__struct_fields__ if "noatk" in name]


def _count(name: str) -> tuple[Argument, ...]:
    """Return a number that cannot be less than its default."""
    least = getattr(_DEFAULTS, name)
    return (Argument(name, lambda line, at: max(line.integer(at), least)),)


def _unless_missing(*names: str) -> tuple[Argument, ...]:
    """Return numbers that keep their defaults if they are left out."""

    def number(name: str) -> Argument:
        default = getattr(_DEFAULTS, name)
        return Argument(name, lambda line, at: line.integer(at) if line.word(at) else default)

    return tuple(map(number, names))


def _read_wall_height(line: Line, position: int) -> int:
    return height if (height := line.integer(position)) >= 0 else _DEFAULTS.max_wall_height


OPTIONS: Mapping[Id, Grammar] = {
    MODEL_LIST: {
        "autoland": integers("autoland"),
        "nolost": flags("keeps_weapon"),
        "nocost": flags("free_misses"),
        "noaircancel": integers("air_cancel"),
        "ajspecial": named_integer("special_key", _SPECIAL_KEYS),
        "blockratio": integers("block_ratio"),
        "mpblock": integers("block_type"),
        "nochipdeath": flags("bars_chip_death"),
        "versusdamage": integers("versus_damage"),
        "lifescore": integers("life_score"),
        "credscore": integers("credit_score"),
        "combodelay": integers("combo_delay"),
        "nomaxrushreset": flags("keeps_best_rush"),
        "colourselect": flags("colour_select"),
        "dropv": decimals("knockback_y", "knockback_x", "knockback_z"),
        "jumpspeed": decimals("jump_speed"),
        "jumpheight": decimals("jump_height"),
        "grabdistance": decimals("grab_distance"),
        **{name: decimals(name) for name in _AI_NUMBERS},
        **{
            f"global_config_{name}": integers(name)
            for name in ("flash_layer_adjust", "flash_layer_source", "flash_z_source")
        },
        **{f"max{kind}": _count(f"max_{kind}") for kind in _COUNTED},
        "maxattacktypes": _count("max_attack_types"),
        "collisions.max": _count("max_collisions"),
    },
    SCRIPT_SETTINGS: {
        **{f"max{it}vars": _count(f"max_{it}_vars") for it in ("script", "entity", "indexed")},
        "keyscriptrate": integers("key_script_rate"),
        "alwaysupdate": flags("always_update"),
        "nonestedscript": flags("bars_nested_scripts"),
        "nocmdcompatible": flags("merges_calls"),
    },
    LEVEL_LIST: {
        "scbonuses": (
            *_unless_missing("clear_bonus", "life_bonus", "rush_bonus"),
            *flags("scales_clear_bonus"),
        ),
        "rush": integers("rush", "rush_seconds"),
        "maxwallheight": (Argument("max_wall_height", _read_wall_height),),
        "maxentities": integers("max_entities"),
        "spawnoverride": integers("spawn_override"),
        "skiptoset": integers("first_set"),
    },
}
"""The commands of each file that set options with their arguments."""
SWITCHES: Mapping[Id, Mapping[str, str]] = {
    MODEL_LIST: {"nodropspawn": "drops_enemies_in", "nodropen": "respawn_fells_enemies"},
    LEVEL_LIST: {
        "noslowfx": "keeps_sound_speed",
        "equalairpause": "equal_air_pause",
        "noshare": "own_credits",
        "showrushbonus": "has_rush_bonus",
    },
}
"""The commands that turn an option from its default, whatever follows them."""


def read_options(lines_of: LinesOf, models: Mapping[Id, Id]) -> GameOptions:
    """Return a module's options. `models` has the file of each model, by its id."""
    values: Values = {"screen": lists.video_mode(lines_of(VIDEO))[0]}
    for key, grammar in OPTIONS.items():
        for line in lines_of(key):
            read_arguments(values, line, grammar.get(line.command, ()))
            if name := SWITCHES.get(key, {}).get(line.command):
                values[name] = not getattr(_DEFAULTS, name)
    owners, commands = {file: name for name, file in reversed([*models.items()])}, dict[Id, str]()
    for label, file, line in lists.listed_models(lines_of(MODEL_LIST)):
        if name := label if models.get(label) == file else owners.get(file):
            commands.setdefault(name, line.command)
    known = tuple(name for name, command in commands.items() if command == "know")
    return GameOptions(tuple(commands), known, **values)
