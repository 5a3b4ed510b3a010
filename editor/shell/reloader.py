"""Shows and plays images and sounds anew when another program has changed their files.

That is no edit: an asset stands for its file, so there is nothing to save or to undo.
"""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from editor.shell.document import Document
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.memo import forget_uses_of
from formats.files import FileIn
from formats.ledger import Stamp, stamp_of

_PERIOD, _AT_ONCE = 80, 150
"""Milliseconds, and files. A large module has too many to watch, so they take turns."""


class Reloader(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._start_afresh()
        document.changed.connect(self._follow)
        timer = QTimer(self, interval=_PERIOD)
        timer.timeout.connect(self._look)
        timer.start()

    def _start_afresh(self) -> None:
        self._source, self._saved = self._document.source, self._document.saved
        self._since = time.time_ns()
        self._stamps: dict[Id, Stamp] = {}
        self._turns: Iterator[Asset] = iter(())

    def _follow(self) -> None:
        document = self._document
        if document.source is not self._source or document.saved.assets is not self._saved.assets:
            self._start_afresh()

    def _look(self) -> None:
        # A save that is under way writes these very files.
        if self._source is None or QApplication.activeModalWidget():
            return
        if not (assets := list(islice(self._turns, _AT_ONCE))):
            self._turns = iter(self._saved.assets)
            assets = list(islice(self._turns, _AT_ONCE))
        changed = []
        for asset in assets:
            place = self._source.place_of(asset.id)
            if place and self._has_changed(asset.id, place[0] / place[1]):
                asset.read = FileIn(*place)
                changed.append(asset)
        if changed:
            forget_uses_of(changed)
            more = f" and {len(changed) - 1} more" if len(changed) > 1 else ""
            self._document.changed.emit()
            self._document.noted.emit(f"Reloaded {changed[0].id}{more}.")

    def _has_changed(self, asset: Id, file: Path) -> bool:
        if (stamp := stamp_of(file)) is None:
            return False
        before, self._stamps[asset] = self._stamps.get(asset), stamp
        return stamp != before if before else stamp.written > self._since
