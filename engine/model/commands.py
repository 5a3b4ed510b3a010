"""Animation commands: what happens on a frame, or at the end of an animation."""

from typing import Literal, TypeAlias

from engine.model.base import Frozen, Id


class _Command(Frozen, frozen=True, tag_field="do"):
    pass


class PlaySound(_Command, frozen=True, tag="sound"):
    """A command that plays the sound with this id."""

    sound: Id
    where: Literal["anywhere", "on land", "in water"] = "anywhere"
    """Where the entity's feet must be for it to play. Tomb Raider 1 has only `anywhere`."""


class Effect(_Command, frozen=True, tag="effect"):
    """A command that runs one of Tomb Raider's numbered flip effects. 0 turns the entity round."""

    number: int
    foot: Literal["", "left", "right"] = ""
    """From Tomb Raider 3 on, the foot whose step it marks. Empty for neither."""


class Shift(_Command, frozen=True, tag="shift"):
    """A command that moves the entity at once, in its own directions."""

    right: int = 0
    up: int = 0
    forward: int = 0


class Launch(_Command, frozen=True, tag="launch"):
    """Speeds at which to leave the ground: units a tick in rooms, pixels in 1/100 s on a stage."""

    up: float = 0
    forward: float = 0
    right: float = 0


class FreeHands(_Command, frozen=True, tag="free hands"):
    """A command that frees the hero's hands, so that it can grab or draw its weapons again."""


class Deactivate(_Command, frozen=True, tag="deactivate"):
    """A command that marks an item as finished, such as a switch or a dead creature."""


class Quake(_Command, frozen=True, tag="quake"):
    """A command that shakes the screen."""

    strength: int = 4
    """How hard the screen shakes. A bouncing fighter gives 4."""


class Create(_Command, frozen=True, tag="create"):
    """A command that creates an object, this far from the entity in its own directions."""

    object: Id
    forward: float = 0
    right: float = 0
    up: float = 0
    placement: int = 0
    """On a stage, what the place is measured from: 0 the entity, 1 the screen, 2 the stage."""


class Summon(Create, frozen=True, tag="summon"):
    """A command that creates an object on a stage, unless the one that it last made is alive."""


class Unsummon(_Command, frozen=True, tag="unsummon"):
    """A command that kills the entity that was summoned."""


class Shoot(_Command, frozen=True, tag="shoot"):
    """A command that fires a projectile, on a stage."""

    object: Id = ""
    """The projectile's object id. Empty uses the fighter's `missile`, `star` or `bomb`."""
    up: int = 0
    """The height in pixels at which it starts. 0 means 70."""
    style: Literal["throw", "shoot", "toss"] = "throw"
    """`toss` flies in an arc, and the others fly straight."""


class Wield(_Command, frozen=True, tag="wield"):
    """A command that changes to one of the fighter's `weapons`, from 1, or with 0 to none."""

    weapon: int = 0
    keeps_playing: bool = False
    """Whether the animation goes on. If not, the fighter becomes idle."""


class Script(_Command, frozen=True, tag="script"):
    """A call to a function of the model's scripts (`@cmd`): its name, then its arguments."""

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
    | Summon
    | Unsummon
    | Shoot
    | Wield
    | Script
)
