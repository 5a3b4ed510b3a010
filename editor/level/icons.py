"""Icon names for the objects and stage parts in lists."""

from engine.model.level import SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.objects import Object
from engine.model.room import Prop
from engine.model.stage import (
    Blockade,
    Group,
    JoinChange,
    LightChange,
    Limit,
    MusicChange,
    PaletteChange,
    ShadowChange,
    Wait,
)

BY_TYPE: dict[type, str] = {
    Viewpoint: "video-outline",
    SoundSource: "volume-high",
    Light: "lightbulb-on-outline",
    Prop: "pillar",
    Wait: "hand-back-right-outline",
    Group: "account-group-outline",
    Limit: "arrow-collapse-horizontal",
    Blockade: "arrow-collapse-left",
    MusicChange: "music",
    LightChange: "white-balance-sunny",
    ShadowChange: "box-shadow",
    PaletteChange: "palette-outline",
    JoinChange: "account-plus-outline",
}
WALL, HOLE, MARKER = "wall", "circle-off-outline", "map-marker-question-outline"

_BY_BEHAVIOUR = {
    "explorer": "account",
    "player": "account",
    "creature": "paw",
    "enemy": "account-outline",
    "door": "door",
    "lever": "toggle-switch-outline",
    "underwater lever": "toggle-switch-outline",
    "keyhole": "lock-outline",
    "puzzle slot": "puzzle-outline",
    "pick-up": "gift-outline",
    "pedestal pick-up": "gift-outline",
    "flame emitter": "fire",
    "lava fountain": "fire",
    "lightning": "flash",
    "falling sword": "sword",
    "hammer": "hammer",
    "machinery": "cog-outline",
}


def object_icon(obj: Object | None) -> str:
    return behaviour_icon(obj.behaviour if obj else "")


def behaviour_icon(behaviour: str) -> str:
    return _BY_BEHAVIOUR.get(behaviour, "map-marker-outline")
