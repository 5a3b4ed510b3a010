"""Each target damages a small document of one format, and demands success or a clear refusal."""

import json
import random
import re
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from construct import Struct, Tell
from msgspec.structs import replace

from editor.checks.runner import problems_in
from editor.edits.level.rooms import move_room
from editor.edits.paths import Refused
from editor.render import offscreen
from editor.render.camera import Orbit
from editor.render.framing import room_corners
from editor.render.level_images import render_level_map
from editor.render.level_scene import level_scene
from editor.render.live_stage import draw_running_stage
from editor.render.stage import render_whole_stage
from editor.render.thumbnails import thumbnail
from editor.runs.verdicts import run_as_test
from engine.game.stage import StageGame
from engine.model.animation import Link
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.buttons import PAD_BUTTONS, ROOM_BUTTONS, button_of
from engine.model.recording import CannotPlay, Recording
from engine.model.references import ResourceKind, references_in, with_dependencies
from engine.model.room import Finish
from engine.model.trigger import ALL_BITS
from engine.play import play
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.openbor import vocabulary
from formats.opening import open_path
from formats.progress import no_progress
from formats.project import parts, text
from formats.registry import exporters
from formats.tr import container
from formats.tr.games import Game
from formats.tr.layout import layout_of
from formats.tr.trxj import PartKind
from tests.builders import item, project, reshaped, room, trigger
from tests.formats.prj2 import projects
from tests.formats.tr.later_levels import with_fold_and_ladder
from tests.formats.wad2.libraries import old_and_new_library, reworked
from tests.fuzz.damage import Choices, alter, poke, reword, scramble, strings_in
from tests.fuzz.scripts import Scripts
from tests.small import small

TICKS = 100
STONE = Finish("flagstones", "sandstone", "slate")
RECORDING = b"""sectorsmith recording 1
name "A run"
level level
start a 1536 0 1536 0

0 hold forward
10 note "Here"
20 hold forward jump
30 expect reaches 2500 0 1500 within 512
40 expect opens door
50 expect fires pad-2-1
60 expect survives
60 end
"""


def only_what_is_used(whole):
    used = with_dependencies(whole, references_in((*whole.levels, *whole.stages)))
    shelves = {
        it: Table(it.table_in(whole)[r.id] for r in used if r.kind is it) for it in ResourceKind
    }
    return replace(whole, recordings=Table(), **shelves)


@cache
def rooms():
    whole = project(
        room(". . .\n. . 1\n. . .", "a", finish=STONE),
        room(". .\n2 .\n. .", "b", x=4, finish=STONE),
        item("hero", (1, 1)),
        item("wolf", (5, 1), bits=ALL_BITS),
        item("door", (4, 3)),
        item("lever", (1, 3)),
        item("boulder", (3, 3)),
        item("push-block", (2, 2)),
        trigger("pad", (2, 1), "door", "boulder"),
        trigger("switch", (1, 3), "door", source="lever"),
    )
    hero = whole.objects["hero"]
    few = {"stand", "set-off", "run", "crouch", "spring", "jump", "fall", "land"}
    moves = Table(
        replace(
            it,
            next=it.next if it.next and it.next.animation in few else Link("stand"),
            transitions=tuple(way for way in it.transitions if way.to.animation in few),
        )
        for it in hero.animations
        if it.id in few
    )
    objects = whole.objects.put(replace(hero, animations=moves))
    return only_what_is_used(replace(whole, objects=objects))


@cache
def street():
    whole = small("street")
    stage = whole.stages.first()
    # Everyone is there from the start, and near enough to be hit.
    spawns = tuple(replace(it, at=0, x=90) for it in stage.entries if hasattr(it, "object"))
    return replace(whole, recordings=Table(), stages=Table([replace(stage, entries=spawns[:5])]))


def exercise(path, ticks=TICKS):
    """Whatever opens must also draw, play and save."""
    try:
        source = open_path(path)
    except FormatError:
        return
    opened = source.project
    list(problems_in(opened, source))
    for obj in opened.objects:
        thumbnail(opened, obj)
    for level in opened.levels:
        render_level_map(opened, level)
        if not offscreen.opengl_disabled_reason():
            (orbit := Orbit()).frame(room_corners(level.layout().values()))
            offscreen.render(level_scene(opened, level), orbit.view(), (64, 48))
        play_a_while(opened, level.id, ROOM_BUTTONS, ticks)
    for stage in opened.stages:
        render_whole_stage(opened, stage, marked=True)
        if world := play_a_while(opened, stage.id, [button_of(0, b) for b in PAD_BUTTONS], ticks):
            draw_running_stage(StageGame(world))
    copy = path.with_name(f"copy{path.suffix}")
    with suppress(FormatError):
        source.save(opened, copy)
        assert path.suffix not in (".phd", ".tr2") or copy.read_bytes() == path.read_bytes()


def play_a_while(opened, level, buttons, ticks):
    dice = random.Random(1)
    with suppress(CannotPlay):
        world = play(opened, level)
        for _ in range(ticks // 10):
            held = {"forward", *dice.sample(sorted(buttons), 1)} & set(buttons)
            for _ in range(10):
                world.step(held)
        return world


class Target:
    """A document is written once. Each trial damages its files, and then puts them back."""

    most_damages = 24

    def __init__(self, folder):
        self.folder = Path(folder)
        self.path = self.write()
        files = sorted(self.path.rglob("*")) if self.path.is_dir() else [self.path]
        self.files = {file: file.read_bytes() for file in files if file.is_file()}

    def export(self, what, name, exporter):
        exporters()[exporter].write(
            ExportJob(what, allow_hang=True), self.folder / name, no_progress
        )
        return self.folder / name

    def __call__(self, data):
        choices, damaged = Choices(data), {}
        for _ in range(self.most_damages):
            if choices:
                file = self.choose(choices)
                damage = scramble if choices.below(16) == 15 else self.damage
                damaged[file] = damage(damaged.get(file, self.files[file]), choices)
        try:
            for file, content in damaged.items():
                file.write_bytes(content)
            self.try_out()
        finally:
            for file in damaged:
                file.write_bytes(self.files[file])
            for copy in self.folder.glob("copy*"):
                shutil.rmtree(copy) if copy.is_dir() else copy.unlink()

    def choose(self, choices):
        return self.path

    def try_out(self):
        exercise(self.path)


class Project(Target):
    seed = staticmethod(rooms)

    def write(self):
        """With every field spelt out, so that those which have their default are damaged too."""
        path = self.export(self.seed(), "project", "project")
        self.kinds, names = {}, set()
        for name, value in parts.split(self.seed()):
            self.kinds.setdefault(type(value), []).append(path / name)
            if not isinstance(value, Asset):
                content = json.dumps(msgspec.to_builtins(value, enc_hook=_listed)).encode()
                (path / name).write_bytes(content)
                names.update(strings_in(content) if "tiles" not in name else ())
        self.names = sorted(names)
        return path

    def choose(self, choices):
        weighted = [
            *self.kinds,
            *[it for it in self.kinds if it.__name__ in ("Object", "Room", "Stage")] * 3,
        ]
        return choices.pick(self.kinds[choices.pick(weighted)])

    def damage(self, content, choices):
        return (
            alter(content, choices, self.names)
            if content[:1] == b"{"
            else scramble(content, choices)
        )


class StageProject(Project):
    seed = staticmethod(street)


class Module(Target):
    commands = sorted(
        {"@include", "@script", "@end_script", "@cmd"}.union(
            vocabulary.MODEL_COMMANDS, vocabulary.LEVEL_COMMANDS, vocabulary.LEVEL_LIST_COMMANDS
        )
    )

    def write(self):
        path = self.export(street(), "module", "openbor")
        self.texts = sorted(path.rglob("*.txt"))
        names = [it.relative_to(path).as_posix() for it in self.texts]
        self.words = [*names, *(it.id for it in street().objects), "none", "idle", "attack", "../x"]
        return path

    def choose(self, choices):
        return choices.pick(self.texts if choices.below(16) < 15 else self.files)

    def damage(self, content, choices):
        own = sorted(
            {line.split()[0] for line in content.decode("latin-1").splitlines() if line.split()}
        )
        return reword(content, choices, choices.pick((self.commands, own or ["anim"])), self.words)


class Pak(Target):
    most_damages = 5

    def write(self):
        return self.export(street(), "module.pak", "pak")

    def damage(self, content, choices):
        whole = self.files[self.path]
        directory = range(int.from_bytes(whole[-4:], "little"), len(whole))
        return poke(content, choices, [directory, directory, range(len(whole))])


class Level(Target):
    most_damages = 5
    game, name = Game.TR1, "level.phd"

    def write(self):
        path = self.export(rooms(), self.name, self.game.name.lower())
        fields = layout_of(self.game).level.subcons
        measured = Struct(*(it for f in fields for it in (f, f"after_{f.name}" / Tell)))
        sections = measured.parse(path.read_bytes(), palette_is_early=False)
        self.spans, start = [], 0
        for name in (field.name for field in fields):
            span, start = range(start, sections[f"after_{name}"]), sections[f"after_{name}"]
            is_bulk = "pages" in name or "palette" in name or name in ("light_map", "samples")
            weight = 8 if name == "rooms" else 1 if span else 0
            self.spans += [span[:48] if is_bulk else span] * weight
        return path

    def damage(self, content, choices):
        return poke(content, choices, self.spans)


class Tr2Level(Level):
    game, name = Game.TR2, "level.tr2"


class Tr3Level(Level):
    game, name = Game.TR3, "level.tr2"


class TrxBlock(Target):
    """Damages the records inside the block, which would otherwise only fail to decompress."""

    most_damages = 3

    def write(self):
        whole = reshaped(rooms(), with_fold_and_ladder, [(2, 2)], room="a")
        path = self.export(whole, "level.phd", "tr1x")
        self.sections = container.parse(path.read_bytes(), path)
        return path

    def damage(self, content, choices):
        sections, kind = self.sections.copy(), choices.pick(list(PartKind))
        _, records, data = sections.trxj.part(kind)
        data = poke(data, choices, [range(min(len(data), 48))])
        sections.trxj = sections.trxj.with_part(kind, records + (choices.below(8) == 7), data)
        return container.build(sections)


class Library(Target):
    most_damages = 5

    def write(self):
        path = self.folder / "library.wad2"
        path.write_bytes(old_and_new_library())
        self.spans = [range(8, path.stat().st_size)]
        return path

    def damage(self, content, choices):
        return poke(content, choices, self.spans)

    def try_out(self):
        """Also read its pictures, and save it unedited and with every part written again."""
        exercise(self.path)
        with suppress(FormatError):
            source, copy = open_path(self.path), self.folder / "copy.wad2"
            opened = source.project
            assert all(asset.read() for asset in opened.assets)
            source.save(opened, copy)
            assert copy.read_bytes() == self.path.read_bytes()
            source.save(replace(opened, objects=Table(map(reworked, opened.objects))), copy)
            assert len(open_path(copy).project.objects) == len(opened.objects)


class TombEditorProject(Target):
    most_damages = 5

    def write(self):
        content = projects.everything()
        self.spans = [range(8, len(content))]
        for found in re.finditer(b"TeObjects", content):
            self.spans.append(range(found.end(), min(found.end() + 900, len(content))))
        return projects.written(self.folder, content)

    def damage(self, content, choices):
        return poke(content, choices, self.spans)

    def try_out(self):
        """Also save it with every room turned, which writes every chunk again."""
        exercise(self.path)
        with suppress(FormatError, Refused):
            source = open_path(self.path)
            (level,) = source.project.levels
            for name in level.layout():
                level = move_room(level, name, quarters=1)
            source.save(replace(source.project, levels=Table([level])), self.folder / "copy.prj2")


class Run(Target):
    def write(self):
        (self.folder / "run.recording").write_bytes(RECORDING)
        return self.folder / "run.recording"

    def damage(self, content, choices):
        words = sorted(
            {*RECORDING.decode().split(), "rules", "players", "scrolled", "build", "tr1"}
        )
        return reword(content, choices, words, words)

    def try_out(self):
        try:
            recording = text.decode(self.path.read_bytes(), Recording, self.path)
        except FormatError:
            return
        assert text.decode(text.encode(recording), Recording, self.path) == recording
        if recording.ticks <= 10 * TICKS:
            run_as_test(rooms(), recording)


def _listed(value):
    return list(value) if isinstance(value, Table) else value.tolist()


TARGETS = {
    "project": Project,
    "stage-project": StageProject,
    "module": Module,
    "pak": Pak,
    "phd": Level,
    "tr2": Tr2Level,
    "tr3": Tr3Level,
    "trxj": TrxBlock,
    "wad2": Library,
    "prj2": TombEditorProject,
    "recording": Run,
    "script": Scripts,
}
