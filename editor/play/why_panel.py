"""The Why tab: the engine's reasons for the selection, the hero and all active entities."""

from collections.abc import Iterator
from itertools import islice, pairwise

from editor.descriptions import describe_trigger
from editor.document.document import Document
from editor.play.panel import Panel
from editor.play.watch import Watch
from editor.widgets.item_model import Node
from editor.widgets.layouts import column
from editor.widgets.tree_list import TreeList
from engine.game.game import Game
from engine.model.base import Id
from engine.model.trigger import ActionKind, Trigger
from engine.terrain.trigger_map import floor_under, places_of

_MAX_LISTED = 60
_IDLE = "Press F5, and the engine says here why a door stays shut or a button does nothing."
_EMPTY = "Nothing needs explaining yet. Click someone or something on the map to ask why."


class WhyPanel(Panel):
    title = "Why"

    def __init__(self, document: Document, watch: Watch) -> None:
        super().__init__()
        self._document, self._watch = document, watch
        self.answers: list[tuple[str, str]] = []
        """The (subject, reason) pairs that are listed."""
        self._list = TreeList(2)
        self._list.setColumnWidth(0, 220)
        self._list.setSelectionMode(TreeList.SelectionMode.NoSelection)
        column(self, self._list)

    def refresh(self) -> None:
        game = self._watch.session.game
        answers = list(islice(self._reasons(game), _MAX_LISTED)) if game else []
        self._list.set_empty_text(_EMPTY if game else _IDLE)
        self.answers = answers
        self._list.show_nodes(
            Node((subject, sentence), subject * (subject != before), details=(sentence,))
            for (before, _), (subject, sentence) in pairwise([("", ""), *answers])
        )

    def _reasons(self, game: Game) -> Iterator[tuple[str, str]]:
        """Yield (subject, reason) pairs, starting with the selection."""
        inspected, hero = self._watch.entity, game.hero
        yield from self._trigger_reasons(game, self._selected_triggers(game))
        if inspected:
            yield from ((inspected.name, sentence) for sentence in game.why(inspected))
            yield from self._trigger_reasons(game, _triggers_of(game, inspected.id))
        if game.stage:
            yield from ((game.stage.name, sentence) for sentence in game.why_stage())
        for entity in dict.fromkeys([hero, *game.awake.values()]):
            if entity and entity is not inspected:
                yield from ((entity.name, sentence) for sentence in game.why(entity))

    def _selected_triggers(self, game: Game) -> list[Trigger]:
        selection, room = self._document.selection, self._document.room
        if game.level is None or room is None or selection.level != game.level.id:
            return []
        if trigger := game.level.triggers.get(selection.trigger):
            return [trigger]
        if len(selection.cells) != 1:
            return []
        place = floor_under(room, min(selection.cells), game.level.layout_containing(room.id))
        return [each for each in game.level.triggers if place in places_of(game.level, each)]

    def _trigger_reasons(self, game: Game, triggers: list[Trigger]) -> Iterator[tuple[str, str]]:
        if level := game.level:
            for trigger in triggers:
                subject = describe_trigger(game.project, level, trigger)
                yield from ((subject, sentence) for sentence in game.why_trigger(trigger))


def _triggers_of(game: Game, entity: Id) -> list[Trigger]:
    """Return the triggers that switch an entity, or that it sets off."""
    return [
        trigger
        for trigger in (game.level.triggers.by_id() if game.level else ())
        if trigger.source == entity
        or any(it.kind is ActionKind.ITEM and it.target == entity for it in trigger.actions)
    ]
