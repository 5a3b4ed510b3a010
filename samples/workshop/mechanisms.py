"""The tomb's moving parts."""

from engine.behaviours.door import OPEN, SHUT
from engine.model.base import Table
from engine.model.commands import PlaySound
from engine.model.objects import Object
from samples.workshop.puppets import Block, Posture, Puppet, bone


def door() -> Object:
    """Two slabs, one on the other, that rise into the lintel behind the door's sector."""
    slabs = (Block("seal", (1024, 1024, 120), (0, height, -580)) for height in (0, 1024))
    puppet = Puppet((bone("slab", -1, (0, 0, 0), *slabs),))
    down: Posture = {}
    up: Posture = {"lift": 1900}
    grind = {0: PlaySound("grind")}
    animations = [
        puppet.animate("shut", SHUT, {0: down, 1: down}, ways={OPEN: "opening"}),
        puppet.animate("opening", SHUT, {0: down, 30: up}, "open", commands=grind),
        puppet.animate("open", OPEN, {0: up, 1: up}, ways={SHUT: "closing"}),
        puppet.animate("closing", OPEN, {0: up, 20: down}, "shut", commands=grind),
    ]
    states = {SHUT: "shut", OPEN: "open"}
    return Object(
        "door", "Door", "door", states=states, bones=puppet.bones, animations=Table(animations)
    )
