"""Thousands of random actions leave the editor as they found it."""

import os
import random
import shutil
from pathlib import Path

import pytest

from tests.journeys.monkey import Monkey
from tests.small import SMALL_STREET, SMALL_TOMB

# Each seed is 900 actions. .ci/run uses three, and SECTORSMITH_MONKEYS=20 is a longer hunt.
SEEDS = range(int(os.environ.get("SECTORSMITH_MONKEYS", 1)))
ACTIONS_PER_WORKSPACE = {
    SMALL_TOMB: 110,
    SMALL_STREET: 110,
    "tr1/levels/opentomb_altroom1.PHD": 40,
    "openbor/modules/beats-of-rage": 40,
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ACTIONS_PER_WORKSPACE, ids=lambda name: Path(name).name)
def test_a_monkey_breaks_nothing_and_undo_restores_the_start(
    launch, request, monkeypatch, tmp_path, name, seed
):
    monkeypatch.setattr("secrets.choice", random.Random(seed).choice)  # for the same new ids
    path = name
    if isinstance(name, str):
        original = request.getfixturevalue("shared") / name
        copy = shutil.copytree if original.is_dir() else shutil.copyfile
        path = copy(original, tmp_path / original.name)
    user = launch(path)
    start, monkey = user.project, Monkey(user, seed)
    session = user.window.play.session

    def look():
        assert not faults, "\n".join(monkey.done[-8:])
        if session.is_running:
            session.set_paused(True)

    with user.qtbot.captureExceptions() as faults:
        try:
            for workspace in ("level", "animate", "play"):
                monkey.start_playing_in(workspace)
                assert session.game is not None
                monkey.run(ACTIONS_PER_WORKSPACE[name], look)
        finally:
            if faults:
                raise faults[0][1]
    assert user.document.history.past
    while user.document.history.past:
        user.window.registry["undo"].trigger()
    assert user.project is start
