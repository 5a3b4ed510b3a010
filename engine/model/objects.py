"""An Object is the description that all items of one kind share."""

from functools import cached_property

import msgspec

from engine.model.animation import Animation, Box
from engine.model.art import Billboard, Mesh
from engine.model.base import Frozen, Id, Point, Table
from engine.model.fighter import Fighter
from engine.model.mechanism import Mechanism
from engine.model.species import Species

SCRIPTS = "scripts"
"""How `unsimulated` lists them."""


class Bone(Frozen, frozen=True):
    name: str
    parent: int
    """An earlier bone of the skeleton, or -1."""
    offset: Point
    mesh: Mesh


class Remap(Frozen, frozen=True):
    """Other colours for an object's sprites."""

    file: Id
    """A palette, or with `original` a copy of that image painted in the other colours."""
    original: Id = ""


class Object(Frozen, frozen=True):
    id: Id
    name: str
    behaviour: str = ""
    health: int = 0
    scale: float = 1
    """World units of a sector room to one of this object's."""
    tick_rate: int = 30
    """How many units of its frames' delays make a second."""
    species: Species | None = None
    mechanism: Mechanism | None = None
    fighter: Fighter | None = None
    palette: Id = ""
    """The file whose colours all its sprites are drawn in. Empty lets each keep its own."""
    remaps: tuple[Remap, ...] = ()
    """Counted from 1, since remap 0 is the palette itself."""
    unsimulated: tuple[str, ...] = ()
    """What its file asks for that is kept, but does nothing here."""
    states: dict[int, str] = msgspec.field(default_factory=dict)
    billboards: tuple[Billboard, ...] = ()
    """The look of an object that has neither bones nor sprites."""
    bones: tuple[Bone, ...] = ()
    animations: Table[Animation] = msgspec.field(default_factory=Table)
    file: Id = ""
    """The module's file that it was read from."""
    source: tuple[str, ...] = ()
    """That file's lines, with `@animation NAME` in place of each animation's own."""

    def __post_init__(self) -> None:
        if self.tick_rate < 1:
            raise ValueError("`tick_rate` must be 1 or more")
        for number, bone in enumerate(self.bones):
            if not -1 <= bone.parent < number:
                raise ValueError(f"bone {bone.name} must come after its parent")
        for animation in self.animations:
            if animation.keyframes and animation.keyframes.angles.shape[1] != len(self.bones):
                raise ValueError(f"the keyframes of {animation.name} do not turn every bone")

    @cached_property
    def roles(self) -> dict[str, Animation]:
        """The animations that can be played, by what behaviours call them."""
        return {each.known_as: each for each in self.animations if each.frames}

    def state_name(self, state: int) -> str:
        return self.states.get(state, f"state {state}")


class Scenery(Frozen, frozen=True):
    """A mesh that stands in rooms and does nothing."""

    id: Id
    name: str
    mesh: Mesh
    solid: Box | None = None
