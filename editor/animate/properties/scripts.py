"""Inspector fields for a fighter's script hooks, and for an animation's `@script` blocks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from posixpath import basename, dirname
from typing import Any

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout

from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form
from editor.edits.paths import setting
from editor.widgets.dialogs import button_box, exec_and_delete
from editor.widgets.fields import Button, Field, Heading
from engine.model.animation import Animation
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.fighter import Fighter
from engine.model.script_files import script_files
from engine.model.scripts import MODEL_EVENTS, Hook, InlineScript

_EVENTS = {event: event for event in MODEL_EVENTS}
_NEW_HOOK = "\nvoid main()\n{\n}\n"


class CodeDialog(QDialog):
    """Asks for the code of a script that is written in the model."""

    def __init__(self, title: str, code: str) -> None:
        super().__init__(QApplication.activeWindow())
        self.setWindowTitle(title)
        self.editor = QPlainTextEdit()
        self.editor.setPlainText(code)
        self.editor.setAccessibleName("Code")
        self.editor.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.editor.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        answers = QDialogButtonBox.StandardButton
        buttons = button_box(answers.Ok | answers.Cancel)
        column = QVBoxLayout(self)
        column.addWidget(self.editor)
        column.addWidget(buttons)
        self.resize(720, 480)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)


def hook_fields(context: AnimateContext, form: Form[Fighter]) -> Iterator[Field]:
    files = _file_choices(script_files(context.document.project))
    yield Heading("Scripts")
    for row, remove in form.rows("scripts", "script"):
        hook = row.value
        yield row.choice("event", "Runs as", _EVENTS, "The event that runs it.", remove)
        if hook.event != "@script" or hook.file:
            choice = row.choice("file", "File", files)
            yield replace(choice, set=partial(_set_file, row))
        if not hook.file:
            yield _code_button(row, hook.event)
    taken = {hook.event for hook in form.value.scripts}
    free = next((event for event in MODEL_EVENTS if event not in taken), MODEL_EVENTS[0])
    code = "\n" if free == "animationscript" else _NEW_HOOK
    yield form.add_button("scripts", "script", Hook(free, code=code))


def inline_script_fields(form: Form[Animation]) -> Iterator[Field]:
    form = form.disabled(form.why_disabled("scripts"))
    for row, remove in form.rows("scripts", "@script"):
        yield _code_button(row, "@script")
        yield Button("Remove @script", remove, form.disabled_reason)
    if not form.value.scripts:
        hint = "Code that runs as each of the animation's frames is entered."
        yield form.add_button("scripts", "@script", InlineScript("\n"), hint)


def _set_file(row: Form[Hook], file: Id) -> None:
    row.apply("Change script file", setting(file=file, code="" if file else _NEW_HOOK))


def _code_button(row: Form[Any], name: str) -> Button:
    change = partial(row.put, "code", "script")
    run = partial(_ask_for_code, name, row.value.code, change)
    return Button(f"Edit {name}…", run, row.disabled_reason, row.value.code.strip()[:400])


def _ask_for_code(title: str, old: str, change: Callable[[str], object]) -> None:
    dialog = CodeDialog(title, old)
    if exec_and_delete(dialog) and dialog.editor.document().isModified():
        code = dialog.editor.toPlainText()
        # `@end_script` keeps a line of its own.
        code += "\n" * bool(code.rpartition("\n")[2].strip())
        change(code.replace("\n", "\r\n") if "\r\n" in old else code)


@identity_cache(keep=4)
def _file_choices(scripts: Table[Asset]) -> dict[Id, str]:
    paths = sorted(it.id for it in scripts)
    return {"": "Written in the model"} | {it: f"{basename(it)} ({dirname(it)})" for it in paths}
