"""Converting a project to what an OpenBOR module can hold, and listing the losses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Sprite
from engine.model.art import Asset, Sound
from engine.model.backdrop import Panel
from engine.model.base import Id, Table
from engine.model.fighter import DELAYS_A_SECOND, Move
from engine.model.fighter_names import animation_id, is_animation
from engine.model.objects import Object, Remap
from engine.model.project import ModuleLayout, Project
from engine.model.references import (
    Reference,
    ResourceKind,
    references_in,
    rename_references,
    with_dependencies,
)
from engine.model.sets import LevelSet, StageStep
from engine.model.source_text import without_source
from engine.model.stage import Spawn, Stage
from engine.model.stage_references import with_other_files
from formats.naming import free_id, slug
from formats.openbor.conventions import ModuleConventions
from formats.openbor.export_art import ExportedAssets
from formats.openbor.folder import LEVEL_LIST, ModuleFiles
from formats.openbor.grammar import key_at
from formats.openbor.lists import LIST_FILE_FIELDS
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_model import read_model
from formats.openbor.read_stage import LONGEST_TIME
from formats.openbor.source_text import model_lines, parse_source
from formats.openbor.text import one_word
from formats.paths import fold_path
from formats.phrases import first_few

Value = TypeVar("Value")
AnyMove = TypeVar("AnyMove", bound=Move)

_CONVENTIONS = ModuleConventions()
_SHARED = [field for field in LIST_FILE_FIELDS if field not in ("far", "near")]
_NO_PANEL = "data/bgs/no-panel.png"
_MOST_NAMED = 8
_SIDEWAYS = ("right", "left", "both", "leftright")
_QUAKE_ROOM = 4
"""OpenBOR draws a stage this many pixels higher, and would show what is behind the panels."""


class Converted(NamedTuple):
    """A project that a module can hold, and a sentence for each loss."""

    project: Project
    losses: list[str]


def convert_to_module(project: Project) -> Converted:
    """Convert a project to what an OpenBOR module can hold."""
    return _Converter(project).convert()


class _ModuleArt(ExportedAssets):
    """The art of a project that came from a module, whose own files stay as they are."""

    def __init__(self, project: Project, layout: ModuleLayout) -> None:
        super().__init__(project)
        files = ModuleFiles()
        files.set_names(layout.files)
        self._own = {asset.id: asset for asset in project.assets if asset.id in files.names}
        self.files |= self._own

    def _picture(self, name: Id, palette: Id = "", blank: tuple[int, int] = (1, 1)) -> Id:
        is_missing = name not in self._project.assets and name != _NO_PANEL
        return name if name in self._own or is_missing else super()._picture(name, palette, blank)

    def _sound(self, name: Id) -> Id:
        sound = self._project.sounds.get(name)
        is_own = name in self._own and sound and sound.files == (name,)
        return name if is_own else super()._sound(name)


class _Converter:
    def __init__(self, project: Project) -> None:
        self._project, files = project, ProjectFiles(project)
        self._art = (
            _ModuleArt(project, project.module) if project.module else ExportedAssets(project)
        )
        self._as_read = Table(
            read_model(obj.id, model_lines(obj, files), WarningCollector(files))
            for obj in project.objects
            if obj.source
        )
        """What the objects' texts say, all of which a module can hold."""
        self._lost = defaultdict[str, list[str]](list)
        self._names = {
            obj.id: obj.name
            for obj in project.objects
            if obj.file and obj.id in self._as_read and self._as_read[obj.id].name == obj.name
        }
        self._ids = {name: name for name in self._names}
        taken = {"none", *self._ids}
        for kind in project.objects:
            if kind.id in self._ids:
                continue
            if kind.bones or kind.billboards:
                self._lost["Left out, because OpenBOR draws only sprites"].append(kind.name)
                continue
            word = re.sub(r"[/\\:*?<>|]", "_", one_word(kind.name))[:44] or "model"
            self._names[kind.id] = name = word + free_id(word.lower(), taken)[len(word.lower()) :]
            taken.add(self._ids.setdefault(kind.id, name.lower()))
            if name != kind.name:
                self._lost["Renamed, since a model's name must be one unique word"].append(name)

    def convert(self) -> Converted:
        project, art, stages = self._project, self._art, dict[Id, Stage]()
        objects = Table(
            self._convert_object(obj) for obj in project.objects if obj.id in self._names
        )
        objects = objects.put(*self._with_palettes(objects))
        for stage in project.stages:
            key = stage.id
            if not stage.source and _CONVENTIONS.asset_path(project, key) != key:
                stems = {it.removesuffix(".txt") for it in stages}
                key = free_id(f"data/levels/{slug(stage.name)}", stems) + ".txt"
            stages[key] = replace(self._convert_stage(stage), id=key)
        files = dict(zip(project.stages.mapping, stages, strict=False))
        self._lost["Made indexed, with 255 colours and no soft edges"] += art.recoloured
        self._lost["Missing or damaged, and written blank"] += [
            it for it in art.missing if it != _NO_PANEL
        ]
        self._lost["Only the first sample is played of"] += [
            sound.name for sound in project.sounds if len(sound.files) > 1
        ]
        self._add_unreferenced_files()
        self._record_left_out()
        module = replace(
            project,
            objects=objects,
            stages=Table(stages.values()),
            assets=Table(art.files.values()),
            sets=tuple(_with_stage_files(self._with_module_ids(it), files) for it in project.sets),
        )
        return Converted(module, [*self._warnings(module), *self._losses()])

    def _moved(self, path: Id) -> Id:
        """Return the module's path for a track, a palette or a script, which is copied as it is."""
        asset, key = self._project.assets.get(path), fold_path(path)
        if asset is None or (self._project.module and key.startswith("data/")):
            return path
        key = key if key.startswith("data/") else "data/" + one_word(key)
        self._art.files[key] = Asset(key, asset.read)
        self._used.add(path)
        return key

    def _add_unreferenced_files(self) -> None:
        """Add the files under data/ that no field names, however their paths are spelt."""
        project, files = self._project, self._art.files
        for asset in project.assets:
            key = fold_path(asset.id)
            if key.startswith("data/") and asset.id not in files and asset.id not in self._used:
                # A new module has lower-case paths throughout.
                is_kept = project.module or key in files
                files[asset.id] = asset if is_kept else Asset(key, asset.read)

    @cached_property
    def _used(self) -> set[Id]:
        """Return the ids of all that the objects' and stages' fields name."""
        named = references_in((*self._project.objects, *self._project.stages))
        return {it.id for it in with_dependencies(self._project, named)}

    def _record_left_out(self) -> None:
        """Record the losses for what a module has no place for."""
        project, lost = self._project, self._lost
        lost["Files that nothing uses, and that are not under data/, are left out"] += [
            it.id
            for it in project.assets
            if it.id not in self._used and it.id not in self._art.files
        ]
        lost["Static meshes are left out"] += [it.name for it in project.scenery]
        lost["The volume, chance and variation are left out of"] += [
            it.name for it in project.sounds if it != Sound(it.id, it.name, it.files)
        ]
        if project.module:
            levels = ProjectFiles(project).lines(LEVEL_LIST)
            order = dict.fromkeys(key_at(it, 1) for it in levels if it.command == "file")
            own = [it for it in project.stages if it.id in order]
            listed = (key for key in order if key in project.stages)
            lost["Played in the order of levels.txt, and not in the project's"] += [
                stage.name for stage, key in zip(own, listed, strict=True) if stage.id != key
            ]

    def _with_palettes(self, objects: Table[Object]) -> Iterator[Object]:
        """Yield, with a palette of their own, the models that share sprites and lack one.

        OpenBOR loads a sprite once, so they would get the palette of another model that uses it.
        """
        claimed = {image for obj in objects if obj.palette for image in _sprites(obj)}
        for obj in objects:
            if not obj.palette and not obj.file and claimed.intersection(sprites := _sprites(obj)):
                if self._art.have_same_palette(sprites):
                    yield replace(obj, palette=sprites[0])
                else:
                    self._lost["Drawn in the palette of a model with the same sprites"].append(
                        obj.name
                    )

    def _warnings(self, module: Project) -> Iterator[str]:
        if not any(obj.behaviour == "player" for obj in module.objects):
            yield "No object is a player, so OpenBOR will stop when a game is started."
        if module.rules != "openbor-4":
            yield f"OpenBOR 4 has its own rules: jumps differ a little from {module.rules}'s."

    def _losses(self) -> Iterator[str]:
        for what, repeated in self._lost.items():
            if names := [*dict.fromkeys(repeated)]:
                yield f"{what}: {first_few(names, _MOST_NAMED)}."

    def _with_module_ids(
        self, value: Value, palette: Id = "", blank: tuple[int, int] = (1, 1)
    ) -> Value:
        """Return the value with its references changed to the module's paths and names."""

        def new_id(named: Reference) -> Id:
            if named.kind is ResourceKind.ASSETS:
                return self._art.picture(named.id, palette, blank)
            if named.kind is ResourceKind.SOUNDS:
                return self._art.sound(named.id)
            return self._ids.get(named.id, fold_path(named.id))

        return rename_references(value, new_id)

    def _convert_object(self, obj: Object) -> Object:
        names, name = _animation_names(obj), self._names[obj.id]
        read = self._as_read.get(obj.id) or Object("", "")
        is_kept = obj.palette == read.palette or self._art.is_loadable(obj.palette)
        palette, animations = obj.palette if is_kept else "", []
        for each in obj.animations:
            if without_source(each) == read.animations.get(each.id):
                animations.append(each)
            elif each.id in names:
                animations.append(self._convert_animation(obj, each, names))
            else:
                self._lost["Left out, as OpenBOR has no such animation"].append(
                    f"{name}'s {each.name}"
                )
        if obj.unsimulated and not obj.source:
            self._lost["Scripts and commands that are not simulated here, of"].append(name)
        plain = _CONVENTIONS.convert_object(obj)
        if obj.behaviour == read.behaviour != "":
            plain = replace(plain, behaviour=obj.behaviour)
        if plain.behaviour != (obj.behaviour or "none"):
            self._lost["Without a behaviour, as OpenBOR has no such type"].append(name)
        fighter = plain.fighter and replace(
            plain.fighter, moves=_renamed_moves(plain.fighter.moves, names)
        )
        own = replace(
            plain, id=self._ids[obj.id], name=name, fighter=fighter, palette="", remaps=()
        )
        drawn = self._with_module_ids(replace(own, animations=Table(animations)), palette)
        remaps: tuple[Remap, ...] = self._with_module_ids(obj.remaps)
        return replace(drawn, palette=palette and self._art.picture(palette), remaps=remaps)

    def _convert_animation(self, obj: Object, old: Animation, names: dict[Id, Id]) -> Animation:
        def retimed(frame: Frame) -> Frame:
            delay = max(round(frame.delay * DELAYS_A_SECOND / obj.tick_rate), 1)
            picture = frame.picture if isinstance(frame.picture, Sprite) else Sprite("")
            return replace(frame, picture=picture, delay=delay if frame.delay > 0 else frame.delay)

        new, where = _CONVENTIONS.convert_animation(old), f"{self._names[obj.id]}'s {old.name}"
        leads_on = old.next and old.next.animation != old.id
        if old.transitions or leads_on or old.speed or old.acceleration:
            self._lost["State changes, speeds and the next animation of"].append(where)
        if (new.frames, new.end_commands) != (old.frames, old.end_commands):
            self._lost["Commands that OpenBOR lacks, or has only one of, in"].append(where)
        then = old.follow_up
        then = then and replace(then, animation=names.get(then.animation, then.animation))
        if then and not then.animation.startswith("follow"):
            then = None
            self._lost["A followanim that names no follow animation, in"].append(where)
        return replace(
            new,
            id=names[old.id],
            name=names[old.id],
            role="",
            keyframes=None,
            frames=tuple(map(retimed, new.frames)),
            cancels=_renamed_moves(old.cancels, names),
            follow_up=then,
        )

    def _convert_stage(self, stage: Stage) -> Stage:
        first = next(iter(self._project.stages))
        for field in () if self._project.module else _SHARED:
            if getattr(stage, field) != getattr(first, field):
                what = f"A module has one `{field.replace('_', ' ')}`, so {first.name}'s holds for"
                self._lost[what].append(stage.name)
                stage = replace(stage, **{field: getattr(first, field)})
        if stage.unsimulated and not stage.source:
            self._lost["Scripts and commands that are not simulated here, of"].append(stage.name)
        if not stage.source and not (stage.panels and stage.order):
            self._lost["Given a panel, without which OpenBOR stops"].append(stage.name)
            stage = replace(stage, panels=stage.panels or (Panel(_NO_PANEL),), order=(0,))
        if stage.time > LONGEST_TIME:
            self._lost[f"The clock starts at no more than {LONGEST_TIME} in"].append(stage.name)
        aliases = {line.word(1) for line in parse_source(stage.source) if line.command == "alias"}
        entries = tuple(
            replace(it, alias=one_word(it.alias))
            if isinstance(it, Spawn) and it.alias not in aliases
            else it
            for it in stage.entries
        )
        stage = replace(stage, entries=entries, time=min(stage.time, LONGEST_TIME))
        stage = with_other_files(self._with_module_ids(stage, blank=stage.panel_size), self._moved)
        is_flush = stage.panel_size[1] == stage.screen[1] and stage.direction in _SIDEWAYS
        if is_flush and not self._project.module:
            for panel in filter(None, (each.image for each in stage.panels)):
                self._art.extend(panel, _QUAKE_ROOM)
        return stage


def _with_stage_files(level_set: LevelSet, files: dict[Id, Id]) -> LevelSet:
    """Return a set whose steps name their stages by the files that those are written to."""
    steps = (
        replace(it, stage=files.get(it.stage, it.stage)) if isinstance(it, StageStep) else it
        for it in level_set.steps
    )
    return replace(level_set, steps=tuple(steps))


def _sprites(obj: Object) -> list[Id]:
    pictures = (frame.picture for each in obj.animations for frame in each.frames)
    return [*dict.fromkeys(it.image for it in pictures if isinstance(it, Sprite) and it.image)]


def _animation_names(obj: Object) -> dict[Id, Id]:
    """Return OpenBOR's name for each animation that can have one, by id.

    An animation with a custom name gets the next free `freespecial` or `follow`, if a move or a hit
    starts it.
    """
    names: dict[Id, Id] = {}
    for each in obj.animations:
        name = animation_id(each.known_as)
        is_known = is_animation(name) or (name == each.id and each.source)
        if is_known and name not in names.values():
            names[each.id] = name
    keyed = [
        *(obj.fighter.moves if obj.fighter else ()),
        *(c for a in obj.animations for c in a.cancels),
    ]
    led_to = [(move.animation, "freespecial") for move in keyed]
    led_to += [(it.follow_up.animation, "follow") for it in obj.animations if it.follow_up]
    for identifier, stem in led_to:
        if identifier in obj.animations and identifier not in names:
            numbered = (animation_id(f"{stem}{number}") for number in count(1))
            names[identifier] = next(it for it in numbered if it not in names.values())
    return names


def _renamed_moves(moves: tuple[AnyMove, ...], names: dict[Id, Id]) -> tuple[AnyMove, ...]:
    """Return the moves with their animations' new names."""
    return tuple(replace(it, animation=names.get(it.animation, it.animation)) for it in moves)
