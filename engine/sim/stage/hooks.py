"""Running a module's scripts on the events of a stage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.model.animation import Animation, Attack
from engine.model.damage import attack_type_number
from engine.model.objects import Object
from engine.model.sets import Phase
from engine.model.stage import Spawn, Stage
from engine.script.builtins.table import Builtins
from engine.script.machine import Machine
from engine.script.state import Instance, Script
from engine.script.values import Value
from engine.sim.stage.actor import Actor, Handle
from engine.sim.stage.output import ScriptOutput
from engine.snapshots.journal import Stateful
from engine.terrain.stage import Trapezoid

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld

ANIMATION: Final = "animationscript"
X_PLANE: Final = 0
Z_PLANE: Final = 2

_BYSTANDERS: Final = ("onspawnscript", "onmodelcopyscript")
"""The hooks that leave `StageScripts.acting` as it is."""
_GAME_FILES: Final = (
    *("update", "updated", "level", "endlevel", "inputall", "keyall", "timetick", "loading"),
    *[f"{stem}{n}" for stem in ("score", "key", "join", "respawn", "die") for n in range(1, 5)],
)
"""The files in data/scripts that run because of their names, in the order in which they load."""


@final
class SpawnEntry(Stateful):
    """What a script's next `spawn` makes, as `setspawnentry` has set it."""

    def __init__(self) -> None:
        super().__init__()
        self.spawn = Spawn("")
        self.parent: Actor | None = None
        self.type = 0


@final
class StageScripts(Machine):
    """The script machine of a `StageWorld`, with a method for each kind of hook."""

    def __init__(self, world: StageWorld, builtins: Builtins) -> None:
        super().__init__(world.project, builtins)
        self.world = world
        self.shared: dict[str, Instance] = {}
        """The game's scripts by their files' names, and the stage's by their events."""
        self.output = ScriptOutput()
        self.is_used = False
        """Whether the run has come to any script yet."""
        self.acting: Actor | None = None
        """The actor whose turn it is, or that is being hit. It throws a script's `projectile`."""
        self.spawn_entry = SpawnEntry()

    def load_game(self) -> None:
        """Load the game's scripts alone. Each one's `oncreate` runs the first time."""
        self.shared = {}
        for name in _GAME_FILES:
            if script := self.file_script(f"data/scripts/{name}.c"):
                self.is_used, self.shared[name] = True, self.load(script)

    def new_tick(self) -> None:
        super().new_tick()
        self.output.new_tick()

    def load_stage(self) -> None:
        """Load the game's scripts and, unless the game is between stages, the stage's."""
        self.load_game()
        stage = self.world.stage
        for hook in stage.scripts if self.world.progress.phase == Phase.STAGE else ():
            self.is_used, self.shared[hook.event] = True, self.load(self.hook_script(stage, hook))

    def unload_stage(self) -> None:
        """Destroy the stage's scripts and its spawns', so that they begin afresh another time."""
        for key in [key for key, it in self.scripts.items() if isinstance(it.owner, Stage)]:
            if original := self.scripts.pop(key).original:
                self.destroy(original, 2)
        self.load_game()

    def follow_edit(self) -> None:
        """Take the World's edited project. An actor keeps the variables of the hooks that stay."""
        project = self.world.project
        self.set_project(project)
        self.load_stage()
        for actor in self.world.actors():
            before, actor.hooks = actor.hooks, {}
            for model in dict.fromkeys((actor.own_model, actor.object.id)):
                for event, script in self._scripts_of(project.objects.get(model)).items():
                    kept = before.get(event)
                    is_same = kept is not None and (kept.script is script or event == ANIMATION)
                    actor.hooks[event] = kept if kept and is_same else Instance(script)

    def attach(self, actor: Actor) -> None:
        """Give an actor its model's scripts. It keeps any others that it had."""
        for event, script in self._scripts_of(self.project.objects.get(actor.object.id)).items():
            if kept := actor.hooks.get(event):
                self.destroy(kept, 0)
            actor.hooks[event] = instance = self.instance(script)
            if kept:
                instance.named = kept.named | instance.named

    def detach(self, actor: Actor) -> None:
        if actor.hooks:
            hooks, actor.hooks = actor.hooks, {}
            for instance in hooks.values():
                self.destroy(instance)

    def run_shared(self, name: str, variables: dict[str, Value] | None = None) -> None:
        """Run one of the game's or the stage's scripts, if it exists."""
        if instance := self.shared.get(name):
            self.run(instance, variables)

    def fire(
        self,
        actor: Actor,
        event: str,
        variables: dict[str, Value] | None = None,
        acting: Actor | None = None,
    ) -> None:
        """Run an actor's script for an event, if it has one."""
        if actor.hooks and (instance := actor.hooks.get(event)):
            variables = variables or {}
            variables["self"], outer = actor.handle, self.acting
            self.acting = acting or (outer if outer and event in _BYSTANDERS else actor)
            self.run(instance, variables)
            self.acting = outer

    def fire_for_attack(
        self, actor: Actor, event: str, other: Actor, attack: Attack, outcome: int = 0
    ) -> None:
        """Run a hook that is told of an attack.

        `outcome` is `blocked` for `didhitscript`, and `which` for `ondoattackscript`.
        """
        if not (actor.hooks and event in actor.hooks):
            return
        variables: dict[str, Value] = {
            "damage": attack.damage,
            "drop": attack.knockdown,
            "attacktype": attack_type_number(attack.kind),
            "noblock": int(attack.unblockable),
            "guardcost": attack.guard_cost,
            "jugglecost": attack.juggle_cost,
            "pauseadd": attack.pause,
            "tag": 0,
        }
        if event == "didhitscript":
            variables |= {"damagetaker": other.handle, "blocked": outcome}
        elif event == "ondoattackscript":
            attack_id = (other if outcome else actor).combo.attack_id
            variables |= {"other": other.handle, "which": outcome, "attack_id": attack_id}
        else:
            variables["attacker"] = other.handle
        is_attacker = event == "didhitscript" or (event == "ondoattackscript" and not outcome)
        self.fire(actor, event, variables, other if is_attacker else actor)

    def confirm_hit(self, attacker: Actor, target: Actor) -> bool:
        """Run both sides' `ondoattackscript` on the World's last hit. Return whether it stands."""
        hit = self.world.last_hit
        hit.attacker, hit.target, hit.is_confirmed = attacker, target, True
        self.fire_for_attack(target, "ondoattackscript", attacker, hit.attack, 1)
        self.fire_for_attack(attacker, "ondoattackscript", target, hit.attack, 0)
        return hit.is_confirmed

    def fire_for_terrain(self, actor: Actor, event: str, area: Trapezoid, plane: int = 0) -> None:
        """Run a hook that is told of a wall or a hole."""
        if actor.hooks:
            variables: dict[str, Value] = {"height": area.height, "depth": area.depth}
            # For a wall, OpenBOR 4 passes each of these two under the other's name.
            is_wall = event == "onblockwscript"
            index, plane = (plane, area.number) if is_wall else (area.number, plane)
            self.fire(actor, event, variables | {"type": area.kind, "index": index, "plane": plane})

    def fire_for_spawn(self, actor: Actor, entry: Spawn) -> None:
        """Run a new actor's `onspawnscript`, and then its entry's script."""
        self.fire(actor, "onspawnscript")
        if entry.script:
            self.is_used = True
            script = self.hook_script(self.world.stage, entry.script, entry.id)
            place = {"spawnx": float(entry.x), "spawnz": float(entry.z), "spawna": float(entry.y)}
            self.run(self.load(script), {"self": actor.handle, "spawnat": entry.at, **place})

    def before_kill(self, actor: Actor, cause: str) -> None:
        # The hook is taken away first, since it may itself remove the actor.
        if actor.hooks and (instance := actor.hooks.pop("onkillscript", None)):
            trigger = self.library.numbering.constant(f"KILL_ENTITY_TRIGGER_{cause}")
            self.run(instance, {"self": actor.handle, "trigger": trigger})
            self.destroy(instance)

    def enter_frame(self, actor: Actor) -> bool:
        """Run the animation scripts of an actor's model and, if that is another, of its own one.

        Return False if they have left the frame.
        """
        clip, frame, instance = actor.clip, actor.frame, actor.hooks.get(ANIMATION)
        if instance is not None:
            number, animation = self.library.numbering.animation_number(clip.role), clip.animation
            outer, self.acting = self.acting, actor
            self._run_frame(instance, actor, actor.object.id, animation, number, frame)
            if actor.own_model != actor.object.id:
                self._run_frame(instance, actor, actor.own_model, animation, number, frame)
            self.acting = outer
        return actor.clip.animation is clip.animation and actor.frame == frame

    def address_of(self, pointer: Value) -> int:
        if isinstance(pointer, Handle):
            return -1 - pointer.number
        return super().address_of(pointer)

    def _run_frame(
        self,
        instance: Instance,
        actor: Actor,
        model: str,
        played: Animation,
        number: int,
        frame: int,
    ) -> None:
        obj = self.project.objects.get(model)
        if obj is not None and (script := self.animation_script(obj)):
            name = played.id if obj.animations.get(played.id) is played else ""
            outer, instance.script = instance.script, script
            self.run_frame(instance, actor.handle, name, number, frame)
            instance.script = outer

    def _scripts_of(self, obj: Object | None) -> dict[str, Script]:
        if obj is None:
            return {}
        hooks = {it.event: it for it in obj.fighter.scripts} if obj.fighter else {}
        scripts = {
            event: self.hook_script(obj, hook)
            for event, hook in hooks.items()
            if event not in (ANIMATION, "@script")
        }
        if script := self.animation_script(obj):
            scripts[ANIMATION] = script
        self.is_used = self.is_used or bool(scripts)
        return scripts
