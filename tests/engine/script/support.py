"""Projects that hold nothing but scripts, and a machine whose `show` notes its arguments."""

from pathlib import Path

from engine.model.animation import Animation, Frame, Sprite
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.commands import Script
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.options import GameOptions
from engine.model.project import Project
from engine.script.builtins.standard import STANDARD
from engine.script.machine import Machine

MAIN = "data/scripts/main.c"


def assets(files):
    return Table(Asset.from_bytes(path, text.encode()) for path, text in files.items())


def project(files, objects=(), **options):
    return Project(
        "Scripts",
        "openbor-4",
        objects=Table(objects),
        assets=assets(files),
        options=GameOptions(**options),
    )


def machine_for(whole, **builtins):
    """Return a machine, and the list to which its scripts' `show` adds."""
    shown = []
    table = STANDARD.with_added({"show": lambda _, args: shown.extend(args), **builtins})
    return Machine(whole, table), shown


def run_file(machine, path=MAIN):
    machine.new_tick()
    machine.run(machine.load(machine.file_script(path)))


def shown_by(text, files=None, times=1):
    """Run a whole script, and return what it shows."""
    machine, shown = machine_for(project({MAIN: text, **(files or {})}))
    for _ in range(times):
        run_file(machine)
    return shown


def shown_in_main(statements, files=None):
    return shown_by(f"void main() {{ int a, b, i; {statements} }}", files)


def animation(name, *frames, scripts=()):
    """Each frame is a list of its `@cmd` lines."""
    made = tuple(Frame(Sprite(""), commands=tuple(map(Script, calls))) for calls in frames)
    return Animation(name, name, frames=made, scripts=scripts)


def model(name, *animations, hooks=()):
    return Object(name, name, "enemy", fighter=Fighter(scripts=hooks), animations=Table(animations))


def enter(machine, instance, name, frame, entity=None):
    number = machine.library.numbering.animation_number(name)
    machine.run_frame(instance, entity, name, number, frame)


def write_module(folder, files):
    """Write a module whose models are the files in data/chars."""
    listed = "".join(f"load {Path(it).stem} {it}\n" for it in files if it.startswith("data/chars/"))
    for path, text in {"data/models.txt": listed, "data/levels.txt": "", **files}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, newline="")
    return folder
