"""The commands that describe a model as a whole."""

from collections.abc import Sequence

from msgspec.structs import asdict

from engine.model.fighter import DelayChange, Fighter, Move
from engine.model.fighter_display import Arrow, LifeBar
from engine.model.fighter_names import BUTTONS_BY_LETTER, LETTERS_BY_BUTTON, animation_id
from engine.model.objects import Object, Remap
from formats.openbor.grammar import (
    Argument,
    Grammar,
    Values,
    decimals,
    flags,
    group,
    integers,
    key_at,
    keys,
    levels,
    loose,
    named_integer,
    optional,
    remaining_words,
    scaled,
    texts,
)
from formats.openbor.modifiers import MODIFIERS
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
    "subject_to_basemap": flags("feels_base_maps"),
    "no_adjust_base": flags("keeps_base"),
}

ICONS = {
    "iconpain": "pain_icon",
    "icondie": "death_icon",
    "iconget": "get_icon",
    "iconw": "weapon_icon",
    "iconmpmax": "full_energy_icon",
    "iconmphigh": "high_energy_icon",
    "iconmphalf": "half_energy_icon",
    "iconmplow": "low_energy_icon",
    "iconmpnone": "no_energy_icon",
}
ARROWS = {"parrow": "arrow1", "parrow2": "arrow2", "parrow3": "arrow3", "parrow4": "arrow4"}
_PLACE = integers("x", "y")
_BAR = (
    *_PLACE,
    *flags("border", "ratio", "vertical"),
    *integers("border", "shadow", "bar", "back"),
)
_DISPLAY: Grammar = {
    **{command: keys(name) for command, name in ICONS.items()},
    **{command: group(name, (*keys("image"), *_PLACE), Arrow) for command, name in ARROWS.items()},
    "lifebarstatus": group("life_bar", _BAR, LifeBar),
    "lifeposition": group("bar_place", _PLACE),
    "nameposition": group("name_place", _PLACE),
    "iconposition": group("icon_place", _PLACE),
}
_DEATH_REMAP_WAITS = named_integer("death_remap_waits", {"finish": 1})[0]
_KOMAP_TYPE = optional(
    _DEATH_REMAP_WAITS._replace(
        read=lambda line, at: _DEATH_REMAP_WAITS.read(line, at) != 0, format=lambda on: str(int(on))
    )
)
_DELAY_CHANGE = (
    *flags("multiplies"),
    *decimals("amount"),
    *integers("least", "most", "shortest", "longest"),
)


def _model_flag(line: Line, position: int) -> int:
    words = {word.lower() for word in line.words[position:]}
    if words <= {"none", "no_weapon", "no_script"}:
        return 0
    if words & {"4", "no_script"}:
        return 4
    return 3 if words & {"3", "no_weapon"} else 1


HEADER: Grammar = {
    "name": texts("name"),
    "type": keys("behaviour"),
    "subtype": keys("variety"),
    "health": integers("health"),
    "palette": keys("palette"),
    **_SET_BY_TYPE,
    "speed": scaled("speed", 10, SLOWEST, FASTEST),
    "speedf": loose("speed"),
    "jumpheight": decimals("jump_height"),
    "jump_height": decimals("jump_height"),
    "jumpspeed": scaled("jump_speed", 10),
    "jumpspeedf": loose("jump_speed"),
    "jump_speed": loose("jump_speed"),
    "running": (
        *scaled("run_speed", 10),
        *decimals("run_jump_height", "run_jump_length"),
        *flags("runs_in_depth", "runs_on_landing"),
    ),
    "run.speed.x": decimals("run_speed"),
    "run.jump.y": decimals("run_jump_height"),
    "run.jump.x": decimals("run_jump_length"),
    "run.move.z": flags("runs_in_depth"),
    "run.jump.continue": flags("runs_on_landing"),
    "height": integers("height"),
    "antigravity": scaled("antigravity", 100),
    "noquake": (*flags("no_quake"), *optional(*flags("feels_no_quake"))),
    "dust": keys("fall_dust", "land_dust", "jump_dust"),
    "lifespan": decimals("lifespan"),
    "offscreenkill": integers("offscreen_limit"),
    "facing": integers("facing"),
    "turndelay": integers("turn_delay"),
    "scroll": loose("scroll"),
    "edgerange": group("edge_range", decimals("x", "z")),
    "pfstep": decimals("path_step"),
    "entitypushing": flags("pushes"),
    "pushingfactor": decimals("push_factor"),
    "sleepwait": integers("sleep_wait"),
    "edelay": group("delay_change", _DELAY_CHANGE, DelayChange),
    "nohithead": flags("no_head_bump"),
    "mp": integers("energy"),
    "mprate": integers("energy_rate"),
    "chargerate": integers("charge_rate"),
    "mpset": integers(
        "energy", "energy_mode", "energy_target", "energy_rate", "energy_drop_rate", "charge_rate"
    ),
    "score": (*integers("score"), *optional(*integers("score_multiplier"))),
    "credit": integers("credits"),
    "branch": texts("branch"),
    "secret": (*flags("is_secret"), *optional(*integers("secret_clears"))),
    "combostyle": integers("combo_style"),
    "jumpspecial": integers("jump_special"),
    "atchain": remaining_words("chain", Line.integer),
    "candamage": remaining_words("hurts"),
    "projectilehit": remaining_words("hurts_when_thrown"),
    "hostile": remaining_words("hunts"),
    "faction_type_damage_direct": remaining_words("hurts"),
    "faction_type_damage_indirect": remaining_words("hurts_when_thrown"),
    "faction_type_hostile": remaining_words("hunts"),
    "hitenemy": (*integers("hits_enemies"), *flags("misses_in_air")),
    "aimove": remaining_words("walking"),
    "aggression": integers("aggression"),
    "attackthrottle": decimals("attack_throttle", "attack_throttle_time"),
    "offscreen_noatk_factor": decimals("offscreen_restraint"),
    "stealth": (*integers("stealth"), *optional(*integers("detection"))),
    "hitwalltype": integers("wall_damage_kind"),
    "backpain": flags("has_back_pain"),
    "nomove": flags("is_rooted", "never_turns"),
    "nodrop": levels("never_falls"),
    "nopain": flags("feels_no_pain"),
    "knockdowncount": decimals("steadiness"),
    "jugglepoints": integers("juggle_points"),
    "risetime": (
        Argument("rise_time", Line.integer, unset="-1"),
        *optional(*integers("rise_attack_time")),
    ),
    "riseattacktype": integers("rise_attack_type"),
    "makeinv": (*decimals("spawn_shield"), *flags("spawn_shield_hidden")),
    "riseinv": (*decimals("rise_shield"), *flags("rise_shield_hidden")),
    "falldie": integers("death"),
    "death": integers("death"),
    "nodieblink": integers("remains"),
    "holdblock": levels("holds_block"),
    "nopassiveblock": flags("blocks_actively"),
    "thold": integers("block_limit"),
    "blockpain": integers("block_pain"),
    "guardpoints": integers("guard_points"),
    "guardrate": integers("guard_rate"),
    "blockback": flags("blocks_behind"),
    "blockodds": integers("block_odds"),
    "escapehits": integers("escapes_after"),
    "jumpmove": (*integers("air_control"), *optional(*integers("air_control_z"))),
    "walkoffmove": (*integers("walkoff_control"), *optional(*integers("walkoff_control_z"))),
    "grabdistance": decimals("grab_distance"),
    "grabwalk": scaled("grab_speed", 10, SLOWEST),
    "grabforce": integers("grab_force"),
    "antigrab": integers("grab_resistance"),
    "paingrab": levels("grabbed_only_in_pain"),
    "cantgrab": flags("cannot_be_grabbed"),
    "notgrab": flags("cannot_be_grabbed"),
    "grabback": flags("grabs_from_behind"),
    "grabfinish": flags("finishes_grab"),
    "grabturn": flags("turns_in_grab"),
    "grabflip": integers("grab_flip"),
    "throwframewait": integers("throw_frame"),
    "throwdamage": integers("throw_damage"),
    "throw": decimals("thrown_speed", "thrown_toss"),
    "rider": keys("rider"),
    "knife": keys("missile"),
    "fireb": keys("missile"),
    "playshot": keys("missile"),
    "playshotw": keys("missile"),
    "playshotno": keys("ground_shot"),
    "project": keys("carried_projectile"),
    "summonkill": integers("summon_kill"),
    "star": keys("star"),
    "bomb": keys("bomb"),
    "playbomb": keys("bomb"),
    "remove": flags("spent_on_hit"),
    "weapons": remaining_words("weapons"),
    "modelflag": (Argument("model_flag", _model_flag, is_rest=True),),
    "weapnum": integers("weapon_number"),
    "shootnum": integers("shots"),
    "typeshot": flags("counts_shots"),
    "reload": integers("reload"),
    "counter": integers("weapon_drops"),
    "animal": flags("is_animal"),
    "weaploss": integers("weapon_loss", "weapon_after_loss"),
    "weapon_loss_index": integers("weapon_after_loss"),
    "instantitemdeath": flags("vanishes_when_taken"),
    "toflip": flags("flips_as_flash"),
    "flash": keys("flash"),
    "bflash": keys("block_flash"),
    "noatflash": flags("keeps_own_flash"),
    "icon": (*keys("icon"), *optional(*flags("icon_uses_remap"))),
    **_DISPLAY,
    "diesound": keys("death_sound"),
    "shadow": (*integers("shadow"), *optional(*integers("shadow_base"))),
    "gfxshadow": (*flags("casts_shadow"), *optional(*integers("shadow_base"))),
    "aironly": flags("shadow_only_in_air"),
    "fmap": integers("frozen_remap"),
    "komap": (*integers("death_remap"), *_KOMAP_TYPE),
    "hmap": group("hidden_remaps", integers("first", "last")),
    "palette.freeze.index": integers("frozen_remap"),
    "palette.burn.index": integers("burn_remap"),
    "palette.shock.index": integers("shock_remap"),
    "palette.ko.index": integers("death_remap"),
    "palette.ko.type": _KOMAP_TYPE,
    "alpha": integers("blend"),
    "setlayer": integers("layer"),
    "nolife": flags("hides_health"),
}
REMAPS = ("remap", "alternatepal")
MODEL_WIDE_COMMANDS = frozenset((*HEADER, *REMAPS, *MODIFIERS, "com", "aiattack", "load"))
"""Commands that apply to the whole model, even inside an animation."""


def header_values(obj: Object) -> Values:
    """Return an object's values under the names that `HEADER` uses."""
    own = {"name": obj.name, "behaviour": obj.behaviour, "health": obj.health}
    values = asdict(obj.fighter or Fighter())
    return own | asdict(values.pop("display")) | values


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
