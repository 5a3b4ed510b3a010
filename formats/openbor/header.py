"""The commands that describe a model as a whole."""

from collections.abc import Sequence

from msgspec.structs import asdict

from engine.model.fighter import Fighter, Move
from engine.model.fighter_names import BUTTONS_BY_LETTER, LETTERS_BY_BUTTON, animation_id
from engine.model.objects import Object, Remap
from formats.openbor.grammar import (
    Grammar,
    Values,
    decimals,
    flags,
    integers,
    key_at,
    keys,
    named_integer,
    remaining_words,
    scaled,
    texts,
)
from formats.openbor.text import Line

TYPES = (
    *("none", "player", "enemy", "npc", "item", "obstacle", "trap"),
    *("projectile", "pshot", "steamer", "text", "endlevel", "panel"),
)

SLOWEST, FASTEST = 0.5, 30
"""The range of `speed`. `speedf` has no limits."""

_SET_BY_TYPE: Grammar = {
    "bounce": flags("bounces"),
    "subject_to_gravity": flags("feels_gravity"),
    "subject_to_wall": flags("feels_walls"),
    "subject_to_hole": flags("feels_holes"),
    "subject_to_platform": flags("feels_platforms"),
    "subject_to_obstacle": flags("feels_obstacles"),
    "subject_to_screen": flags("feels_screen"),
    "subject_to_minz": flags("feels_far_limit"),
    "subject_to_maxz": flags("feels_near_limit"),
    "no_adjust_base": flags("keeps_base"),
}
RESET_BY_TYPE = [arguments[0].name for arguments in _SET_BY_TYPE.values()]

HEADER: Grammar = {
    "name": texts("name"),
    "type": keys("behaviour"),
    "subtype": keys("variety"),
    "health": integers("health"),
    "palette": keys("palette"),
    **_SET_BY_TYPE,
    "speed": scaled("speed", 10, SLOWEST, FASTEST),
    "speedf": decimals("speed"),
    "jumpheight": decimals("jump_height"),
    "jumpspeed": scaled("jump_speed", 10),
    "running": (
        *scaled("run_speed", 10),
        *decimals("run_jump_height", "run_jump_length"),
        *flags("runs_in_depth", "runs_on_landing"),
    ),
    "height": integers("height"),
    "antigravity": scaled("antigravity", 100),
    "noquake": flags("no_quake"),
    "dust": keys("fall_dust", "land_dust", "jump_dust"),
    "lifespan": decimals("lifespan"),
    "offscreenkill": integers("offscreen_limit"),
    "facing": integers("facing"),
    "mp": integers("energy"),
    "mprate": integers("energy_rate"),
    "score": integers("score"),
    "atchain": remaining_words("chain", Line.integer),
    "candamage": remaining_words("hurts"),
    "projectilehit": remaining_words("hurts_when_thrown"),
    "hostile": remaining_words("hunts"),
    "aimove": remaining_words("walking"),
    "aiattack": remaining_words("attacking"),
    "aggression": integers("aggression"),
    "nomove": flags("is_rooted", "never_turns"),
    "nodrop": flags("never_falls"),
    "nopain": flags("feels_no_pain"),
    "knockdowncount": decimals("steadiness"),
    "jugglepoints": integers("juggle_points"),
    "risetime": integers("rise_time"),
    "makeinv": (*decimals("spawn_shield"), *flags("spawn_shield_hidden")),
    "riseinv": (*decimals("rise_shield"), *flags("rise_shield_hidden")),
    "falldie": integers("death"),
    "death": integers("death"),
    "nodieblink": integers("remains"),
    "holdblock": flags("holds_block"),
    "blockback": flags("blocks_behind"),
    "blockodds": integers("block_odds"),
    "escapehits": integers("escapes_after"),
    "jumpmove": integers("air_control"),
    "grabdistance": decimals("grab_distance"),
    "grabwalk": scaled("grab_speed", 10),
    "grabforce": integers("grab_force"),
    "antigrab": integers("grab_resistance"),
    "paingrab": flags("grabbed_only_in_pain"),
    "cantgrab": flags("cannot_be_grabbed"),
    "notgrab": flags("cannot_be_grabbed"),
    "throwdamage": integers("throw_damage"),
    "throw": decimals("thrown_speed", "thrown_toss"),
    "rider": keys("rider"),
    "knife": keys("missile"),
    "fireb": keys("missile"),
    "playshot": keys("missile"),
    "star": keys("star"),
    "bomb": keys("bomb"),
    "playbomb": keys("bomb"),
    "remove": flags("spent_on_hit"),
    "weapons": remaining_words("weapons"),
    "modelflag": named_integer("model_flag", {"no_basic": 1}),
    "weapnum": integers("weapon_number"),
    "shootnum": integers("shots"),
    "flash": keys("flash"),
    "bflash": keys("block_flash"),
    "noatflash": flags("keeps_own_flash"),
    "icon": keys("icon"),
    "diesound": keys("death_sound"),
    "shadow": integers("shadow"),
    "gfxshadow": flags("casts_shadow"),
    "alpha": integers("blend"),
    "setlayer": integers("layer"),
    "nolife": flags("hides_health"),
}
REMAPS = ("remap", "alternatepal")
MODEL_WIDE_COMMANDS = frozenset((*HEADER, *REMAPS, "com", "load"))
"""Commands that apply to the whole model, even inside an animation."""


def header_values(obj: Object) -> Values:
    """Return an object's values under the names that `HEADER` uses."""
    own = {"name": obj.name, "behaviour": obj.behaviour, "health": obj.health}
    return own | asdict(obj.fighter or Fighter())


def read_move(words: Sequence[str]) -> Move:
    """Parse a `com` line's words: keys, with `+` between simultaneous ones, then an animation."""
    presses: list[str] = []
    for before, word in zip(("", *words), map(str.lower, words[:-1]), strict=False):
        if word in BUTTONS_BY_LETTER:
            together = f"{presses.pop()}+" if before == "+" and presses else ""
            presses.append(together + BUTTONS_BY_LETTER[word])
    return Move(tuple(presses), animation_id(words[-1]) if words else "")


def move_words(move: Move) -> list[str]:
    presses = (
        " + ".join(LETTERS_BY_BUTTON.get(b, b) for b in press.split("+")) for press in move.keys
    )
    return [*" ".join(presses).split(), move.animation]


def read_remap(line: Line) -> Remap:
    if line.command == "remap":
        return Remap(key_at(line, 2), key_at(line, 1))
    return Remap(key_at(line, 1))


def remap_words(remap: Remap) -> list[str]:
    return ["remap", remap.original, remap.file] if remap.original else ["alternatepal", remap.file]
