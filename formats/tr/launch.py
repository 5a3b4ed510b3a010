"""Sets up a scratch folder in which TR1X plays one level at once."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.project import Project, only_level
from engine.model.recording import Setup
from formats.errors import FormatError
from formats.exporter import ExportJob
from formats.outputs import export
from formats.phrases import listed
from formats.progress import Progress
from formats.real_game import Command, RealGame
from formats.tr.catalogue import HEROINE, entry_for
from formats.tr.export import TR1_LEVEL
from formats.tr.games import Game, game_of
from formats.tr.level_losses import lost_collision

_LEVEL = "data/level.phd"
_GAME_FLOW = "cfg/TR1X_gameflow.json5"
_COPIED = ("*.dll", "*.so", "*.so.*", "*.dylib", "shaders/*", "cfg/TR1X.json5")
"""What the program needs beside it: its libraries, its shaders and the user's settings."""
_INJECTIONS = ("backpack", "braid", "lara_animations", "lara_jumping", "uzi_sfx", "explosion")
"""TR1X's own additions to every level. Its default settings use moves that only they hold."""
_PISTOLS = 84


def _prepare(
    job: ExportJob, setup: Setup, program: Path, folder: Path, progress: Progress
) -> Command:
    """TR1X reads and writes beside its program and takes no level as an argument, so copy it."""
    project = _with_start(only_level(job.project, setup.level), setup)
    # TR1X refuses a level with no sample, as Tomb Editor can write it. A compile adds one.
    job = job._replace(project=project, source=job.source if project.sounds else None)
    if hang := TR1_LEVEL.hang(job):
        raise FormatError(program, f"was not started. {hang.removesuffix('.')}")
    export(TR1_LEVEL, job, folder / _LEVEL, progress)
    home = program.parent
    for file in (program, *(it for pattern in _COPIED for it in home.glob(pattern))):
        if file.is_file():
            copy = folder / file.relative_to(home)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
    (folder / program.name).chmod(0o700)
    if (home / "music").is_dir():
        with suppress(OSError):  # Windows lets few users make links, and music is too big to copy.
            (folder / "music").symlink_to(home / "music", target_is_directory=True)
    injections = (home / "data" / "injections" / f"{name}.bin" for name in _INJECTIONS)
    flow = _game_flow(project.levels[setup.level].name, [it for it in injections if it.is_file()])
    (folder / "cfg").mkdir(exist_ok=True)
    (folder / _GAME_FLOW).write_text(json.dumps(flow, indent=2, ensure_ascii=False), "utf-8")
    return [str(folder / program.name)]


def _with_start(project: Project, setup: Setup) -> Project:
    """Return the project with the heroine placed at the setup's start, if it has one."""
    if (start := setup.start) is None:
        return project
    level = project.levels[setup.level]
    heroes = {it.id for it in project.objects if it.behaviour == entry_for(HEROINE).behaviour}
    moved = (
        replace(item, room=start.room, position=start.position, yaw=start.yaw)
        for item in level.items
        if item.object in heroes
    )
    return replace(
        project, levels=project.levels.put(replace(level, items=level.items.put(*moved)))
    )


def _game_flow(title: str, injections: list[Path]) -> dict[str, object]:
    """Return a game of one level, which is also its title level.

    TR1X always begins with the title level's sequence, so that is where the level is played first.
    Its menu comes afterwards, and New Game there plays the level again.
    """
    start, loop, stop, leave = (
        {"type": name} for name in ("start_game", "loop_game", "stop_game", "exit_to_title")
    )
    pistols = {"type": "give_item", "object_id": _PISTOLS, "quantity": 1}
    level = {"title": title or "Level", "file": _LEVEL, "music": 0, "strings": {}}
    return {
        "main_menu_picture": "",
        "savegame_fmt_legacy": "save.%d",
        "savegame_fmt_bson": "save_%02d.dat",
        "demo_delay": 16,
        "draw_distance_fade": 22,
        "draw_distance_max": 30,
        "injections": [*map(str, injections)],
        "levels": [
            level | {"type": "normal", "sequence": [start, loop, stop, leave]},
            level | {"type": "title", "sequence": [start, pistols, loop, leave]},
            level | {"type": "current", "sequence": [leave]},
        ],
        "strings": {},
    }


def _disabled_reason(project: Project, level: Id) -> str:
    """Return why the versions of TR1X that read our game flow cannot play a level, or ""."""
    game, way = game_of(project), "Export the level, and put it in your own copy of the game."
    if game.original is not Game.TR1:
        return f"Sectorsmith starts only TR1X, and this level is for {game.title}. {way}"
    lost = lost_collision(project.levels[level], Game.TR1) if game.is_trx else []
    if not lost:
        return ""
    return f"Sectorsmith starts only versions of TR1X that have no {listed(lost)}. {way}"


TR1X = RealGame("tr1x", "TR1X", "TR1X.log", _prepare, _disabled_reason)
