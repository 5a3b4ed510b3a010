"""Projects that hold nothing but scripts, and a machine whose `show` notes its arguments."""

from engine.model.art import Asset
from engine.model.base import Table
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
