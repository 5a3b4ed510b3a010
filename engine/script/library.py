"""The compiled scripts of a module, which all its runs share. Each is compiled on first use."""

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.options import GameOptions
from engine.model.scripts import Hook
from engine.model.stage import Stage
from engine.script.animations import FILE_EVENT, AnimationScript, hooks_of
from engine.script.builtins.table import Builtins
from engine.script.errors import Place, ScriptError
from engine.script.files import ModuleFiles, cached_sections
from engine.script.numbering import numbering_of
from engine.script.places import SourcePlaces
from engine.script.program import Program
from engine.script.unit import Linker, Unit, failing_program

_MAX_UNITS = 4096


class Library:
    """Compiles the scripts of one table of assets. A saved script makes a new table."""

    def __init__(self, assets: Table[Asset], builtins: Builtins, options: GameOptions) -> None:
        self.builtins, self.options = builtins, options
        self.files = ModuleFiles(assets)
        self.numbering = numbering_of(options)
        self.linker = Linker(self.files, builtins, self.numbering)
        self._units: dict[object, Unit] = {}
        self._models: dict[Id, tuple[Object, Program]] = {}

    def program(self, hook: Hook | None, owner: Object | Stage | None) -> Program:
        """Return a hook's program, or without a hook the model's animation script.

        One that cannot be compiled raises its error when it is run. One whose file is missing does
        nothing, so that a module can be played without its scripts. The checks list that file.
        """
        named = [hook] if hook or not isinstance(owner, Object) else hooks_of(owner, FILE_EVENT)
        if any(it and it.file and self.files.find(it.file) is None for it in named[-1:]):
            return Program((), {})
        try:
            if hook is not None or not isinstance(owner, Object):
                return self.unit(hook, owner).program
            known = self._models.get(owner.id)
            if known is None or known[0] is not owner:
                known = self._models[owner.id] = owner, self.animation_script(owner).program
            return known[1]
        except ScriptError as error:
            return failing_program(error)

    def unit(self, hook: Hook | None, owner: Object | Stage | None) -> Unit:
        """Return a hook's script, or an empty one. Raises `ScriptError`."""
        file, code = (hook.file, hook.code) if hook else ("", "")
        if file in self._units:
            return self._units[file]
        place = SourcePlaces(owner).of_hook(hook) if hook and owner else Place(file)
        key = file or (code, place)
        if key not in self._units:
            if len(self._units) > _MAX_UNITS:
                self._units.clear()
            sections = self.files.sections(file, place) if file else cached_sections(code, place)
            self._units[key] = Unit(self.linker, sections)
        return self._units[key]

    def animation_script(self, obj: Object) -> AnimationScript:
        hooks = hooks_of(obj, FILE_EVENT)
        unit = self.unit(hooks[-1] if hooks else None, obj)
        return AnimationScript(self.linker, unit, obj, self.options.merges_calls)


@identity_cache(keep=4)
def library_of(assets: Table[Asset], builtins: Builtins, options: GameOptions) -> Library:
    return Library(assets, builtins, options)
