"""Finds what is wrong in a project's scripts by compiling all of them. Nothing is run."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from engine.model.art import Asset
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.options import GameOptions
from engine.model.project import Project
from engine.model.scripts import Hook
from engine.model.stage import Spawn, Stage
from engine.script.animations import EVERY_FRAME_EVENT, FILE_EVENT, has_animation_script
from engine.script.builtins.table import Builtins
from engine.script.calls import Unsupported
from engine.script.compiler import Compiler
from engine.script.errors import Place, ScriptError
from engine.script.library import Library, library_of
from engine.script.unit import Imports, Unit, add_function

_NUMBERED = ("key", "score", "join", "respawn", "die")
MODULE_SCRIPTS = tuple(
    f"data/scripts/{name}.c"
    for name in (
        *("update", "updated", "level", "endlevel", "loading", "timetick", "inputall", "keyall"),
        *(f"{name}{player}" for name in _NUMBERED for player in (1, 2, 3, 4)),
    )
)
"""The files that OpenBOR runs because of their names."""

_NO_MAIN = "this script has no function main, so OpenBOR stops when it comes to run it"
_BYTE_ORDER_MARK = "OpenBOR cannot load a script that has a byte order mark; save it without one"


class Finding(NamedTuple):
    """A fault in a script, or else something that it uses and Sectorsmith lacks."""

    place: Place
    message: str
    """A fault as the end of a sentence, or a phrase such as "the built-in playwebm"."""
    is_unsupported: bool = False
    meant: str = ""
    """The name that an unsupported one may be a misspelling of."""


_Steps = Iterator[Finding | None]


def findings_in(
    project: Project, builtins: Builtins
) -> Iterator[tuple[Finding, Object | Stage | None] | None]:
    """Yield each finding once, with the first model or stage that has it, and None for a pause."""
    checker, seen = _checker_of(project.assets, builtins, project.options), set[Finding]()
    owners: list[Object | Stage | None] = [None, *project.objects, *project.stages]
    for owner in owners:
        for finding in checker.of_owner(owner):
            if finding is None:
                yield None
            elif finding not in seen:
                seen.add(finding)
                yield finding, owner
    for file in sorted(checker.marked_files):
        yield Finding(Place(file, 1), _BYTE_ORDER_MARK), None


class _Checker:
    """Keeps what it has found, so that an edit has only the edited model checked again."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.marked_files = library.files.marked
        self._units: dict[tuple[Unit, bool], list[Finding]] = {}
        self._owners: dict[object, tuple[object, list[Finding]]] = {}

    def of_owner(self, owner: Object | Stage | None) -> _Steps:
        key = owner and (type(owner), owner.id)
        if key not in self._owners or self._owners[key][0] is not owner:
            found = list[Finding]()
            yield from _collect(self._check_owner(owner), found)
            self._owners[key] = owner, found
        yield from self._owners[key][1]

    def _check_owner(self, owner: Object | Stage | None) -> _Steps:
        for hook in self._hooks(owner):
            try:
                yield from self._of_unit(unit := self._library.unit(hook, owner))
                if hook.file and "main" not in unit.functions:
                    yield Finding(Place(hook.file), _NO_MAIN)
            except ScriptError as error:
                yield Finding(error.place, error.message)
            yield None
        if isinstance(owner, Object) and has_animation_script(owner):
            try:
                script = self._library.animation_script(owner)
                yield from self._of_unit(script.unit, with_main=False)
                yield from self._of_imports(script.names)
            except ScriptError as error:
                yield Finding(error.place, error.message)
                return
            yield from _findings_of(script.main)
            for place, build in script.builders:
                yield from _compile(script.compiler(place), build)

    def _hooks(self, owner: Object | Stage | None) -> list[Hook]:
        if owner is None:
            return [Hook("", path) for path in MODULE_SCRIPTS if self._library.files.find(path)]
        if isinstance(owner, Stage):
            spawns = (it.script for it in owner.entries if isinstance(it, Spawn) and it.script)
            return [*owner.scripts, *spawns]
        hooks = owner.fighter.scripts if owner.fighter else ()
        return [hook for hook in hooks if hook.event not in (FILE_EVENT, EVERY_FRAME_EVENT)]

    def _of_unit(self, unit: Unit, with_main: bool = True) -> _Steps:
        """Check a script's own code, and that of all that it imports."""
        units = [unit]
        for each in units:  # The list grows.
            key = each, with_main or each is not unit
            if key not in self._units:
                found = list[Finding]()
                yield from _collect(self._check_unit(*key), found)
                self._units[key] = found
            yield from self._units[key]
            for path, place in each.names.paths:
                try:
                    imported = self._library.linker.imported(path, place)
                    units += [] if imported in units else [imported]
                except ScriptError as error:
                    yield Finding(error.place, error.message)
                yield None

    def _of_imports(self, names: Imports) -> _Steps:
        for path, place in names.paths:
            yield from self._of_unit(self._library.linker.imported(path, place))

    def _check_unit(self, unit: Unit, with_main: bool) -> _Steps:
        if unit.variables:
            yield from _compile(unit.compiler(unit.variables[0].place), unit.add_initialisers)
        for name, tokens in unit.bodies.items():
            if with_main or name != "main":
                compiler = unit.compiler(unit.functions[name].place)
                yield from _compile(compiler, partial(add_function, tokens))


def _collect(steps: _Steps, found: list[Finding]) -> Iterator[None]:
    """Add the different findings to a list, and pass the pauses on."""
    different: dict[Finding, None] = {}
    for step in steps:
        if step is None:
            yield None
        else:
            different[step] = None
    found += different


def _compile(compiler: Compiler, build: Callable[[Compiler], None]) -> _Steps:
    compiler.code(build)
    yield from _findings_of(compiler)
    yield None


def _findings_of(compiler: Compiler) -> _Steps:
    yield from (Finding(error.place, error.message) for error in compiler.errors)
    yield from (Finding(it.place, it.what, True, _meant_by(it)) for it in compiler.unsupported)


def _meant_by(node: Unsupported) -> str:
    name = node.what.rpartition(" ")[2]
    alike = [it for it in node.known if isinstance(it, str) and abs(len(it) - len(name)) <= 1]
    return next(iter(get_close_matches(name, alike, 1, 0.85)), "")


@identity_cache(keep=2)
def _checker_of(assets: Table[Asset], builtins: Builtins, options: GameOptions) -> _Checker:
    return _Checker(library_of(assets, builtins, options))
