"""Objects, which items and spawns are instances of, and static meshes."""

from functools import cached_property

import msgspec

from engine.model.animation import Animation, Box, Frame, Sprite
from engine.model.art import Billboard, Mesh
from engine.model.base import Frozen, Id, Point, Table
from engine.model.commands import Script
from engine.model.fighter import Fighter
from engine.model.mechanism import Mechanism
from engine.model.species import Species


class Bone(Frozen, frozen=True):
    """One bone of a skeleton, with the mesh that it moves."""

    name: str
    parent: int
    """The number of an earlier bone, counted from 0, or -1 for none."""
    offset: Point
    """The X, Y and Z of its joint, from its parent's."""
    mesh: Mesh


class Remap(Frozen, frozen=True):
    """Another set of colours for an object's sprites."""

    file: Id
    """The path of a palette, or of a copy of `original` painted in the other colours."""
    original: Id = ""
    """The path of the image that `file` is a recoloured copy of. Empty if that is a palette."""


class Object(Frozen, frozen=True):
    """A character or thing with its animations: an OpenBOR model, or a Tomb Raider moveable."""

    id: Id
    name: str
    behaviour: str = ""
    """The logic that runs it, such as `explorer`, `creature`, `door`, `player` or `enemy`."""
    health: int = 0
    """Its full health, or the health that an item on a stage gives."""
    scale: float = 1
    """In rooms, how many of the level's units one of its own units is."""
    tick_rate: int = 30
    """How many units of its frames' delays make a second."""
    species: Species | None = None
    mechanism: Mechanism | None = None
    fighter: Fighter | None = None
    palette: Id = ""
    """The path of the file whose colours all its sprites use. Empty lets each keep its own."""
    remaps: tuple[Remap, ...] = ()
    """Its other sets of colours, counted from 1. Remap 0 is `palette` itself."""
    unsimulated: tuple[str, ...] = ()
    """The features in its OpenBOR file that are kept, but have no effect here."""
    states: dict[int, str] = msgspec.field(default_factory=dict)
    """The name of each state, by its number."""
    billboards: tuple[Billboard, ...] = ()
    """What is drawn for an object that has neither bones nor sprites."""
    bones: tuple[Bone, ...] = ()
    """Its skeleton. A project keeps this in the object's `rigs/` file, not here."""
    animations: Table[Animation] = msgspec.field(default_factory=Table)
    file: Id = ""
    """The path of the OpenBOR model file that it was read from."""
    source: tuple[str, ...] = ()
    """The lines of `file`, with `@animation NAME` in place of each animation's own."""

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
        """Return the animations that have frames, by the names that behaviours ask for."""
        return {each.known_as: each for each in self.animations if each.frames}

    @cached_property
    def has_scripts(self) -> bool:
        """Return whether it has a script hook, an `@script` block or a `@cmd` call."""
        frames = (frame for each in self.animations for frame in each.frames)
        return (
            bool(self.fighter and self.fighter.scripts)
            or any(each.scripts for each in self.animations)
            or any(isinstance(it, Script) for frame in frames for it in frame.commands)
        )

    def sequel_of(self, animation: Animation) -> list[Animation]:
        """Return an animation and those that it runs into by itself, each once."""
        played = {animation.id: animation}
        while following := animation.next and self.animations.get(animation.next.animation):
            if following.id in played:
                break
            played[following.id] = animation = following
        return list(played.values())

    def state_name(self, state: int) -> str:
        return self.states.get(state, f"state {state}")


class Scenery(Frozen, frozen=True):
    """A static mesh, which rooms place as props."""

    id: Id
    name: str
    mesh: Mesh
    solid: Box | None = None
    """Its collision box. Null can be walked through."""


NO_ANIMATION = Animation("", "none", frames=(Frame(Sprite(""), delay=0),))
"""The placeholder animation of an entity whose object has none."""


def first_animation(obj: Object) -> Animation:
    """Return the animation that an entity of this object starts in."""
    return next(iter(obj.roles.values()), NO_ANIMATION)
