"""Runs the scripts of one game. This is all that a host needs, with `builtins.table`.

    machine = Machine(project, STANDARD.with_added({"spawn": spawn}))  # Kept in the World.
    machine.new_tick()

    level = machine.load(machine.hook_script(stage, hook))     # The only instance of a stage's.
    think = machine.instance(machine.hook_script(obj, hook))   # An entity's own. Runs `oncreate`.
    machine.run(think, {"self": actor})
    machine.destroy(think)                                     # Runs `ondestroy`.

    if script := machine.animation_script(obj):
        frames = machine.instance(script)
        machine.run_frame(frames, actor, "attack1", animation_number, 2)

    machine.set_project(edited)  # Then ask for the hooks' scripts again.

Whatever runs a script may raise `ScriptError`. A host subclasses `Machine` to give its built-ins
the World, and overrides `address_of` and `free` for its own pointers.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from engine.model.objects import Object
from engine.model.project import Project
from engine.model.scripts import Hook
from engine.model.stage import Stage
from engine.script.animations import has_animation_script
from engine.script.errors import Abandoned, Place, ScriptError
from engine.script.expressions import NEXT
from engine.script.library import Library, library_of
from engine.script.program import FILE_LEVEL, Function, Program
from engine.script.state import ENTRY_BYTES, Instance, Script, Store, Stream, Variables
from engine.script.values import Value, is_pointer, plain_text
from engine.snapshots.journal import Image, Stateful

if TYPE_CHECKING:
    from engine.script.builtins.table import Builtins

STEPS_PER_TICK: Final = 10_000_000
BYTES_PER_TICK: Final = 16 << 20
MAX_BYTES: Final = 64 << 20
"""How much all variables, arrays and streams may hold."""
MAX_CALL_DEPTH: Final = 100
MAX_TEXT_LENGTH: Final = 1 << 16
_MAX_UNSUPPORTED: Final = 500


class UnsupportedUses:
    """What scripts have asked for and Sectorsmith lacks. A rewind does not forget it."""

    def __init__(self) -> None:
        self.places: dict[str, Place] = {}
        """Where each was first used, by a phrase such as "the built-in playwebm"."""


class Machine(Stateful):
    """The scripts of one run, with their variables and their budget."""

    mixed: ClassVar[tuple[str, ...]] = ("streams", "addressed")
    unkeyed: ClassVar[tuple[str, ...]] = (
        *("project", "library", "log", "unsupported", "steps_left", "bytes_left"),
        *("_unmeasured_bytes", "file_slots", "returned", "place", "addresses"),
    )

    def __init__(self, project: Project, builtins: Builtins) -> None:
        super().__init__()
        self.project = project
        self.library: Library = library_of(project.assets, builtins, project.options)
        self.scripts: dict[str, Script] = {}
        self.globals = Variables()
        self.streams: list[Stream | None] = []
        self.saved_files: dict[str, Stream] = {}
        self.addresses: dict[int, int] = {}
        self.addressed: list[Value] = []
        self.log: list[str] = []
        """The latest texts that scripts have passed to `log`."""
        self.unsupported = UnsupportedUses()
        self.steps_left = STEPS_PER_TICK
        self.bytes_left = BYTES_PER_TICK
        self._unmeasured_bytes = 0
        # These mean something only while a script runs.
        self.running = Instance(Script(None, None))
        self.file_slots: list[Value] = []
        self.returned: Value = None
        self.place = Place("")
        """Where the latest built-in was called."""
        self._depth = 0

    def new_tick(self) -> None:
        """Renew the budget of steps and memory."""
        self.steps_left = STEPS_PER_TICK
        self.bytes_left = BYTES_PER_TICK

    def set_project(self, project: Project) -> None:
        """Take an edit. Scripts are compiled again as they are needed, and keep their variables."""
        self.project = project
        self.library = library_of(project.assets, self.library.builtins, project.options)
        for script in self.scripts.values():
            script.program = None
            if isinstance(script.owner, Object):
                script.owner = project.objects.get(script.owner.id) or script.owner

    def hook_script(self, owner: Object | Stage, hook: Hook, part: str = "") -> Script:
        """Return a hook's script. `part` tells apart those of one event, such as spawns' ids."""
        kind = "model" if isinstance(owner, Object) else "stage"
        script = self._script(f"{kind} {owner.id} {hook.event} {part}")
        if script.hook is not hook or script.owner is not owner:
            script.hook, script.owner, script.program = hook, owner, None
        return script

    def file_script(self, path: str) -> Script | None:
        """Return the script of a file such as data/scripts/update.c, or None without that file."""
        if self.library.files.find(path) is None:
            return None
        script = self._script(f"file {path}")
        if script.hook is None:
            script.hook = Hook("", path)
        return script

    def animation_script(self, obj: Object) -> Script | None:
        """Return a model's `animationscript` with its `@cmd` and `@script` lines, if it has any."""
        if not has_animation_script(obj):
            return None
        script = self._script(f"animations {obj.id}")
        if script.owner is not obj:
            script.owner, script.program = obj, None
        return script

    def load(self, script: Script) -> Instance:
        """Return the script's own instance. The first call runs `oncreate`, as loading it does."""
        original = script.original
        if original is None:
            original = script.original = Instance(script)
            self.create(original, is_copy=False, clears=1)
        return original

    def instance(self, script: Script) -> Instance:
        """Return a new instance for an entity, after running its `oncreate`."""
        self.load(script)
        instance = Instance(script)
        self.create(instance, is_copy=True, clears=1)
        return instance

    def destroy(self, instance: Instance, clears: int = 1) -> None:
        """Run `ondestroy`, and empty the local variables unless `clears` is 0."""
        ondestroy = self._program(instance.script).ondestroy
        if ondestroy is not None:
            instance.set("localclear", clears)
            self._execute(instance, ondestroy)
            instance.set("localclear", None)
        if clears:
            instance.clear()

    def run(self, instance: Instance, variables: dict[str, Value] | None = None) -> None:
        """Run `main`, with a hook's variables among the local ones. They are NULL afterwards."""
        if variables is not None:
            instance.named.update(variables)
        if not (instance.script.is_running and self.project.options.bars_nested_scripts):
            self._execute(instance, None)
        if variables is not None:
            for name in variables:
                instance.named.pop(name, None)

    def run_frame(
        self, instance: Instance, entity: Value, animation: str, number: int, frame: int
    ) -> None:
        """Run an animation script as an entity enters a frame.

        `animation` is the id, or "" for one of another model. `number` is its `ANI_` constant.
        """
        script = instance.script
        program = self._program(script)
        handle = program.handles.get(animation, -1)
        if not (script.is_running or program.has_work(handle, frame)):
            return
        variables = {"self": entity, "animnum": number, "frame": frame, "animhandle": handle}
        if program.oncreate is not None or program.ondestroy is not None:
            # OpenBOR gives the entity a new copy of the script on every frame.
            instance.named.update(variables)
            self.destroy(instance, 0)
            self.create(instance, is_copy=True, clears=0)
        self.run(instance, variables)

    # For built-ins.

    def address_of(self, pointer: Value) -> int:
        """Return the number that a pointer has as text, which must be the same in every run."""
        if id(pointer) not in self.addresses:
            self.spend_memory(ENTRY_BYTES)
            self.addressed.append(pointer)
            self.addresses[id(pointer)] = len(self.addressed)
        return self.addresses[id(pointer)]

    def free(self, pointer: Value) -> None:
        """Release a host's pointer, such as a sprite, that a script has passed to `free`."""

    def text_of(self, value: Value) -> str:
        """Return any value as joining it to a string writes it."""
        return f"#{self.address_of(value)}" if is_pointer(value) else plain_text(value)

    def note_unsupported(self, what: str) -> None:
        """List something that Sectorsmith lacks, such as "the entity property seal", once."""
        places = self.unsupported.places
        if what not in places and len(places) < _MAX_UNSUPPORTED:
            places[what] = self.place

    def spend_steps(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            message = f"scripts took over {STEPS_PER_TICK:,} steps in one tick: is a loop endless?"
            raise ScriptError(message)

    def spend_memory(self, size: int) -> None:
        """Count the bytes that a script is about to take."""
        self.bytes_left -= size
        if self.bytes_left < 0:
            raise ScriptError(f"scripts took over {BYTES_PER_TICK >> 20} MB of memory in one tick")
        self._unmeasured_bytes += size
        if self._unmeasured_bytes > BYTES_PER_TICK:
            self._unmeasured_bytes = 0
            # Most of what was taken is garbage by now, so count only what a snapshot would hold.
            held = [part.size() for part in Image([self]).rows if isinstance(part, Store)]
            if sum(held) + ENTRY_BYTES * len(self.addressed) > MAX_BYTES:
                raise ScriptError(f"scripts hold over {MAX_BYTES >> 20} MB of memory")

    def new_text(self, text: str) -> str:
        """Count a string that a script has made, and return it."""
        if len(text) > MAX_TEXT_LENGTH:
            raise ScriptError(f"a string has grown to over {MAX_TEXT_LENGTH:,} characters")
        self.spend_memory(len(text))
        return text

    # The interpreter.

    def call(self, function: Function, arguments: list[Value]) -> int:
        """Run a function of the running script, and return how it ended."""
        code, file_slots = function.code(), self.file_slots
        if self._depth >= MAX_CALL_DEPTH:
            raise ScriptError(f"calls are nested over {MAX_CALL_DEPTH} deep: is it endless?")
        script = self.running.script
        if function.imported_from:
            script = self._script(function.imported_from)
            self.file_slots = script.slots(FILE_LEVEL, function.file_names)
        slots = script.slots(function.name, code.names)
        for index in range(code.parameters):
            slots[index] = arguments[index] if index < len(arguments) else None
        self._depth += 1
        try:
            self.spend_steps(code.parameters + 1)
            ending = code.body.run_from(0, self, slots)
        except ScriptError as error:
            error.leave(function.name, function.place)
            raise
        self._depth -= 1
        self.file_slots = file_slots
        return ending

    def _script(self, key: str) -> Script:
        script = self.scripts.get(key)
        if script is None:
            script = self.scripts[key] = Script(None, None)
        return script

    def _program(self, script: Script) -> Program:
        program = script.program
        if program is None:
            program = script.program = self.library.program(script.hook, script.owner)
        return program

    def create(self, instance: Instance, is_copy: bool, clears: int) -> None:
        """Run `oncreate`."""
        oncreate = self._program(instance.script).oncreate
        if oncreate is not None:
            instance.set("iscopy", int(is_copy))
            instance.set("localclear", clears)
            self._execute(instance, oncreate)
            instance.set("iscopy", None)
            instance.set("localclear", None)

    def _execute(self, instance: Instance, entry: Function | None) -> None:
        """Run `oncreate` or `ondestroy`, or else the whole script.

        If the script was running already, that run is abandoned when its built-in returns.
        """
        script = instance.script
        program = self._program(script)
        resumes = script.is_running and entry is None and self.project.options.merges_calls
        outer, file_slots, depth = self.running, self.file_slots, self._depth
        self.running, script.is_running = instance, True
        self.file_slots = script.slots(FILE_LEVEL, program.file_names)
        try:
            if entry is None:
                self._run_main(program)
            else:
                self.call(entry, [])
        except Abandoned:
            pass
        except RecursionError:
            raise ScriptError("calls are nested too deeply: is it endless?", self.place) from None
        finally:
            self.running, self.file_slots, self._depth = outer, file_slots, depth
            self.returned = None
            script.is_running = resumes

    def _run_main(self, program: Program) -> None:
        if program.initialisers is not None:
            self.call(program.initialisers, [])
        if program.main is None or self.call(program.main, []) != NEXT or program.handle_slot < 0:
            return
        handle = self.file_slots[program.handle_slot]
        if isinstance(handle, int) and 0 <= handle < len(program.animations):
            self.call(program.animations[handle].function, [])
