"""What is remembered from one start to the next: files, choices, keys and the layout."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow, QSplitter

from editor.widgets.theme import Theme

_MOST_RECENT = 8


def _store() -> QSettings:
    return QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Sectorsmith", "Sectorsmith"
    )


def own_folder() -> Path:
    """Where the settings are. Unsaved work and the log go there too."""
    return Path(_store().fileName()).parent


def _texts(name: str) -> list[str] | None:
    """One to a line: QSettings gives a list of one, or of none, back as something else."""
    text = _store().value(name)
    return text.splitlines() if isinstance(text, str) else None


def recent_files() -> list[Path]:
    return [Path(name) for name in _texts("recent") or ()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path, *recent_files()]))[:_MOST_RECENT]
    _store().setValue("recent", "\n".join(map(str, paths)))


def theme() -> Theme:
    return next((each for each in Theme if _texts("theme") == [each]), Theme.SYSTEM)


def set_theme(chosen: Theme) -> None:
    _store().setValue("theme", chosen.value)


def welcome() -> bool | None:
    """Whether it is wanted at every start. None until it has first been dismissed."""
    return None if (answer := _texts("welcome")) is None else answer == ["always"]


def set_welcome(is_wanted: bool) -> None:
    _store().setValue("welcome", "always" if is_wanted else "never")


def keys_of(act: str) -> list[str] | None:
    """None unless the user has rebound it."""
    return _texts(f"keys/{act}")


def rebound_keys() -> dict[str, list[str]]:
    store = _store()
    store.beginGroup("keys")
    return {act: keys for act in store.childKeys() if (keys := keys_of(act)) is not None}


def set_keys(act: str, keys: list[str]) -> None:
    _store().setValue(f"keys/{act}", "\n".join(keys))


def reset_keys(acts: Iterable[str]) -> None:
    store = _store()
    for act in acts:
        store.remove(f"keys/{act}")


def save_layout(window: QMainWindow) -> None:
    store = _store()
    store.setValue("layout/window", window.saveGeometry())
    for splitter in window.findChildren(QSplitter):
        store.setValue(f"layout/{splitter.objectName()}", splitter.saveState())


def restore_layout(window: QMainWindow) -> None:
    store = _store()
    if isinstance(geometry := store.value("layout/window"), QByteArray):
        window.restoreGeometry(geometry)
    for splitter in window.findChildren(QSplitter):
        if isinstance(state := store.value(f"layout/{splitter.objectName()}"), QByteArray):
            splitter.restoreState(state)
