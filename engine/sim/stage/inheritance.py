"""What a model takes over from the one that it replaces, as a weapon's model does its holder's."""

from typing import ClassVar, Final, final

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.fighter_defaults import resolved_fighter
from engine.model.objects import Object
from engine.model.project import Project
from engine.sim.stage.traits import FLAGS_BY_FIELD
from engine.snapshots.journal import Stateful

_IF_UNSET: Final = (
    *("speed", "icon", "missile", "ground_shot", "bomb", "star"),
    *("fall_dust", "land_dust", "death_sound"),
)
_RUNNING: Final = (
    *("run_speed", "run_jump_height", "run_jump_length", "runs_in_depth", "runs_on_landing"),
)
_KEEPS_OWN_WEAPONS: Final = (3, 4)


@final
class Inheritance(Stateful):
    """The changes of model in a run. As in OpenBOR, a model keeps what it has inherited."""

    unkeyed: ClassVar[tuple[str, ...]] = ("_project", "_models")

    def __init__(self) -> None:
        super().__init__()
        self._changes: list[tuple[Id, Id]] = []
        """Each heir, and the model that it replaced."""
        self._project: Project | None = None
        self._models: dict[Id, Object] = {}

    def model(self, project: Project, object_id: Id) -> Object:
        """Return an object with all that it has inherited. A missing one has nothing."""
        if project is not self._project:
            self._project, self._models = project, {}
            for heir, replaced in self._changes:
                self._inherit(project, heir, replaced)
        found = self._models.get(object_id) or project.objects.get(object_id)
        return found or Object(object_id, object_id)

    def replace(self, project: Project, replaced: Id, heir: Id) -> Object:
        """Note that one model has replaced another, and return it."""
        if (heir, replaced) not in self._changes:
            self._inherit(project, heir, replaced)
            self._changes.append((heir, replaced))
        return self.model(project, heir)

    def _inherit(self, project: Project, heir: Id, replaced: Id) -> None:
        merged = inherit(self.model(project, heir), self.model(project, replaced))
        self._models[heir] = merged


@identity_cache(keep=256)
def inherit(heir: Object, replaced: Object) -> Object:
    """Return a model with another's animations and settings where it has none of its own.

    It always takes the other's `subject_to` flags. An animation without frames stays empty, and
    `modelflag` can keep it from inheriting.
    """
    own, other = heir.fighter, replaced.fighter
    changes: dict[str, object] = {}
    if own and other and not own.weapons and own.model_flag not in _KEEPS_OWN_WEAPONS:
        changes["weapons"] = other.weapons
    missing = []
    if own is None or own.inherits_animations:
        missing = [it for it in replaced.roles.values() if it.id not in heir.animations]
        if own and other:
            changes |= {name: getattr(own, name) or getattr(other, name) for name in _IF_UNSET}
            changes |= {name: getattr(own if own.run_speed else other, name) for name in _RUNNING}
            physics = resolved_fighter(replaced)
            changes |= {name: getattr(physics, name) for name in FLAGS_BY_FIELD}
            if own.jump_speed is None:
                changes["jump_speed"] = max(own.speed, 1.0)
    fighter = replace(own, **changes) if own else own
    if fighter == own and not missing:
        return heir
    return replace(heir, fighter=fighter, animations=heir.animations.put(*missing))
