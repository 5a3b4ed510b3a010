"""Draws a running stage as the game's camera sees it."""

from collections.abc import Iterator
from typing import Literal

from editor.render.draw_list import DrawList
from editor.render.figures import PlacedSprite
from editor.render.hud import FighterStatus, GameStatus, PlayerStatus, add_hud
from editor.render.scenery_state import SceneryState, drift_after, state_after, vertical_shift
from editor.render.stage import add_hole_pictures, add_stage
from engine.game.stage import StageGame
from engine.game.views import ActorView
from engine.model.animation import Sprite
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.project import Project, sets_of
from engine.model.sets import LevelSet, StageStep
from engine.model.stage import Entry, Spawn, Stage
from formats.images import Pixels

_WIDEST_SPRITE = 640
_SORT_STEP = 100
_BLINK_TICKS = 100


def draw_running_stage(game: StageGame, quake: int = 0) -> Pixels:
    """Return the game's screen, with the module's own HUD if it has one."""
    return draw_list_of(game, quake).draw()


def draw_list_of(game: StageGame, quake: int = 0) -> DrawList:
    """Return all that is on the game's screen. More can be added to it, at any depth."""
    project, stage, things = game.project, game.stage, DrawList(*game.stage.screen)
    add_stage(things, project, stage, state := scenery_state(game, quake), _visible_sprites(game))
    if project.rules == "openbor-2011":
        add_hole_pictures(things, project, stage, state)
    if project.hud and (status := game_status(game)):
        add_hud(things, project, stage, status)
    return things


def scenery_state(game: StageGame, quake: int = 0) -> SceneryState:
    """Return the camera and the look of the scenery, while a quake of this strength lasts."""
    project, stage, (x, y), tick = game.project, game.stage, game.camera, game.tick
    fired = game.coverage().fired
    state = state_after(project, stage, (it for it in _settings(stage) if it.id in fired))
    # A project's own panels have no rows to spare until an export adds them.
    rest = 0 if project.module else vertical_shift(Stage("", ""), 0, 0)
    drift_x, drift_y = drift_after(stage, tick)
    return state._replace(
        camera_x=x,
        camera_y=game.scrolled if stage.direction in ("up", "down") else y,
        shift_y=vertical_shift(stage, tick, quake) - rest,
        tick=tick,
        drift_x=drift_x,
        drift_y=drift_y,
    )


def game_status(game: StageGame) -> GameStatus | None:
    """Return what the HUD shows, or None in a run without players."""
    if not (rows := game.scoreboard()):
        return None
    level_set = _set_with(game.project, game.stage.id)
    absent = PlayerStatus(credits=max(level_set.credits - len(rows), 0))
    players = [
        absent._replace(
            own=_status_of(game, it.actor) if it.actor else None,
            opponent=_status_of(game, enemy)
            if (enemy := it.opponent) and not enemy.fighter.hides_health
            else None,
            lives=it.lives,
            score=it.score,
        )
        for it in rows
    ]
    shown = (it for it in game.actors() if _has_own_status(it))
    return GameStatus(
        players + [absent] * (min(level_set.max_players, 4) - len(players)),
        game.time_left,
        game.tick,
        shows_go=game.is_way_clear and game.tick // _BLINK_TICKS % 2 == 1,
        others=[_status_of(game, it) for it in shown],
    )


def _visible_sprites(game: StageGame) -> Iterator[PlacedSprite]:
    left, reach = game.camera[0], _WIDEST_SPRITE + game.stage.screen[0]
    for number, (actor, remap, layer) in enumerate(
        game.display.appearances(left - reach, left + reach)
    ):
        if isinstance(sprite := (frame := actor.current_frame).picture, Sprite):
            yield PlacedSprite(
                actor.object,
                sprite,
                *(actor.x, actor.y, actor.z),
                faces_right=actor.facing > 0,
                remap=remap,
                ground=actor.floor,
                order=number + layer * _SORT_STEP**2,
                shadow=frame.shadow,
                shadow_place=frame.shadow_place,
                is_in_air=actor.is_in_air,
            )


def _status_of(game: StageGame, actor: ActorView) -> FighterStatus:
    state: Literal["", "pain", "dead"] = "pain" if "pain" in actor.animation.id else ""
    return FighterStatus(
        actor.object,
        actor.fighter,
        actor.name,
        actor.shown_health,
        actor.max_health,
        actor.energy,
        actor.fighter.energy,
        game.display.own_remap(actor),
        "dead" if actor.health <= 0 else "get" if actor.animation.id == "get" else state,
    )


def _has_own_status(actor: ActorView) -> bool:
    display = actor.fighter.display
    return bool(display.life_bar or display.bar_place or display.name_place or display.icon_place)


@identity_cache(keep=4)
def _settings(stage: Stage) -> list[Entry]:
    return [entry for entry in stage.entries if not isinstance(entry, Spawn)]


@identity_cache(keep=4)
def _set_with(project: Project, stage: Id) -> LevelSet:
    """Return the first set that plays a stage."""

    def plays(level_set: LevelSet) -> bool:
        return any(isinstance(it, StageStep) and it.stage == stage for it in level_set.steps)

    return next(filter(plays, sets_of(project)), LevelSet(""))
