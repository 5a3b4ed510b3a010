"""What a run on a stage holds besides its actors: how it began, the camera, entries and clock."""

from collections.abc import Callable, Sequence, Set
from typing import ClassVar, Final, NamedTuple, final

from engine.model.animation import EMPTY_BOX, Attack
from engine.model.base import Id
from engine.model.openbor_enums import Facing
from engine.model.options import GameOptions
from engine.model.project import Project, options_for
from engine.model.stage import Entry, Spawn, Stage
from engine.sim.entity import HasReasons
from engine.sim.phrases import Text
from engine.sim.stage.actor import Actor, Handle
from engine.sim.stage.rules import CollisionRules
from engine.sim.stage.scenery import Scenery
from engine.sim.stage.traits import SECOND
from engine.snapshots.journal import Stateful
from engine.terrain.float32 import f32
from engine.terrain.stage import StageTerrain

CLOCK_UNIT: Final = 2 * SECOND
NO_ATTACK: Final = Attack(EMPTY_BOX)


class Party(NamedTuple):
    """The players of a run, and where on the stage they start."""

    players: Sequence[Id] = ()
    """Each player's fighter. One with "" is not playing."""
    held: Set[str] = frozenset()
    """The buttons that are down on tick 0."""
    scrolled: int = 0
    """The scroll position to start at. Entries before it are left out."""
    seed: int | None = None
    watch: Callable[[int, Sequence[Actor], float], None] | None = None
    """Is given each tick with the actors and the camera's X, before the scripts that draw."""
    level_set: str | None = None
    """The name of the set to play on through. With None, the run ends with its stage."""
    from_start: bool = False
    """Whether the run begins with the first step of that set."""


@final
class StageSetting:
    """A stage as a tick reads it: its terrain, its gravity, its sounds and the game's options."""

    def __init__(self, project: Project, stage: Stage, rules: CollisionRules) -> None:
        self.stage = stage
        options = options_for(project, stage)
        self.options: GameOptions = options
        walls = stage.all_walls(options.max_wall_height)
        holes = map(rules.hole_with_defaults, stage.all_holes())
        self.terrain = StageTerrain(stage, walls, holes, rules.edges_count)
        self.gravity = f32(stage.gravity)
        self.fastest_fall = f32(stage.fastest_fall)
        self.fastest_rise = f32(stage.fastest_rise)
        self.facing: int = stage.facing
        self.time_limit: int = stage.time * CLOCK_UNIT
        self.goal: int = stage.goal
        self.runs_left: bool = stage.runs_left
        self.runs_in_depth: bool = stage.runs_in_depth
        self.is_lift = stage.direction in ("up", "down")
        """Whether the scenery goes up or down by itself, while the camera stays."""
        self.goes_back = stage.direction in ("both", "leftright", "inout", "outin")
        self.is_inward = stage.direction in ("in", "inout")
        self.camera_right: int = stage.width - stage.screen[0]
        self.camera_bottom: int = stage.panel_size[1] - stage.screen[1]
        self.players_fight: bool = options.versus_damage != 0 and not stage.bars_player_hits
        self.autoland: int = options.autoland
        self.built_in_sounds = {sound.name.lower(): sound.id for sound in project.sounds}

    def fixed_facing(self, own: int) -> int:
        """Return the way that an actor with this `facing` must face, or 0 if it is free to turn."""
        if own == Facing.RIGHT or self.facing == Facing.RIGHT:
            return 1
        if own == Facing.LEFT or self.facing == Facing.LEFT:
            return -1
        follows = own == Facing.WITH_STAGE or self.facing == Facing.WITH_STAGE
        if follows and not (self.is_lift or self.runs_in_depth):
            return -1 if self.runs_left else 1
        return 0


@final
class LastHit(Stateful):
    """The hit that is being dealt, or was dealt last. Scripts can read it, and call it off."""

    def __init__(self) -> None:
        super().__init__()
        self.attack = NO_ATTACK
        self.attacker: Actor | None = None
        self.target: Actor | None = None
        self.x = 0.0
        self.y = 0.0
        self.z = 0.0
        self.is_confirmed = False
        self.has_landed = False
        """Whether the attack that is being tested has hit or been blocked."""
        self.blocker: Actor | None = None
        self.targets: list[Actor] = []
        """Those whom the attack is being tested against. It is empty between attacks."""

    def add_target(self, newcomer: Actor) -> None:
        """Test the attack against an actor that its hit has spawned, if that is updated later."""
        target = self.target if self.targets else None
        # A model that spawns itself when it is hit would do so without end.
        if target and newcomer.slot > target.slot and newcomer.own_model != target.own_model:
            self.targets.append(newcomer)


@final
class StageState(HasReasons):
    """What changes on one stage besides its actors: the camera, the entries and the clock."""

    unkeyed: ClassVar[tuple[str, ...]] = ("scroll_stop", "full_below")

    def __init__(self, setting: StageSetting, scrolled: int, started_at: int) -> None:
        super().__init__()
        stage = setting.stage
        self.started_at = started_at
        """The run's tick on which the stage's own clock, or that of a screen after it, is 0."""
        self.slots: list[Actor] = []
        """The actors in update order. A new actor takes the slot of a removed one, if any."""
        self.vacant = 0
        self.full_below = 0
        """No slot before this one is vacant."""
        self.spare_handles: list[Handle] = []
        """Those of the slots that have been closed. The last is taken first."""

        self.camera_x = float(stage.camera_at(scrolled))
        self.camera_y = 0.0
        if setting.runs_in_depth:
            along = setting.camera_bottom - scrolled if setting.is_inward else scrolled
            self.camera_y = float(max(min(along, setting.camera_bottom), 0))
        self.camera_moved = (0.0, 0.0)
        """How far the view has moved on this tick, across and down."""
        self.scrolled = scrolled
        self.lift_is_due = False
        self.least_x = 0.0
        self.most_x = float(setting.camera_right)
        self.least_z = 0.0
        self.most_z = float(stage.panel_size[1])
        self.blockade = 0.0
        self.scroll_stop: Text = ""
        """What held the camera back on the last tick, if anything did."""

        self.fired = {entry.id for entry in stage.entries if entry.at < scrolled}
        self.pending_entries: list[Entry] = []
        """The entries that have not fired, the next one last."""
        self.bosses_left = 0
        self.list_pending_entries(stage)
        self.group_least = 100
        """The next entries wait until there are fewer enemies than this."""
        self.group_most = 100
        self.is_waiting = False
        self.go_until = 0
        """Until when the arrow that tells the players to go on is shown."""
        self.can_join = True
        self.scenery = Scenery(stage)

        self.time_left = setting.time_limit
        self.time_shown = 0
        self.text_box: Actor | None = None
        """A `type text` actor. While there is one, all others are frozen."""
        self.skips_text = False
        self.at_exit: set[int] = set()
        """The players who have touched an `endlevel` actor."""
        self.is_won = False
        self.is_boss_defeated = False
        self.is_lost = False

    def list_pending_entries(self, stage: Stage) -> None:
        self.pending_entries = [it for it in stage.entries[::-1] if it.id not in self.fired]
        to_come = [it for it in self.pending_entries if isinstance(it, Spawn) and it.boss]
        present = [it for it in self.slots if it.is_boss and not it.is_gone]
        self.bosses_left = len(to_come) + len(present)
