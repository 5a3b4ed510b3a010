"""The inspector's fields for the current tool's options."""

from collections.abc import Iterator
from functools import partial

from editor.level.toolbox import Toolbox
from editor.widgets.fields import Button, Choice, Field, Heading, Note
from engine.model.trigger import TriggerKind


def tool_fields(toolbox: Toolbox) -> Iterator[Field]:
    if toolbox.tool.id == "trigger":
        yield Heading("Trigger tool")
        yield Choice(
            "New triggers",
            value=toolbox.options.trigger,
            options={kind: kind.capitalize() for kind in TriggerKind},
            set=lambda kind: toolbox.set_options(trigger=kind),
        )
    if toolbox.tool.id == "probe" or toolbox.options.probe:
        yield Heading("Route probe")
        if (creature := toolbox.route_creature()) is None:
            yield Note("This file has no enemy to find a route for.")
            return
        yield Choice(
            "Creature",
            value=creature.id,
            options={obj.id: obj.name for obj in toolbox.document.project.objects if obj.species},
            set=lambda name: toolbox.set_options(creature=name),
        )
        if result := toolbox.route_result():
            yield Note(result.sentence)
            yield Button("Clear the route", partial(toolbox.set_options, probe=None))
        else:
            yield Note("Drag from a start sector to a goal sector.")
