import pytest
from PySide6.QtCore import QSettings

from editor.locations import open_location
from editor.shell.theme import apply_theme
from editor.shell.window import Window
from tests.journeys.user import User


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def launch(qtbot, themed, opengl, tmp_path_factory):
    """Starts the editor on a path, as the command line does, and gives someone to use it."""
    settings = tmp_path_factory.mktemp("settings")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(settings))
    windows = []

    def start(path="sample:tomb"):
        window = Window(open_location(path))
        windows.append(window)
        window.show()
        qtbot.waitExposed(window)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return User(qtbot, window)

    yield start
    for window in windows:
        window.filing.may_close = lambda: True
        window.close()
        window.deleteLater()
