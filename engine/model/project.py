"""The root of the model: everything that one document holds."""

from collections.abc import Iterator
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from engine.model.art import Asset, Sound, Tile
from engine.model.base import Frozen, Id, Table, natural_order
from engine.model.hud import Hud
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.options import GameOptions
from engine.model.recording import Recording
from engine.model.sets import LevelSet, Scene, StageStep, Step
from engine.model.stage import Stage


class ModuleLayout(Frozen, frozen=True):
    """What an OpenBOR module held when it was read. Edits do not change it."""

    models: dict[Id, Id] = msgspec.field(default_factory=dict)
    """The path of each model's file, by the object's id."""
    files: tuple[str, ...] = ()
    """Every file's path, as the module spells it."""


class Project(Frozen, frozen=True):
    """Everything in one document: levels, stages, objects, art and recordings."""

    name: str
    rules: str
    levels: Table[Level] = msgspec.field(default_factory=Table)
    stages: Table[Stage] = msgspec.field(default_factory=Table)
    objects: Table[Object] = msgspec.field(default_factory=Table)
    scenery: Table[Scenery] = msgspec.field(default_factory=Table)
    tiles: Table[Tile] = msgspec.field(default_factory=Table)
    sounds: Table[Sound] = msgspec.field(default_factory=Table)
    assets: Table[Asset] = msgspec.field(default_factory=Table)
    recordings: Table[Recording] = msgspec.field(default_factory=Table)
    module: ModuleLayout | None = None
    """The layout of the OpenBOR module that it came from, whose other files are assets."""
    options: GameOptions = msgspec.field(default_factory=GameOptions)
    sets: tuple[LevelSet, ...] = ()
    """The sets as they were listed. `sets_of` allows for stages that were added or removed."""
    scenes: Table[Scene] = msgspec.field(default_factory=Table)
    hud: Hud | None = None
    """The module's own HUD and fonts, which are always read from its files and never written."""
    spare_hero: Object | None = None
    """Lends a running game's hero the animations that its engine adds to a level. Never written."""
    game: str = ""
    """The Tomb Raider game or engine that it was made for. Empty is that of its rule set."""

    @property
    def is_for_rooms(self) -> bool:
        """Return whether it has levels of rooms, or is a library of objects for such levels."""
        return bool(self.levels or self.game)

    def is_same_game(self, other: "Project") -> bool:
        """Return whether the two differ in nothing but their recordings."""
        parts = (name for name in self.__struct_fields__ if name != "recordings")
        return all(getattr(self, name) is getattr(other, name) for name in parts)


def only_level(project: Project, level: Id) -> Project:
    """Return the project with one level or stage, and only its recordings."""
    return replace(
        project,
        levels=Table(each for each in project.levels if each.id == level),
        stages=Table(each for each in project.stages if each.id == level),
        recordings=Table(each for each in project.recordings if each.setup.level == level),
        sets=project.sets if project.module else (),
    )


def levels_in_order(project: Project) -> list[Level]:
    """Return the levels of rooms in the order in which they are played."""
    return sorted(project.levels, key=lambda it: (it.order, natural_order(it.name), it.id))


def level_after(project: Project, level: Id) -> Level | None:
    """Return the level of rooms that is played after this one, or None after the last."""
    pairs = pairwise(levels_in_order(project))
    return next((after for before, after in pairs if before.id == level), None)


def options_for(project: Project, stage: Stage) -> GameOptions:
    """Return the game's options, with those that the stage holds too taken from the stage."""
    autoland = project.options.autoland
    return replace(
        project.options,
        screen=stage.screen,
        drops_enemies_in=stage.drops_enemies_in,
        respawn_fells_enemies=stage.respawn_fells_enemies,
        autoland=1 if stage.lands_throws else 0 if autoland == 1 else autoland,
    )


def listed_objects(project: Project) -> list[Object]:
    """Return the objects in the order of models.txt. Those that it does not list come last."""
    order = dict.fromkeys(
        (*_current_ids(project, project.options.models), *project.objects.mapping)
    )
    return [project.objects[name] for name in order]


def on_demand_ids(project: Project) -> set[Id]:
    """Return the objects that models.txt only `know`s, under the ids that they have now."""
    return set(_current_ids(project, project.options.on_demand))


def _current_ids(project: Project, listed: tuple[Id, ...]) -> Iterator[Id]:
    """Yield the ids of those that are left. A renamed model is found by its file."""
    files = project.module.models if project.module else {}
    renamed = {obj.file: obj.id for obj in project.objects if obj.file and obj.id not in files}
    for name in listed:
        if current := name if name in project.objects else renamed.get(files.get(name, "")):
            yield current


def sets_of(project: Project) -> list[LevelSet]:
    """Return the sets to play, without missing stages. Unlisted stages form one more, in order."""
    sets = [replace(each, steps=_playable_steps(project, each)) for each in project.sets]
    listed = {it.stage for each in sets for it in each.steps if isinstance(it, StageStep)}
    if unlisted := [stage for stage in project.stages if stage.id not in listed]:
        steps = tuple(StageStep(stage.id, then="next") for stage in unlisted)
        sets.append(LevelSet(unlisted[0].name if sets else project.name, steps, unlisted[0].lives))
    return sets


def _playable_steps(project: Project, level_set: LevelSet) -> tuple[Step, ...]:
    """Return a set's steps. A missing stage's `next` or `end` goes to the step before it."""
    steps: list[Step] = []
    for step in level_set.steps:
        if not isinstance(step, StageStep) or step.stage in project.stages:
            steps.append(step)
        elif steps and step.then:
            steps[-1] = replace(steps[-1], then=step.then)
    return tuple(steps)


def stage_for(project: Project, step: StageStep) -> Stage:
    """Return a step's stage, with the step's own limits if it has any."""
    stage = project.stages[step.stage]
    return replace(stage, far=step.z_limits[0], near=step.z_limits[1]) if step.z_limits else stage


def players_of(project: Project) -> list[Object]:
    """Return the playable objects, without weapon variants. Those that walk and attack lead."""
    armed = {
        name for it in project.objects if it.fighter for name in it.fighter.weapons if name != it.id
    }
    players = [obj for obj in project.objects if obj.behaviour == "player"]
    unarmed = [obj for obj in players if obj.id not in armed] or players
    return sorted(unarmed, key=lambda obj: not {"walk", "attack1"} <= obj.roles.keys())
