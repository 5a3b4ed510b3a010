"""What the deciding code says of its decisions. It is part of the state, so it rewinds too."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from engine.sim.world import World

_MOST_KEPT = 6


class Reason(NamedTuple):
    topic: str
    """A later reason on the same topic takes this one's place."""
    tick: int
    sentence: str


class Witness(Protocol):
    reasons: tuple[Reason, ...]
    """The latest first. Nothing that the game decides may depend on them."""


def give(world: World, witness: Witness, topic: str, sentence: str) -> None:
    kept = witness.reasons
    if kept and kept[0].topic == topic:
        kept = kept[1:]
    else:
        kept = tuple([each for each in kept if each.topic != topic][: _MOST_KEPT - 1])
    witness.reasons = (Reason(topic, world.state.tick, sentence), *kept)


def withdraw(witness: Witness, topic: str) -> None:
    if witness.reasons:
        witness.reasons = tuple([each for each in witness.reasons if each.topic != topic])


def ignore(world: World, witness: Witness, button: str, cause: str) -> None:
    """The button is the topic, by which the reason is withdrawn if it is heeded after all."""
    give(world, witness, button, f"{button_name(button)} was ignored: {cause}")


def button_name(button: str) -> str:
    return button.replace("_", " ").capitalize()
