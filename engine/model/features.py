"""Frame features: the groups of animation fields and commands that a rule set runs, or does not.

Every field and command of an animation belongs to one. `formats.source.Feature` is another
matter: it is about what a file can store.
"""

from enum import StrEnum

from engine.model import commands
from engine.model.animation import Animation, Attack, Frame, Sprite
from engine.model.commands import Effect
from engine.model.effects import TURN_ROUND


class FrameFeature(StrEnum):
    """A group of animation fields or commands that a rule set either runs or ignores.

    Each value names the feature in messages, after "do not run".
    """

    CORE = "frames, boxes, markers and state changes"
    SPEED = "an animation's speed and acceleration"
    CUES = "built-in frames"
    EFFECTS = "numbered effects"
    FREE_HANDS = "the Free hands command"
    DEACTIVATE = "the Deactivate command"
    SIDEWAYS_JUMP = "a jump's sideways speed"
    BOUNCE = "a bounce factor or a dive"
    HEIGHT = "an animation's height or entity box"
    HITS_ONE = "Hit only one"
    COST = "an energy cost or a charge time"
    AI_RANGE = "AI ranges"
    FOLLOW_UP = "follow-ups and counters"
    CANCELS = "cancels, idle frames and sync"
    ATTACK_SETTINGS = "attack settings other than damage and sound"
    DRAW_METHOD = "a draw method or a frame's shadow"
    SHOOT = "projectiles, summons and a spawn's placement"
    WIELD = "the Weapon command"
    SCRIPT = "@cmd calls and @script blocks"


_F = FrameFeature


def _all(feature: FrameFeature, fields: str) -> dict[str, FrameFeature]:
    return dict.fromkeys(fields.split(), feature)


FIELD_FEATURES: dict[type, dict[str, FrameFeature]] = {
    Animation: {
        **_all(_F.CORE, "id name role state jumpframe dropframe landframe loop next"),
        **_all(_F.CORE, "end_commands transitions frames keyframes source"),
        **_all(_F.SPEED, "speed acceleration"),
        **_all(_F.COST, "cost paid_in barred_for"),
        "charge_time": _F.COST,
        "dives": _F.BOUNCE,
        "syncs_with": _F.CANCELS,
        "counter": _F.FOLLOW_UP,
        "projectile": _F.SHOOT,
        "scripts": _F.SCRIPT,
        "cues": _F.CUES,
        "bounce": _F.BOUNCE,
        "height": _F.HEIGHT,
        "hits_one": _F.HITS_ONE,
        "reach": _F.AI_RANGE,
        "follow_up": _F.FOLLOW_UP,
        "cancels": _F.CANCELS,
    },
    Frame: {
        **_all(_F.CORE, "picture delay bodies attacks platform motion commands"),
        **_all(_F.DRAW_METHOD, "shadow shadow_place"),
        "is_idle": _F.CANCELS,
        "push_box": _F.HEIGHT,
    },
    Sprite: {**_all(_F.CORE, "image x y"), **_all(_F.DRAW_METHOD, "style mask")},
    Attack: {
        **_all(_F.CORE, "box damage sound"),
        **_all(_F.ATTACK_SETTINGS, "kind knockdown unblockable no_flash pause knockback"),
        **_all(_F.ATTACK_SETTINGS, "landing_damage blasts recovery turns grounded juggle_cost"),
        **_all(_F.ATTACK_SETTINGS, "painless spares grab grab_distance freeze_time remap"),
        **_all(_F.ATTACK_SETTINGS, "remap_time seal seal_time flash block_sound block_flash"),
        **_all(_F.ATTACK_SETTINGS, "landing_kind guard_cost counter stay_down stay_down_attack"),
        **_all(_F.ATTACK_SETTINGS, "steals freezes hits_again over_time"),
    },
    commands.Launch: {**_all(_F.CORE, "up forward"), "right": _F.SIDEWAYS_JUMP},
    commands.Create: {**_all(_F.CORE, "object forward right up"), "placement": _F.SHOOT},
}

_COMMAND_FEATURES: dict[type, FrameFeature] = {
    commands.PlaySound: _F.CORE,
    commands.Shift: _F.CORE,
    commands.Launch: _F.CORE,
    commands.Create: _F.CORE,
    commands.Summon: _F.SHOOT,
    commands.Unsummon: _F.SHOOT,
    commands.Quake: _F.CORE,
    commands.FreeHands: _F.FREE_HANDS,
    commands.Deactivate: _F.DEACTIVATE,
    commands.Shoot: _F.SHOOT,
    commands.Wield: _F.WIELD,
    commands.Script: _F.SCRIPT,
}


def feature_of(command: commands.Command) -> FrameFeature:
    """Return the feature that a command belongs to."""
    if not isinstance(command, Effect):
        return _COMMAND_FEATURES[type(command)]
    return _F.CORE if command.number == TURN_ROUND else _F.EFFECTS
