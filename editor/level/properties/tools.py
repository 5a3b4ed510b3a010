"""The options of the tool in hand."""

from collections.abc import Iterator
from functools import partial

from editor.level.toolbox import Toolbox
from editor.widgets.fields import Button, Choice, Field, Heading, Note
from engine.model.trigger import TriggerKind


def fields(toolbox: Toolbox) -> Iterator[Field]:
    if toolbox.tool.id == "trigger":
        yield Heading("Trigger tool")
        yield Choice(
            "New triggers",
            value=toolbox.choices.trigger,
            options={kind: kind.capitalize() for kind in TriggerKind},
            set=lambda kind: toolbox.choose(trigger=kind),
        )
    if toolbox.tool.id == "probe" or toolbox.choices.probe:
        yield Heading("Route probe")
        if (creature := toolbox.creature()) is None:
            yield Note("This file has no creature to ask.")
            return
        yield Choice(
            "Creature",
            value=creature.id,
            options={
                kind.id: kind.name for kind in toolbox.document.project.objects if kind.species
            },
            set=lambda name: toolbox.choose(creature=name),
        )
        if finding := toolbox.finding():
            yield Note(finding.sentence)
            yield Button("Clear the route", partial(toolbox.choose, probe=None))
        else:
            yield Note("Drag from one floor to another.")
