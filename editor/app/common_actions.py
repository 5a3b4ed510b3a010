"""Actions of every workspace: undo and redo, the command palette, key bindings and the theme."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from editor.app.command_palette import CommandPalette
from editor.app.key_dialog import KeyDialog
from editor.document.document import Document
from editor.widgets import preferences, theme
from editor.widgets.actions import ActionRegistry, ActionSpec
from editor.widgets.dialogs import exec_and_delete
from editor.widgets.theme import Theme

_THEMES = {
    Theme.SYSTEM: ("Follow the System", "Dark or light, as the desktop is."),
    Theme.DARK: ("Dark", "Light text on dark panels."),
    Theme.LIGHT: ("Light", "Dark text on light panels. Game views keep a dark background."),
}


def undo_actions(document: Document) -> Iterator[ActionSpec]:
    yield ActionSpec(
        "undo",
        "Undo",
        document.undo,
        "Edit",
        ("Ctrl+Z",),
        "undo",
        hint="Undo the last edit, in whichever workspace it was made.",
        disabled_reason=lambda: "" if document.history.past else "There is nothing to undo.",
        detail=lambda: document.history.label,
    )
    yield ActionSpec(
        "redo",
        "Redo",
        document.redo,
        "Edit",
        ("Ctrl+Y", "Ctrl+Shift+Z"),
        "redo",
        hint="Redo the last edit that was undone.",
        disabled_reason=lambda: "" if document.history.future else "There is nothing to redo.",
        detail=lambda: future.label if (future := document.history.future) else "",
    )


def command_actions(parent: QWidget, registry: ActionRegistry) -> Iterator[ActionSpec]:
    yield ActionSpec(
        "palette",
        "Find Command…",
        lambda: CommandPalette(registry, parent).run(),
        "Edit",
        ("Ctrl+P",),
        hint="Run any command by typing a part of its name.",
    )
    yield ActionSpec(
        "keys",
        "Change Keys…",
        lambda: exec_and_delete(KeyDialog(registry, parent)),
        "Edit",
        hint="Change the keyboard shortcut of any command.",
    )


def theme_actions() -> Iterator[ActionSpec]:
    def choose(wanted: Theme) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        preferences.set_theme(wanted)
        theme.apply_theme(application, wanted)

    for each, (title, hint) in _THEMES.items():
        is_on = partial(lambda it: it is theme.choice(), each)
        run = partial(choose, each)
        yield ActionSpec(f"theme-{each}", title, run, "View/Theme", hint=hint, is_checked=is_on)
