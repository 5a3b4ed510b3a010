"""Names and numbers that users' projects, recordings and traces hold, so that none is renamed."""

import pytest

from engine.model.buttons import PAD_BUTTONS, ROOM_BUTTONS
from engine.model.events import EventKind
from engine.rules import RULE_SETS
from engine.sim.entity import Status

IN_ROOMS = (
    "explorer, creature, door, lever, underwater lever, keyhole, puzzle slot, pick-up, push block, "
    "bridge, trapdoor, drawbridge, crumbling floor, lift, blade, teeth, spikes, boulder, "
    "dart emitter, dart, camera target"
)
ON_STAGES = (
    "player, enemy, npc, trap, obstacle, item, endlevel, pshot, projectile, steamer, text, panel, "
    "none"
)
HERO_BUTTONS = (
    "forward, back, left, right, step_left, step_right, jump, walk, roll, kick, action, draw, heal"
    ", crouch, sprint"
)
EVENTS = (
    "sound, trigger, mood, hit, block, death, quake, pickup, flip, secret, music, effect, marker, "
    "end"
)


@pytest.mark.parametrize(
    ("known", "stored"),
    [
        (RULE_SETS["tr1"].behaviours, IN_ROOMS),
        (RULE_SETS["openbor-2011"].behaviours, ON_STAGES),
        (RULE_SETS["openbor-4"].behaviours, ON_STAGES),
        (EventKind, EVENTS),
        (ROOM_BUTTONS, HERO_BUTTONS),
        (PAD_BUTTONS, "left, right, up, down, attack, attack2, attack3, attack4, jump, special"),
    ],
)
def test_stored_names_are_still_known(known, stored):
    assert set(known) >= set(stored.split(", "))


def test_an_item_trace_numbers_statuses_as_tomb_raider_does():
    assert [Status.IDLE, Status.RUNNING, Status.SPENT, Status.HIDDEN] == [0, 1, 2, 3]
