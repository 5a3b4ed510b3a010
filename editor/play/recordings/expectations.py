"""The Expect menu: actions that add an expectation about the hero or the selection."""

from collections.abc import Callable, Container, Iterator
from functools import partial

from editor.edits.spawn_tracking import defeat_expectation
from editor.play.actions import game_disabled_reason
from editor.play.recordings.actions import RecordingActions
from editor.runs.descriptions import describe_goal
from editor.runs.replay import is_alive
from editor.widgets.actions import ActionSpec
from engine.game.game import Game
from engine.game.rooms import RoomGame
from engine.game.views import EntityView
from engine.model.base import Id
from engine.model.events import EventKind
from engine.model.heights import CLICK, SECTOR
from engine.model.recording import (
    Defeats,
    Ends,
    Expectation,
    Fires,
    Opens,
    Reaches,
    Survives,
    on_stage,
)
from engine.model.stage import Spawn

_NEAR_IN_ROOMS, _NEAR_ON_STAGES = SECTOR // 2, 16
_SECTOR_RADIUS = 725
"""The distance from a sector's centre to its corner."""
_MAX_SUGGESTED = 8

_Maker = Callable[[Game], Expectation | None]


def expect_actions(context: RecordingActions) -> Iterator[ActionSpec]:
    """Yield the actions that add an expectation with the current tick as its deadline."""
    document, session = context.document, context.session

    def action(
        name: str, title: str, make: _Maker, missing: str = "", in_rooms: bool = False
    ) -> ActionSpec:
        def disabled_reason() -> str:
            return (
                ""
                if session.game and make(session.game)
                else game_disabled_reason(session) or missing
            )

        return ActionSpec(
            f"expect-{name}",
            title,
            partial(context.expect, make),
            "Play/Expect",
            hint="Make this run a test, which fails unless this has happened by the current tick.",
            disabled_reason=disabled_reason,
            is_shown=lambda: not (in_rooms and document.stage),
        )

    def selected(game: Game) -> Iterator[EntityView]:
        return filter(None, map(game.entities.get, sorted(document.selection.things)))

    def reaches_sector(game: Game) -> Expectation | None:
        room, cells = document.room, document.selection.cells
        if room is None or len(cells) != 1 or room.is_wall(cell := min(cells)):
            return None
        x, z = room.centre_of(cell)
        position = x, int(room.floor[cell]) * CLICK, z
        return Reaches(game.tick, position, _SECTOR_RADIUS, landed=True)

    def opens(game: Game) -> Expectation | None:
        doors = (each for each in selected(game) if game.is_door(each))
        return next((Opens(game.tick, door.id) for door in doors), None)

    def fires(game: Game) -> Expectation | None:
        selection = document.selection
        if not isinstance(game, RoomGame):
            return None
        room = game.level.base_room_id(selection.room)
        under = (game.trigger_on(room, cell) for cell in sorted(selection.cells))
        trigger = game.level.triggers.get(selection.trigger) or next(filter(None, under), None)
        return Fires(game.tick, trigger.id) if trigger else None

    def defeats(game: Game) -> Expectation | None:
        if game.stage:
            return _defeats_spawn(game, document.selection.things)
        creatures = (each for each in selected(game) if each.object.species)
        return next((Defeats(game.tick, each.id) for each in creatures), None)

    yield action("here", "Reaches Here", _reaches_here, "No player is alive.")
    yield action("survives", "Survives", lambda game: Survives(game.tick))
    yield action("ends", "Ends the Level", _ends)
    click = "Click {} on the map first.".format
    yield action("sector", "Reaches the Selected Sector", reaches_sector, click("one sector"), True)
    yield action("opens", "The Selected Door Opens", opens, click("a door or a trapdoor"), True)
    yield action("fires", "The Selected Trigger Fires", fires, click("a trigger's sector"), True)
    yield action("defeats", "Defeats the Selected Enemy", defeats, click("an enemy"))


def suggested_actions(context: RecordingActions) -> Iterator[ActionSpec]:
    """Yield the fixed Expect actions, then one for each recent trigger or death in this run."""
    yield from expect_actions(context)
    if (history := context.session.history) is None:
        return
    game, happened = history.game, dict[Expectation, None]()
    tick, heroes = history.tick, {each.name for each in history.game.players()}
    for event in history.events_between(0, tick):
        name = history.names.get(event.entity, "")
        if game.level and history.place_at(event.tick) != game.place:
            continue
        if event.kind is EventKind.TRIGGER:
            happened[Fires(tick, event.subject)] = None
        elif event.kind is EventKind.END and game.stage and event.subject != game.stage.id:
            happened.clear()
        elif event.kind is EventKind.DEATH and name not in heroes:
            if game.stage:
                happened[_defeats_spawn(game, {event.subject}) or Defeats(tick, name)] = None
            else:
                happened[Defeats(tick, event.entity)] = None
    for number, expected in enumerate(list(happened)[-_MAX_SUGGESTED:]):
        expected = on_stage(expected, game.place, history.setup)
        title = describe_goal(game.project, history.setup, expected)
        add = partial(context.expect, partial(_always, expected))
        yield ActionSpec("", title, add, "", starts_group=not number)


def _defeats_spawn(game: Game, among: Container[Id]) -> Defeats | None:
    for entry in game.stage.entries if game.stage else ():
        if game.stage and entry.id in among and isinstance(entry, Spawn):
            return defeat_expectation(game.project, game.stage, entry, game.tick)
    return None


def _ends(game: Game) -> Expectation:
    """Expect the level or stage that was won last to be won, or else the one being played."""
    return Ends(game.tick, game.cleared[-1] if game.cleared else "")


def _always(expected: Expectation, game: Game) -> Expectation:
    return expected


def _reaches_here(game: Game) -> Expectation | None:
    if (hero := next(filter(is_alive, game.players()), None)) is None:
        return None
    near = _NEAR_ON_STAGES if game.stage else _NEAR_IN_ROOMS
    position = round(hero.x), round(hero.y), round(hero.z)
    return Reaches(game.tick, position, near, landed=not hero.is_in_air)
