"""The list of entities in the running game, and the live inspector of the selected one."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import starmap
from operator import attrgetter

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from editor.level import icons
from editor.play.breakpoints import StateBreakpoint, state_name_of
from editor.play.screen import Screen
from editor.play.watch import Watch
from editor.widgets.fields import Button, Choice, Field, Heading, Note, ReadOnlyField
from editor.widgets.inspector import Inspector
from editor.widgets.item_model import Node
from editor.widgets.layouts import column
from editor.widgets.outliner import Outliner
from editor.widgets.workspace import split
from engine.game.game import Game
from engine.game.views import EntityView
from engine.model.base import Id
from engine.model.project import sets_of
from engine.script.errors import ScriptError

_MAX_LISTED = 500
_ROW = attrgetter("id", "name", "object.behaviour")

_BEGAN_LATE = (
    "Variables that earlier stages or menus set are NULL in this run. "
    "To have them, choose the first stage and tick Whole set."
)
_NO_GAME = "Press F5, and the game's entities are listed here."
_NO_ENTITIES = "There are no entities just now."


class EntityList(QWidget):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch, self._session = watch, watch.session
        self.list = Outliner("entities", lambda key: watch.inspect(key[0]))
        self.list.when_empty = _NO_GAME
        self.inspector = Inspector()
        parts = (self.list, 1), (self.inspector, 3)
        column(self, split("Outliner-Inspector", Qt.Orientation.Vertical, *parts))

    def refresh(self) -> None:
        game, entity = self._session.game, self._watch.entity
        self.list.when_empty = _NO_ENTITIES if game else _NO_GAME
        self.list.show_nodes(_nodes(game) if game else [], (entity.id if entity else "",))
        self.inspector.show_fields(list(self._fields()))

    def _fields(self) -> Iterator[Field]:
        screen, entity = self._session.screen, self._watch.entity
        if crash := self._session.crash:
            if crash.script_error:
                yield from _script_error_fields(crash.script_error)
                if "NULL" in crash.message and self._has_skipped_steps():
                    yield Note(_BEGAN_LATE)
            else:
                yield Heading("The game has failed")
                yield Note(crash.message)
                yield Note("Your work is safe. Undo or edit and resume, or rewind and take over.")
            yield Button(
                "Copy Details", partial(QGuiApplication.clipboard().setText, crash.details)
            )
        elif screen is None:
            yield Note("Click one to see its state, and why it does what it does.")
        else:
            yield from self._entity_fields(screen, entity) if entity else ()
            yield from screen.game_fields()

    def _has_skipped_steps(self) -> bool:
        """Return whether the run began later than the first set's start."""
        if (history := self._session.history) is None:
            return False
        setup, sets = history.setup, sets_of(history.game.project)
        return not (setup.from_start and setup.level_set == sets[0].name)

    def _entity_fields(self, screen: Screen, entity: EntityView) -> Iterator[Field]:
        obj, animation = entity.object, entity.animation
        yield Heading(entity.name)
        if obj.health > 0:
            yield ReadOnlyField("Health", str(max(entity.health, 0)))
        if obj.states:
            yield ReadOnlyField("State", state_name_of(entity))
            yield ReadOnlyField("Goal", obj.state_name(entity.goal))
        yield ReadOnlyField("Animation", animation.name)
        yield ReadOnlyField("Frame", f"{entity.frame} of {len(animation.frames)}")
        yield ReadOnlyField("Position", f"{entity.x:.0f}, {entity.y:.0f}, {entity.z:.0f}")
        yield from screen.entity_fields(entity)
        yield self._pause_choice(entity)
        yield Heading("Why")
        # One note, since rows that come and go would rebuild the inspector.
        yield Note("\n".join(screen.game.why(entity)) or "It has nothing to explain just now.")

    def _pause_choice(self, entity: EntityView) -> Choice:
        session, obj = self._session, entity.object
        every = (each for each in session.breakpoints.titles if isinstance(each, StateBreakpoint))
        old = next((each for each in every if each.who == entity.name), None)

        def choose(state: str) -> None:
            if old:
                session.toggle_breakpoint(old, "")
            if state:
                session.toggle_breakpoint(
                    StateBreakpoint(entity.name, state), f"{entity.name} enters {state}"
                )
            self.inspector.done.emit()

        states = sorted(obj.states.values() or {each.name for each in obj.animations})
        return Choice(
            "Pause in",
            value=old.state if old else "",
            options={"": "No state"} | {state: state for state in states},
            set=choose,
            hint="Pause the game whenever it enters this state.",
        )


def _script_error_fields(error: ScriptError) -> Iterator[Field]:
    yield Heading("Script error")
    yield Note(str(error))
    if calls := error.call_stack():
        yield Heading("Call stack")
        yield from map(Note, calls)


def _nodes(game: Game) -> list[Node]:
    hero, awake = game.hero, game.awake
    others = [it for it in game.entities.values() if it is not hero and not it.is_effect]
    first = [hero] if hero else []
    listed = first + [it for it in others if it.id in awake][:_MAX_LISTED]
    asleep = _asleep_folder(tuple(_ROW(it) for it in others if it.id not in awake))
    return [*(_node(*_ROW(it)) for it in listed), *asleep]


@lru_cache(maxsize=1)
def _asleep_folder(rows: tuple[tuple[Id, str, str], ...]) -> list[Node]:
    children = tuple(starmap(_node, rows))
    return [Node(("", "asleep"), "Asleep", "sleep", children)] if rows else []


def _node(entity: Id, name: str, behaviour: str) -> Node:
    return Node((entity,), name, icons.behaviour_icon(behaviour))
