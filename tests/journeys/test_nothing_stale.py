"""The window refreshes only what a change touches, and still shows what a full refresh would."""

import random
from pathlib import Path

import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLabel,
    QLineEdit,
    QWidget,
)

from editor.checks.runner import problems_in
from editor.edits.level.things import things_of
from tests.journeys.monkey import Monkey
from tests.small import SMALL_STREET, SMALL_TOMB

ROUNDS = 25


def rows_of(model, parent):
    rows = (model.index(row, 0, parent) for row in range(model.rowCount(parent)))
    return [(row.data(), rows_of(model, row)) for row in rows]


def state_of(widget):
    match widget:
        case QLabel() | QLineEdit():
            return widget.text(), widget.isEnabled()
        case QAbstractButton():
            return widget.text(), widget.isEnabled(), widget.isChecked()
        case QComboBox():
            return widget.currentText(), widget.count(), widget.isEnabled()
        case QAbstractItemView() if widget.inherits("QTreeView"):
            return rows_of(widget.model(), QModelIndex())
    return None


def shown(window):
    actions = {it.id: window.registry[it.id] for it in window.registry}
    widgets = (it for it in window.findChildren(QWidget) if it.isVisible())
    return {
        "title": (window.windowTitle(), window.isWindowModified()),
        "widgets": [state for it in widgets if (state := state_of(it)) is not None],
        **{
            name: (it.text(), it.isEnabled(), it.isVisible(), it.isChecked(), it.toolTip())
            for name, it in actions.items()
        },
    }


def change_directly(document, dice):
    """Change the document without an action, since each action ends in a full refresh."""
    project, level, animation = document.project, document.level, document.animation

    def any_of(rows):
        return dice.choice([row.id for row in rows] or [""])

    moves = [
        lambda: document.select(level=any_of([*project.levels, *project.stages])),
        lambda: document.select(object=any_of(project.objects)),
        lambda: document.select(animation=any_of(document.object.animations)),
        lambda: document.select(frame=dice.randint(0, len(animation.frames) if animation else 0)),
        lambda: document.select(transition=dice.choice([None, 0]), bone=dice.choice([None, 1])),
        document.select_only,
        document.undo,
        document.redo,
    ]
    if level:
        moves += [
            lambda: document.select_only(room=any_of(level.rooms)),
            lambda: document.select_only(cells=frozenset([(1, dice.randint(1, 3))])),
            lambda: document.select_only(things=frozenset(dice.sample([*things_of(level)], 1))),
            lambda: document.select_only(trigger=any_of(level.triggers)),
        ]
    dice.choice(moves)()


@pytest.mark.parametrize("workspace", ["level", "animate", "play"])
@pytest.mark.parametrize("path", [SMALL_TOMB, SMALL_STREET], ids=lambda path: Path(path).name)
def test_after_random_actions_a_full_refresh_changes_nothing(
    launch, monkeypatch, tmp_path, path, workspace
):
    monkeypatch.setattr("secrets.choice", random.Random(0).choice)
    user = launch(path)
    window, document = user.window, user.document
    monkey, dice = Monkey(user, workspace), random.Random(workspace)

    def compare():
        if window.play.session.is_running:
            window.play.session.set_paused(True)
        if window.animate.context.playback.is_on:
            window.animate.context.stop()
        user.settle()
        window.statusBar().clearMessage()  # Or it may time out between the two looks.
        before = shown(window)
        document.refresh_views()
        user.settle()
        assert before == shown(window), "\n".join(monkey.done[-4:])

    monkey.start_playing_in(workspace)
    for number in range(ROUNDS):
        monkey.run(1, compare)
        window.registry[f"show-{workspace}"].trigger()
        for _ in range(2):
            change_directly(document, dice)
            compare()
        if number % 10 == 9:
            document.mark_saved(document.write(tmp_path / "saved"))
            compare()
    problems = filter(None, problems_in(user.project, document.source))
    assert [it.message for it in window.analyser.problems] == [it.message for it in problems]


def test_selecting_and_saving_refresh_only_what_shows_them(launch, monkeypatch, tmp_path):
    user = launch()
    window, document, refreshed = user.window, user.document, []
    document.mark_saved(document.write(tmp_path / "saved"))
    user.settle()
    monkeypatch.setattr(window.level, "refresh", lambda: refreshed.append("level"))
    document.select(frame=1, object="wolf")
    document.mark_saved(document.source)
    assert refreshed == []
    document.select(cells=frozenset([(1, 1)]))
    assert refreshed == ["level"]
    assert not window.analyser.is_busy
