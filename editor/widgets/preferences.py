"""User preferences in QSettings: recent files, theme, key bindings and window layout."""

import os
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow, QSplitter

from editor.widgets.theme import Theme

_MAX_RECENT = 8


def _settings() -> QSettings:
    return QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Sectorsmith", "Sectorsmith"
    )


def settings_folder() -> Path:
    """Return the settings folder, which also holds the crash recovery copies and the log."""
    return Path(_settings().fileName()).parent


def _read_lines(name: str) -> list[str] | None:
    """Return a setting's lines, or None if unset. QSettings garbles lists of one item or none."""
    text = _settings().value(name)
    return text.splitlines() if isinstance(text, str) else None


def recent_files() -> list[Path]:
    return [Path(name) for name in _read_lines("recent") or ()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_files()]))[:_MAX_RECENT]
    _settings().setValue("recent", "\n".join(map(str, paths)))


def theme() -> Theme:
    return next((each for each in Theme if _read_lines("theme") == [each]), Theme.SYSTEM)


def set_theme(chosen: Theme) -> None:
    _settings().setValue("theme", chosen.value)


def shows_welcome() -> bool | None:
    """Return whether to show the welcome at every start, or None if it was never dismissed."""
    return None if (answer := _read_lines("welcome")) is None else answer == ["always"]


def set_shows_welcome(is_wanted: bool) -> None:
    _settings().setValue("welcome", "always" if is_wanted else "never")


def searches_reach() -> bool:
    """Return whether the reach search runs by itself. SECTORSMITH_REACH=off changes the default."""
    return (_read_lines("reach") or [os.environ.get("SECTORSMITH_REACH", "on")]) != ["off"]


def set_searches_reach(is_wanted: bool) -> None:
    _settings().setValue("reach", "on" if is_wanted else "off")


def music_folder() -> Path | None:
    """Return the folder of the music that levels of rooms play, if the user has named one."""
    return next(map(Path, _read_lines("music") or ()), None)


def set_music_folder(folder: Path) -> None:
    _settings().setValue("music", str(folder))


def game_program(game: str) -> Path | None:
    """Return where the user's copy of a real game is, or None if it was never chosen."""
    return next(map(Path, _read_lines(f"games/{game}") or ()), None)


def set_game_program(game: str, program: Path) -> None:
    _settings().setValue(f"games/{game}", str(program))


def keys_of(action_id: str) -> list[str] | None:
    """Return an action's shortcuts, or None unless the user has rebound it."""
    return _read_lines(f"keys/{action_id}")


def rebound_keys() -> dict[str, list[str]]:
    settings = _settings()
    settings.beginGroup("keys")
    return {
        action_id: keys
        for action_id in settings.childKeys()
        if (keys := keys_of(action_id)) is not None
    }


def set_keys(action_id: str, keys: list[str]) -> None:
    _settings().setValue(f"keys/{action_id}", "\n".join(keys))


def reset_keys(action_ids: Iterable[str]) -> None:
    settings = _settings()
    for action_id in action_ids:
        settings.remove(f"keys/{action_id}")


def save_layout(window: QMainWindow) -> None:
    settings = _settings()
    settings.setValue("layout/window", window.saveGeometry())
    for splitter in window.findChildren(QSplitter):
        settings.setValue(f"layout/{splitter.objectName()}", splitter.saveState())


def restore_layout(window: QMainWindow) -> None:
    settings = _settings()
    if isinstance(geometry := settings.value("layout/window"), QByteArray):
        window.restoreGeometry(geometry)
    for splitter in window.findChildren(QSplitter):
        if isinstance(state := settings.value(f"layout/{splitter.objectName()}"), QByteArray):
            splitter.restoreState(state)
