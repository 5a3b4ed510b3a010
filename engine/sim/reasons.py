"""Recording decisions for the Why panel. They are part of the state, so they rewind too."""

from functools import cache
from typing import Final

from engine.sim.entity import E, HasReasons, Reason
from engine.sim.phrases import Phrase, Text
from engine.sim.world import World

MOST_REASONS: Final = 6


def record_reason(world: World[E], owner: HasReasons, topic: str, text: Text) -> None:
    """Record a reason on `owner`, replacing any earlier one on the same topic."""
    reasons, moved = owner.reasons, Reason(topic, world.state.tick, text)
    for place in range(len(reasons)):
        moved, reasons[place] = reasons[place], moved
        if moved.topic == topic:
            return
    if len(reasons) < MOST_REASONS:
        reasons.append(moved)


def clear_reason(owner: HasReasons, topic: str) -> None:
    """Remove the reason on a topic from `owner`."""
    for place, reason in enumerate(owner.reasons):
        if reason.topic == topic:
            del owner.reasons[place]
            return


def record_ignored(world: World[E], owner: HasReasons, button: str, cause: Text) -> None:
    """Record why a button press was ignored, with the button as the topic."""
    record_reason(world, owner, button, Phrase("{} was ignored: {}", button_name(button), cause))


@cache
def button_name(button: str) -> str:
    """Return a button's name as the Why panel shows it."""
    return button.replace("_", " ").capitalize()
