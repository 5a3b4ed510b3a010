"""What an animation does on one of its frames, or at its end."""

from typing import Literal, TypeAlias

from engine.model.base import Frozen, Id


class _Command(Frozen, frozen=True, tag_field="do"):
    pass


class PlaySound(_Command, frozen=True, tag="sound"):
    sound: Id


class Effect(_Command, frozen=True, tag="effect"):
    """One of the game's numbered effects. 0 turns the entity round."""

    number: int


class Shift(_Command, frozen=True, tag="shift"):
    """Move at once, in the entity's own directions."""

    right: int = 0
    up: int = 0
    forward: int = 0


class Launch(_Command, frozen=True, tag="launch"):
    """Leave the ground at these speeds."""

    up: float = 0
    forward: float = 0
    right: float = 0


class FreeHands(_Command, frozen=True, tag="free hands"):
    pass


class Deactivate(_Command, frozen=True, tag="deactivate"):
    pass


class Quake(_Command, frozen=True, tag="quake"):
    strength: int = 4


class Create(_Command, frozen=True, tag="create"):
    """Bring another entity into the game, this far away in the entity's own directions."""

    object: Id
    forward: float = 0
    right: float = 0
    up: float = 0


class Shoot(_Command, frozen=True, tag="shoot"):
    object: Id = ""
    """Empty for the entity's usual missile."""
    up: int = 0
    """0 for the usual height."""
    style: Literal["throw", "shoot", "toss"] = "throw"
    """What is tossed flies in an arc."""


class Wield(_Command, frozen=True, tag="wield"):
    """Change to one of the object's weapons, or with 0 to none."""

    weapon: int = 0


class Script(_Command, frozen=True, tag="script"):
    """A call into another engine's scripts. It is kept and shown, never run."""

    text: str


Command: TypeAlias = (
    PlaySound
    | Effect
    | Shift
    | Launch
    | FreeHands
    | Deactivate
    | Quake
    | Create
    | Shoot
    | Wield
    | Script
)
