"""The order of a stage's entries, when one is moved."""

import pytest

from editor.edits.level.stages import change_part, snapped_at
from engine.model.stage import Group, Spawn, Stage, Wait

KINDS = {"w": Wait, "g": Group}


def stage_of(text):
    pairs = (word.split("@") for word in text.split())
    return Stage("s", "s", entries=tuple(KINDS.get(n[0], Spawn)(n, int(at)) for n, at in pairs))


@pytest.mark.parametrize(
    ("entries", "at", "order"),
    [
        ("w1@700 a@500 b@500", 505, "w1 a b"),
        ("w1@700 b@500 a@500", 495, "w1 b a"),
        ("w1@700 g1@700 a@700 g2@700 b@700", 695, "w1 g1 a g2 b"),
        ("w1@700 g1@700 a@700 g2@700 b@700", 705, "w1 g1 a g2 b"),
        ("a@690 w1@700", 710, "a w1"),
        ("a@100 b@110 w1@700", 120, "b a w1"),
        ("b@100 a@110 w1@700", 90, "a b w1"),
        ("b@100 w1@300 w2@700 a@500", 50, "a b w1 w2"),
        ("w1@300 a@300 b@300 w2@700 c@700 d@900", 800, "w1 b w2 c a d"),
    ],
)
def test_a_spawn_leaves_its_wait_and_group_only_when_it_goes_well_past(entries, at, order):
    moved = change_part(stage_of(entries), "a", {"at": at})
    assert [entry.id for entry in moved.entries] == order.split()
    assert next(entry.at for entry in moved.entries if entry.id == "a") == at


@pytest.mark.parametrize(("at", "snapped"), [(690, 690), (705, 700), (760, 760)])
def test_a_dragged_spawn_does_not_slip_just_past_its_wait(at, snapped):
    stage = stage_of("w1@700 a@700")
    assert snapped_at(stage, stage.entries[1], at) == snapped
