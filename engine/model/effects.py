"""Tomb Raider's numbered effects, and the sounds and music that the game plays by itself."""

from typing import Final

from engine.model.base import Id

NO_EFFECT: Final = -1
TURN_ROUND: Final = 0
STOMP: Final = 1
STAND_NORMALLY: Final = 2
BUBBLES: Final = 3
END_LEVEL: Final = 4
EARTHQUAKE: Final = 5
FLOOD: Final = 6
RAISING_BLOCK: Final = 7
STAIRS_TO_SLOPE: Final = 8
FALLING_SAND: Final = 9
POWER_UP: Final = 10
EXPLOSION: Final = 11
FREE_HANDS: Final = 12
FLIP_MAP: Final = 13
DRAW_PISTOL: Final = 14
CHAIN_BLOCK: Final = 15
FLICKER: Final = 16

EFFECT_NAMES: Final = {
    TURN_ROUND: "Turn round",
    STOMP: "Stomp",
    STAND_NORMALLY: "Stand normally",
    BUBBLES: "Bubbles",
    END_LEVEL: "End the level",
    EARTHQUAKE: "Earthquake",
    FLOOD: "Flood",
    RAISING_BLOCK: "Raising block",
    STAIRS_TO_SLOPE: "Stairs to slope",
    FALLING_SAND: "Falling sand",
    POWER_UP: "Power up",
    EXPLOSION: "Explosion",
    FREE_HANDS: "Free hands",
    FLIP_MAP: "Flip the map",
    DRAW_PISTOL: "Draw the right pistol",
    CHAIN_BLOCK: "Chain block",
    FLICKER: "Flicker",
}
ANIMATION_EFFECTS: Final = frozenset({TURN_ROUND, STOMP, STAND_NORMALLY, BUBBLES, DRAW_PISTOL})
"""The effects that act on the entity whose animation runs them. A trigger's crash the game."""
SHARED_EFFECTS: Final = ANIMATION_EFFECTS | {END_LEVEL, EXPLOSION, FREE_HANDS, FLIP_MAP}
"""The effects whose numbers mean the same in the later games. Their others are not simulated."""
_SHARED_NAMES: Final = {number: EFFECT_NAMES[number] for number in sorted(SHARED_EFFECTS)}

DRAW_SOUND: Final = "sound-6"
HOLSTER_SOUND: Final = "sound-7"
RELOAD_SOUND: Final = "sound-9"
EMPTY_GUN_SOUND: Final = "sound-48"
SPLASH_SOUND: Final = "sound-33"
BUBBLES_SOUND: Final = "sound-37"
UNDER_WATER_SOUND: Final = "sound-60"
STOMP_SOUND: Final = "sound-70"
FLOOD_SOUND: Final = "sound-81"
QUAKE_SOUND: Final = "sound-99"
RAISING_BLOCK_SOUND: Final = "sound-117"
SAND_SOUND: Final = "sound-118"
SLOPE_SOUND: Final = "sound-119"
BOULDER_SOUND: Final = "sound-147"
POWER_UP_SOUND: Final = "sound-155"
TRAPDOOR_SOUND: Final = "sound-161"
EXPLOSION_SOUND: Final = "sound-170"
SECRET_SOUND: Final = "sound-173"

STARTER_SOUNDS: Final[dict[Id, Id]] = {
    **dict.fromkeys((DRAW_SOUND, HOLSTER_SOUND), "swish"),
    **dict.fromkeys((RELOAD_SOUND, EMPTY_GUN_SOUND), "click"),
    SPLASH_SOUND: "splash",
    BUBBLES_SOUND: "stroke",
    STOMP_SOUND: "thump",
    FLOOD_SOUND: "splash",
    QUAKE_SOUND: "rumble",
    RAISING_BLOCK_SOUND: "grind",
    SAND_SOUND: "scrape",
    SLOPE_SOUND: "grind",
    BOULDER_SOUND: "rumble",
    POWER_UP_SOUND: "rumble",
    TRAPDOOR_SOUND: "click",
    EXPLOSION_SOUND: "thump",
    SECRET_SOUND: "chime",
}
"""The starter sound that Play uses in a project that lacks one of the game's."""

NO_TRACK: Final = 0
SECRET_TRACK: Final = 13


def effect_names(rules: str) -> dict[int, str]:
    """Return the names of the effects that a rule set runs, by number."""
    return _SHARED_NAMES if rules in ("tr2", "tr3") else EFFECT_NAMES


def effect_name(number: int, rules: str = "tr1") -> str:
    return effect_names(rules).get(number) or f"Effect {number}"
