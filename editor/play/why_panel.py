"""The Why tab: what the engine has to say of the hero, the selection and all that is awake."""

from collections.abc import Iterator
from itertools import islice, pairwise

from editor.descriptions import describe_trigger
from editor.document.document import Document
from editor.play.panel import Panel
from editor.play.watch import Watch
from editor.widgets.columns import column
from editor.widgets.item_model import Node
from editor.widgets.tree_list import TreeList
from engine.model.trigger import Trigger
from engine.play import AnyWorld
from engine.replay.explain import triggers_of, why, why_stage, why_trigger
from engine.sim.rooms.world import RoomWorld
from engine.sim.stage.world import StageWorld
from engine.terrain.trigger_map import floor_under, places_of

_MOST_LISTED = 60
_IDLE = "Press F5, and the engine says here why a door stays shut or a button does nothing."
_EMPTY = "Nothing needs explaining yet. Click someone or something on the map to ask why."


class WhyPanel(Panel):
    title = "Why"

    def __init__(self, document: Document, watch: Watch) -> None:
        super().__init__()
        self._document, self._watch = document, watch
        self.answers: list[tuple[str, str]] = []
        """What each is about, and the sentence."""
        self._list = TreeList(2)
        self._list.setColumnWidth(0, 220)
        self._list.setSelectionMode(TreeList.SelectionMode.NoSelection)
        column(self, self._list)

    def refresh(self) -> None:
        world = self._watch.session.world
        answers = list(islice(self._asked(world), _MOST_LISTED)) if world else []
        self._list.say_when_empty(_EMPTY if world else _IDLE)
        self.answers = answers
        self._list.show_nodes(
            Node((subject, sentence), subject * (subject != before), details=(sentence,))
            for (before, _), (subject, sentence) in pairwise([("", ""), *answers])
        )

    def _asked(self, world: AnyWorld) -> Iterator[tuple[str, str]]:
        """What is selected comes first."""
        inspected, hero = self._watch.entity, world.state.hero
        yield from self._of_triggers(world, self._selected_triggers(world))
        if inspected:
            yield from ((inspected.name, sentence) for sentence in why(world, inspected))
            yield from self._of_triggers(world, triggers_of(world, inspected))
        if isinstance(world, StageWorld):
            yield from ((world.stage.name, sentence) for sentence in why_stage(world))
        for entity in dict.fromkeys([hero, *world.state.active.values()]):
            if entity and entity is not inspected:
                yield from ((entity.name, sentence) for sentence in why(world, entity))

    def _selected_triggers(self, world: AnyWorld) -> list[Trigger]:
        selection, room = self._document.selection, self._document.room
        if not isinstance(world, RoomWorld) or room is None or selection.level != world.level.id:
            return []
        if trigger := world.level.triggers.get(selection.trigger):
            return [trigger]
        if len(selection.cells) != 1:
            return []
        place = floor_under(room, min(selection.cells), world.level.layout_round(room.id))
        return [each for each in world.level.triggers if place in places_of(world.level, each)]

    def _of_triggers(self, world: AnyWorld, triggers: list[Trigger]) -> Iterator[tuple[str, str]]:
        for trigger in triggers:
            assert isinstance(world, RoomWorld)
            subject = describe_trigger(world.project, world.level, trigger)
            yield from ((subject, sentence) for sentence in why_trigger(world, trigger))
