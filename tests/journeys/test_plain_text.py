"""Names that look like markup are shown as they are."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtGui import Qt as Text
from PySide6.QtWidgets import QAbstractItemView, QLabel, QWidget

from engine.model.base import Frozen, Table
from tests.small import FOLDER, small

MARKUP = "<b>x</b>"


def renamed(value):
    if isinstance(value, Table):
        return Table(map(renamed, value))
    if not isinstance(value, Frozen):
        return value
    tables = (it for it in value.__struct_fields__ if isinstance(getattr(value, it), Table))
    value = replace(value, **{it: renamed(getattr(value, it)) for it in tables})
    return replace(value, name=MARKUP + value.name) if "name" in value.__struct_fields__ else value


def guessed_at(window):
    """The texts for which Qt decides by itself whether they are markup."""
    yield from (it.toolTip() for kind in (QWidget, QAction) for it in window.findChildren(kind))
    labels = window.findChildren(QLabel)
    yield from (it.text() for it in labels if it.textFormat() != Qt.TextFormat.PlainText)
    for model in filter(None, (it.model() for it in window.findChildren(QAbstractItemView))):
        for row in range(model.rowCount()):
            yield model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole) or ""


@pytest.mark.parametrize("sample", ["tomb", "street"])
def test_no_label_or_tooltip_takes_a_name_for_markup(launch, sample):
    user, found = launch(FOLDER / sample), set()
    user.document.apply("Rename", lambda _: renamed(small(sample)))
    if level := user.document.level:
        user.document.reveal(room="den", things=frozenset([level.items["wolf-1"].id]))
    for keys in ("Ctrl+1", "Ctrl+2", "Ctrl+3"):
        user.press(keys)
        user.settle()
        found |= {it for it in guessed_at(user.window) if MARKUP in it and Text.mightBeRichText(it)}
    assert not found
