"""Compiles the engine's hot path with mypyc. The same source runs uncompiled, with equal results.

`python -m scripts.compile` puts a compiled copy of `engine` in build/compiled, and leaves the
checkout's own alone, so that an edit never runs stale code. `pip install .` calls `compile_engine`.
"""

import filecmp
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "build" / "compiled"

_COMPILED = (
    *("behaviours/**/*.py", "rules/*.py", "sim/**/*.py", "snapshots/*.py"),
    *("model/angles.py", "model/drawing.py", "model/events.py", "model/explorer.py"),
    *("nav/graph.py", "nav/pathfinding.py", "nav/steering.py"),
    *("reach/*_moves.py", "reach/choices.py", "reach/facts.py", "reach/graph.py", "reach/legs.py"),
    *("reach/moves.py", "reach/pilot.py", "reach/prober.py", "reach/routes.py", "reach/spots.py"),
    "reach/states.py",
    *("script/builtins/*.py", "script/calls.py", "script/expressions.py", "script/machine.py"),
    *("script/program.py", "script/state.py", "script/statements.py", "script/values.py"),
    *("script/declarations.py", "script/macros.py", "script/preprocessor.py", "script/tokens.py"),
    *("terrain/float32.py", "terrain/rooms.py", "terrain/sector.py"),
    *("terrain/columns.py", "terrain/polygons.py", "terrain/wall_bands.py"),
    *("terrain/room_sectors.py", "terrain/stage.py"),
    "reach/stage/*.py",
)
# A rule set is a msgspec struct, which mypyc cannot compile.
_LEFT_OUT = ("__init__.py", "ruleset.py")
# Fused multiply-adds would round otherwise than Python does.
_UNIX_FLAGS = ("-ffp-contract=off", "-fvisibility=hidden", "-w")


class CompileError(Exception):
    """The engine could not be compiled, as without a C compiler. The message is the output."""


def compile_engine(folder: Path) -> list[Path]:
    """Copy `engine` into a folder and compile it there. Return the extension modules."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "engine", folder / "engine", ignore=shutil.ignore_patterns("*.pyc"))
    command = [sys.executable, "-P", __file__, "--here"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        shutil.rmtree(folder / "engine")
        raise CompileError(done.stdout + done.stderr)
    return _extensions_in(folder)


def compiled_folder() -> Path:
    """Return a folder for `sys.path` that has the compiled engine. Compile it if it is stale."""
    sources = [path.relative_to(ROOT) for path in (ROOT / "engine").rglob("*.py")]
    is_current = all(
        (FOLDER / path).exists() and filecmp.cmp(ROOT / path, FOLDER / path) for path in sources
    )
    if not (is_current and _extensions_in(FOLDER)):
        compile_engine(FOLDER)
    return FOLDER


def _extensions_in(folder: Path) -> list[Path]:
    return sorted((folder / "engine").rglob(f"*{EXTENSION_SUFFIXES[0]}"))


def _build_here() -> None:
    """Compile the `engine` in the current folder, in place."""
    from mypyc.build import mypycify
    from setuptools import setup
    from setuptools.command.build_ext import build_ext

    class BuildOnAllCores(build_ext):
        """Compiles C files side by side. Setuptools does so only for separate extensions."""

        def build_extensions(self) -> None:
            compile_files = self.compiler.compile

            def compile_each(sources: list[str], **options: object) -> list[str]:
                return list(pool.map(lambda one: compile_files([one], **options)[0], sources))

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                self.compiler.compile = compile_each
                super().build_extensions()

    found = (path for pattern in _COMPILED for path in Path("engine").glob(pattern))
    modules = sorted(str(path) for path in found if path.name not in _LEFT_OUT)
    # As one C file, or at a higher level of optimisation, it takes minutes to build.
    extensions = mypycify(
        ["--config-file=", *modules],
        opt_level="1",
        debug_level="0",
        multi_file=True,
        group_name="engine.compiled",
    )
    for extension in extensions:
        extension.include_dirs = [*extension.include_dirs, "build/engine"]
        if os.name == "posix":
            extension.extra_compile_args = [*extension.extra_compile_args, *_UNIX_FLAGS]
    setup(
        name="engine",
        packages=[],
        ext_modules=extensions,
        cmdclass={"build_ext": BuildOnAllCores},
        script_args=["--quiet", "build_ext", "--inplace", f"--parallel={os.cpu_count() or 1}"],
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["--here"]:
        _build_here()
    else:
        print(compiled_folder())
