"""Thousands of random actions leave the editor as they found it."""

import os
import random
import shutil
from pathlib import Path

import pytest

from tests.journeys.monkey import Monkey
from tests.small import SMALL_STREET, SMALL_TOMB

# For a longer hunt: SECTORSMITH_MONKEYS=20 pytest tests/journeys/test_monkey.py
SEEDS = range(int(os.environ.get("SECTORSMITH_MONKEYS", 1)))
DOCUMENTS = {
    SMALL_TOMB: 900,
    SMALL_STREET: 700,
    "tr1/levels/opentomb_altroom1.PHD": 250,
    "openbor/modules/beats-of-rage": 250,
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", DOCUMENTS, ids=lambda name: Path(name).name)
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
    start, monkey, visited = user.project, Monkey(user, seed), set()
    session = user.window.play.session

    def look():
        assert not faults, "\n".join(monkey.done[-8:])
        visited.add((user.window.workspace.title, session.world is not None))
        if session.is_running:
            session.set_paused(True)

    with user.qtbot.captureExceptions() as faults:
        try:
            monkey.run(DOCUMENTS[name], look)
        finally:
            if faults:
                raise faults[0][1]
    assert {title for title, is_playing in visited if is_playing} == {"Level", "Animate", "Play"}
    assert user.document.history.past
    while user.document.history.past:
        user.window.acts["undo"].trigger()
    assert user.project is start
