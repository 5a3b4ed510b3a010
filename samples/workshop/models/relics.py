"""The hand of Midas with its lead bar, the scion in its four forms, and the save crystal."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.models.mechanisms import mechanism, one_piece, sun, turning
from samples.workshop.models.shapes import box, gem, loft, merged

PEDESTAL = 640
"""How far above the floor the scion lies, and the palm of the hand of Midas."""


def relics() -> Iterator[Object]:
    yield from _midas()
    yield from _scions()
    crystal = one_piece(gem("turquoise", 170, 380), pivot=(0, 560, 0))
    row = Mechanism(sound="chime", is_enabled=True)
    yield turning("Save crystal", "save crystal", crystal, 30, 90, row)


def _midas() -> Iterator[Object]:
    finger = loft(6, gold=[(0, 120), (230, 110), (330, 60)]).turned(62)
    fingers = (finger.at(x, 50, 170) for x in (-195, -65, 65, 195))
    palm = loft(8, gold=[(0, 520), (100, 600), (80, 380)])
    hand = one_piece(palm, *fingers, finger.turned(y=70).at(200, 50, -90))
    row = Mechanism(partner="lead-bar", becomes="puzzle-piece", height=PEDESTAL)
    yield mechanism("Hand of Midas", "hand of Midas", hand, row=row)
    yield mechanism("Lead bar", "pick-up", one_piece(loft(4, pelt=[(0, 120, 280), (70, 90, 240)])))


def _scions() -> Iterator[Object]:
    disc = merged(loft(8, gold=[(-16, 150), (0, 200), (16, 150)]), sun(150).at(y=16))
    whole = merged(disc, disc.scaled(1, -1, 1)).lying()
    row = Mechanism(height=PEDESTAL, carries_over=True)
    yield mechanism("Scion", "pedestal pick-up", one_piece(whole.at(y=100)), row=row)
    yield mechanism(
        "Scion piece", "pick-up", one_piece(disc.at(y=16)), row=Mechanism(carries_over=True)
    )
    large = one_piece(whole.scaled(2.5, 2.5, 2.5), pivot=(0, 700, 0))
    target = turning("Breakable scion", "breakable", large, 40, 180, Mechanism(sound="thump"))
    yield replace(target, health=5)
    raised = one_piece(whole.scaled(1.5, 1.5, 1.5), pivot=(0, 400, 0))
    yield turning("Final scion", "final relic", raised, 40, 180, Mechanism(height=256))
    column = loft(8, teal=[(0, 190), (80, 110), (PEDESTAL - 70, 90)], gold=[(PEDESTAL, 190)])
    holder = one_piece(column, box("gold", 20, 400, 20).at(0, 330, 56).radial(4))
    yield turning("Scion holder", "machinery", holder, 30, 90, Mechanism(pushes=True))
