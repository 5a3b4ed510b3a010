"""What the deciding code says of its decisions. It is part of the state, so it rewinds too."""

from engine.sim.entity import E
from engine.sim.events import HasReasons, Reason
from engine.sim.world import World

_MOST_KEPT = 6


def give(world: World[E], owner: HasReasons, topic: str, sentence: str) -> None:
    kept = owner.reasons
    if kept and kept[0].topic == topic:
        kept = kept[1:]
    else:
        kept = tuple([each for each in kept if each.topic != topic][: _MOST_KEPT - 1])
    owner.reasons = (Reason(topic, world.state.tick, sentence), *kept)


def withdraw(owner: HasReasons, topic: str) -> None:
    if owner.reasons:
        owner.reasons = tuple([each for each in owner.reasons if each.topic != topic])


def ignore(world: World[E], owner: HasReasons, button: str, cause: str) -> None:
    """The button is the topic, by which the reason is withdrawn if it is heeded after all."""
    give(world, owner, button, f"{button_name(button)} was ignored: {cause}")


def button_name(button: str) -> str:
    return button.replace("_", " ").capitalize()
