"""What a running stage shows and plays."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from engine.behaviours.game.joining import credits_of
from engine.game.views import ActorView, EntityView
from engine.model.audio import Track, Voice
from engine.model.base import Id
from engine.model.drawing import DRAW_STAGE, ColourTable, DrawCommand, DrawText, Method, ScreenView
from engine.model.fighter import Fighter
from engine.model.fighter_display import Arrow
from engine.model.objects import Object
from engine.model.placed_layers import LayerChanges
from engine.model.shadows import Shadow
from engine.sim.stage import appearance
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import HIT_PAIN, INTANGIBLE
from engine.sim.stage.pads import Pad
from engine.sim.stage.players import shows_go_arrow
from engine.sim.stage.state import CLOCK_UNIT
from engine.sim.stage.world import StageWorld


class Appearance(NamedTuple):
    """How an actor is drawn on this tick."""

    actor: ActorView
    colours: ColourTable
    dying_remap: int
    """The remap in which low health makes it flash, whatever its drawmethod says, or 0."""
    method: Method | None
    """The drawmethod that a script has put in place of the frame's."""
    depth: int
    sort_id: int
    blend: int
    layer: int
    shadows: Sequence[Shadow]


class SceneryView(NamedTuple):
    """What entries, fighters and scripts have done to the scenery."""

    tick: int
    """The ticks for which it has moved."""
    drift: tuple[float, float]
    quake: int
    shift: tuple[int, int]
    """How far scripts have moved the panels and fighters."""
    palette: int
    light: tuple[int, int]
    shadow: Mapping[str, int]
    layer_changes: LayerChanges


class ScriptPicture(NamedTuple):
    """What scripts have drawn on one tick."""

    tick: int
    queue: Sequence[DrawCommand]
    screens: Mapping[int, ScreenView]
    game_screen: ScreenView
    """What has been drawn straight onto the game's screen, under the queue."""


class FighterStatus(NamedTuple):
    """What the HUD shows of one entity."""

    obj: Object
    fighter: Fighter
    name: str
    health: int = 0
    """The health that its bar shows, which follows the real one a point at a time."""
    max_health: int = 0
    energy: int = 0
    max_energy: int = 0
    remap: int = 0
    state: Literal["", "pain", "get", "dead"] = ""
    """Which of its icons is shown."""


class PlayerStatus(NamedTuple):
    """What the HUD shows of one player. The default is one who has not joined."""

    own: FighterStatus | None = None
    opponent: FighterStatus | None = None
    """Whom it last hit or was hit by, unless that one's health is hidden."""
    lives: int = 0
    score: int = 0
    credits: int = 0
    """The credits that it could join with."""
    choosing: FighterStatus | None = None
    """The fighter that it is about to join as."""
    weapon: FighterStatus | None = None
    shots: int = 0
    """The uses that are left in a weapon that runs out."""
    rush: int = 0
    """The hits of a rush that is still going on."""
    best_rush: int = 0


class GameStatus(NamedTuple):
    """All that the HUD shows."""

    players: Sequence[PlayerStatus]
    """One for each player that the set allows."""
    time: int
    tick: int = 0
    shows_go: bool = False
    is_time_over: bool = False
    can_join: bool = True
    others: Sequence[FighterStatus] = ()
    """The entities whose models have a bar, a name or an icon of their own on the screen."""


class StageDisplay:
    """Answers the renderer's questions about the last tick."""

    def __init__(self, world: StageWorld) -> None:
        self._world = world
        # OpenBOR draws after its clock has moved on.
        self._now = world.now + 1

    def appearances(self, left: float, right: float) -> Iterator[Appearance]:
        """Yield how to draw each actor that is between two X coordinates, and not blinked out."""
        world, now = self._world, self._now
        for it in world.actors():
            if left < it.x < right and not appearance.is_blinked_out(world, it, now):
                platform = appearance.platform_near(world, it)
                yield Appearance(
                    it,
                    appearance.colours_of(it),
                    appearance.dying_remap(it, now),
                    appearance.own_method(it),
                    *appearance.depth_of(it, platform),
                    it.traits.blend,
                    it.traits.layer,
                    appearance.shadows_of(world, it, platform),
                )

    def arrows(self) -> Iterator[tuple[ActorView, Arrow, int]]:
        """Yield each player who has just come in, with its arrow and the arrow's sort id."""
        for pad in self._world.pads:
            if (it := pad.actor) and it.effects.shows_arrow:
                arrow = getattr(it.fighter.display, f"arrow{pad.number + 1}")
                if arrow and it.effects.invincibility & INTANGIBLE:
                    yield it, arrow, 2 * it.handle.sort_id

    def own_remap(self, actor: EntityView) -> int:
        """Return an actor's colours, leaving aside any that an attack or low health gives it."""
        own = self._world.state.entities.get(actor.id)
        return own.effects.remap if own else 0

    def scenery(self) -> SceneryView:
        it = self._world.memory.scenery
        tick, shift = self._world.now - it.paused_ticks, (it.shift_x, it.shift_y)
        return SceneryView(
            tick,
            (it.drift_x, it.drift_y),
            it.shown_quake,
            shift,
            it.palette,
            it.light,
            it.shadow,
            it.layer_changes,
        )

    def texts(self) -> list[DrawText]:
        """Return the text objects."""
        return self._world.memory.scenery.shown_texts

    def script_picture(self) -> ScriptPicture:
        output = self._world.scripts.output
        # Between the stages, and without scripts, nothing has put the stage into the queue.
        queue = output.queue if DRAW_STAGE in output.queue else [DRAW_STAGE, *output.queue]
        screens = {
            it.number: ScreenView(it.width, it.height, it.commands)
            for it in (*output.shown_screens.values(), output.game_screen)
        }
        return ScriptPicture(self._world.state.tick, queue, screens, screens.pop(0))

    def status(self) -> GameStatus | None:
        """Return what the HUD shows, or None in a run without players."""
        world, memory = self._world, self._world.memory
        if not world.has_party:
            return None
        return GameStatus(
            [self._player(pad) for pad in world.pads[: world.progress.max_players]],
            0 if memory.is_lost else memory.time_left // CLOCK_UNIT,
            self._now,
            shows_go_arrow(world),
            is_time_over=memory.is_lost,
            can_join=memory.can_join,
            others=[_status_of(it) for it in world.actors() if _has_own_status(it)],
        )

    def track(self) -> Track | None:
        """Return the music, or None if there is none or it has been faded out."""
        scenery = self._world.memory.scenery
        return scenery.music if scenery.music.file and not scenery.music_fade else None

    @property
    def is_music_paused(self) -> bool:
        return self._world.memory.scenery.is_music_paused

    def voices(self) -> Mapping[int, Voice]:
        """Return the latest sample that scripts have started on each channel."""
        return self._world.scripts.output.voices

    def _player(self, pad: Pad) -> PlayerStatus:
        if (actor := pad.actor) is None:
            choosing = self._choice(pad.object, pad.remap) if pad.is_joining else None
            return PlayerStatus(credits=credits_of(self._world, pad), choosing=choosing)
        enemy, weapon, combo = actor.opponent, actor.weapon, actor.combo
        return PlayerStatus(
            _status_of(actor),
            _status_of(enemy) if enemy and not enemy.traits.hides_health else None,
            pad.lives,
            pad.score,
            weapon=_status_of(weapon) if weapon else None,
            shots=weapon.traits.shots if weapon and weapon.traits.counts_shots else 0,
            rush=combo.rush if self._now <= combo.rush_until else 0,
            best_rush=combo.best_rush,
        )

    def _choice(self, object_id: Id, remap: int) -> FighterStatus | None:
        if (obj := self._world.project.objects.get(object_id)) is None:
            return None
        return FighterStatus(obj, self._world.stats_of(obj).fighter, obj.name, remap=remap)


def _status_of(actor: Actor) -> FighterStatus:
    state: Literal["", "pain", "get", "dead"] = "get" if actor.stance.is_getting else ""
    state = "dead" if actor.health <= 0 else "pain" if actor.stance.pain & HIT_PAIN else state
    return FighterStatus(
        actor.object,
        actor.fighter,
        actor.name,
        actor.shown_health,
        actor.max_health,
        actor.shown_energy,
        actor.traits.max_energy,
        appearance.colours_of(actor).remap,
        state,
    )


def _has_own_status(actor: Actor) -> bool:
    display = actor.fighter.display
    return bool(display.life_bar or display.bar_place or display.name_place or display.icon_place)
