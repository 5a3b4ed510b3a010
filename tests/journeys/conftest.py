from collections import Counter

import pytest
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from editor.app.window import Window
from editor.locations import Opened, open_location
from editor.widgets.theme import apply_theme
from tests.journeys.user import User
from tests.small import SMALL_STREET, SMALL_TOMB, small


def pytest_itemcollected(item):
    """The first loop goes through all three workspaces, and stands for the rest in a quick run."""
    if item.path.name != "test_first_loop.py":
        item.add_marker(pytest.mark.long)


def opened(path):
    """The small projects open as copies, as the samples do."""
    if path in (SMALL_TOMB, SMALL_STREET):
        return Opened(small(path.name), None)
    return open_location(path)


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def no_stray_messages(qapp):
    """A message that nobody answers fails the test, where it would wait for ever."""
    strays, seen = [], Counter()

    def look():
        if isinstance(box := qapp.activeModalWidget(), QMessageBox):
            seen[box] += 1
            if seen[box] > 10:
                strays.append(box.text())
                box.reject()

    timer = QTimer(interval=300)
    timer.timeout.connect(look)
    timer.start()
    yield
    timer.stop()
    assert not strays


@pytest.fixture
def launch(qtbot, no_stray_messages, themed, opengl, tmp_path_factory, monkeypatch):
    """Starts the editor on a path, as the command line does, and gives someone to use it."""
    settings = tmp_path_factory.mktemp("settings")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(settings))
    # An untitled document exports to the home folder, and the monkey does press Export.
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(settings))
    monkeypatch.setenv("SECTORSMITH_REACH", "off")
    windows = []

    def start(path=SMALL_TOMB):
        window = Window(opened(path))
        windows.append(window)
        window.show()
        qtbot.waitExposed(window)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return User(qtbot, window)

    yield start
    for window in windows:
        window.file_actions.confirm_close = lambda: True
        window.close()
        window.deleteLater()
    # Off-screen, Qt frees the clipboard's data after Python has ended, which crashes.
    QApplication.clipboard().clear()


@pytest.fixture
def animating(launch):
    """Starts the editor on one animation, with the keys at the timeline."""

    def start(*labels, path=SMALL_STREET):
        user = launch(path)
        user.click_button("Animate")
        user.pick(*labels)
        user.drag_on_timeline("", 0)
        return user

    return start


@pytest.fixture
def module(cli, tmp_path):
    """The street sample as an OpenBOR module."""
    cli("convert", SMALL_STREET, tmp_path / "game", "--to", "openbor")
    return tmp_path / "game"
