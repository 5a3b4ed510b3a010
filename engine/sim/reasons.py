"""Recording decisions for the Why panel. They are part of the state, so they rewind too."""

from engine.sim.entity import E, HasReasons, Reason
from engine.sim.world import World

_MOST_KEPT = 6


def record_reason(world: World[E], owner: HasReasons, topic: str, sentence: str) -> None:
    """Record a reason on `owner`, replacing any earlier one on the same topic."""
    kept = owner.reasons
    if kept and kept[0].topic == topic:
        kept = kept[1:]
    else:
        kept = tuple([each for each in kept if each.topic != topic][: _MOST_KEPT - 1])
    owner.reasons = (Reason(topic, world.state.tick, sentence), *kept)


def clear_reason(owner: HasReasons, topic: str) -> None:
    """Remove the reason on a topic from `owner`."""
    if owner.reasons:
        owner.reasons = tuple([each for each in owner.reasons if each.topic != topic])


def record_ignored(world: World[E], owner: HasReasons, button: str, cause: str) -> None:
    """Record why a button press was ignored, with the button as the topic."""
    record_reason(world, owner, button, f"{button_name(button)} was ignored: {cause}")


def button_name(button: str) -> str:
    """Return a button's name as the Why panel shows it."""
    return button.replace("_", " ").capitalize()
