"""The temple's level: its items and triggers."""

from engine.model.level import Level
from engine.model.trigger import Action, ActionKind, TriggerKind
from samples.workshop.level_parts import Part, build_level, item, trigger
from samples.workshop.temple.rooms import BOG, CLEARING, CRAWLWAY, GALLERY, ROOMS, SANCTUM, STREAM

_DOOR_SECONDS = 7
"""Enough for a sprint along the Gallery, but not for a run."""


def level() -> Level:
    parts: list[Part] = [
        item("Hero", CLEARING, (6, 2)),
        item("Treasure 1", STREAM, (7, 7)),
        trigger("secret", STREAM, [(7, 7)], Action(ActionKind.SECRET)),
        item("Large medipack 1", BOG, (5, 7)),
        item("Small medipack 1", CRAWLWAY, (1, 1)),
        item("Door 1", GALLERY, (3, 1)),
        trigger(
            "timed-door",
            GALLERY,
            GALLERY.cells("*"),
            "door-1",
            kind=TriggerKind.PAD,
            timer=_DOOR_SECONDS,
        ),
        trigger("exit", SANCTUM, SANCTUM.cells("x"), Action(ActionKind.END_LEVEL)),
    ]
    return build_level("Temple", ROOMS, parts)
