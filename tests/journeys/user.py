"""Someone at the window. Everything here goes in as mouse and key events, through the window."""

from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, QPointF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QToolButton,
    QWidget,
)

from editor.widgets.jobs import JobDialog
from editor.widgets.outliner import Outliner

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.document = qtbot, window, window.document

    @property
    def project(self):
        return self.document.project

    @property
    def game(self):
        return self.window.play.session.game

    def settle(self):
        """Let the window catch up, as it does in the time that a person needs to move the mouse."""
        QApplication.processEvents()
        while self.window.analyser.is_busy:
            QApplication.processEvents()

    def wait_until(self, condition, seconds=30):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=seconds * 1000)

    def press(self, *shortcuts):
        """Press keys with the game's clock held, so F5 and F6 pause at tick 0 on any machine."""
        with QSignalBlocker(self.window.play.session._timer):
            for shortcut in shortcuts:
                self._activate()
                QTest.keySequence(self.window.windowHandle(), QKeySequence(shortcut))
                self.settle()

    @contextmanager
    def holding(self, *keys):
        self._activate()
        for key in keys:
            QTest.keyPress(self.window.windowHandle(), key)
        yield
        for key in keys:
            QTest.keyRelease(self.window.windowHandle(), key)

    def step_until(self, condition, limit=900):
        """Step the paused game, so that the machine's speed is no matter. Few ticks are drawn."""
        for count in range(limit):
            if condition():
                return self.settle()
            if count % 30:
                self.window.play.session.step()
            else:
                QTest.keyClick(self.window.windowHandle(), Qt.Key.Key_F7)
        raise AssertionError(f"it did not happen within {limit} ticks")

    def click(self, widget, at=None, **options):
        self.drag(widget, at or QPointF(widget.rect().center()), **options)

    def drag(self, widget, *points, held=NO_KEYS, button=LEFT, before_release=None):
        self.settle()
        handle = widget.window().windowHandle()
        path = [widget.mapTo(widget.window(), point.toPoint()) for point in points]
        QTest.mousePress(handle, button, held, path[0])
        for point in path[1:]:
            QTest.mouseMove(handle, point)
        if before_release:
            before_release()
        QTest.mouseRelease(handle, button, held, path[-1])
        self.settle()

    def double_click(self, widget, at):
        self.settle()
        point = widget.mapTo(self.window, at.toPoint())
        QTest.mouseDClick(self.window.windowHandle(), LEFT, NO_KEYS, point)
        self.settle()

    def click_button(self, title):
        self.settle()
        (button,) = [
            b for b in self.window.findChildren(QToolButton) if b.isVisible() and b.text() == title
        ]
        self.click(button)

    def drag_on_map(self, room, *cells, **options):
        view, where = self.window.workspace.map, self.document.level.rooms[room]
        self.settle()
        points = (view.pixel_of(where.x + x + 0.5, where.z + z + 0.5) for x, z in cells)
        self.drag(view.surface, *points, **options)

    def drag_on_level(self, *sectors, **options):
        """On the map, over sectors as the level counts them."""
        view = self.window.workspace.map
        self.settle()
        self.drag(view.surface, *(view.pixel_of(x + 0.5, z + 0.5) for x, z in sectors), **options)

    def drag_in_3d(self, *positions, **options):
        view = self.window.level.view
        self.settle()
        self.drag(view, *map(view.pixel_of, positions), **options)

    def command(self, title):
        """Through the command palette."""
        with self.answering(title):
            self.press("Ctrl+P")

    def take_from(self, palette, label, **options):
        """Click the thumbnail with this tooltip."""
        self.click_tab(self.window.level.palettes, palette)
        rows = (palette.model().index(row) for row in range(palette.model().rowCount()))
        index = next(row for row in rows if row.data(Qt.ItemDataRole.ToolTipRole) == label)
        palette.scrollTo(index)
        self.click(palette.viewport(), QPointF(palette.visualRect(index).center()), **options)

    def click_tab(self, tabs, page):
        self.click(tabs.tabBar(), QPointF(tabs.tabBar().tabRect(tabs.indexOf(page)).center()))

    def problems(self):
        self.settle()
        return [problem.message for problem in self.window.panels.problems.listed]

    def click_problem(self, words, fix=False):
        tree = self.window.panels.problems
        row = next(n for n, message in enumerate(self.problems()) if words in message)
        self.click_row(tree, tree.model().index(row, int(fix)))

    def tick(self, label):
        switch = self.field(label)
        self.click(switch, QPointF(7, switch.height() / 2))

    def click_item(self, name, **options):
        view = self.window.workspace.map
        (pin,) = [
            pin for pin in view.pins(self.window.level.toolbox.sector_map()) if pin.name == name
        ]
        self.click(view.surface, view.pixel_of(pin.x, pin.z), **options)

    def drag_on_timeline(self, track, *frames, **options):
        timeline = self.window.animate.timeline
        self.settle()
        timeline.reveal(frames[0], track)
        points = (timeline.pixel_of(frame, track) for frame in frames)
        self.drag(timeline.viewport(), *points, **options)

    def drag_on_canvas(self, *points, **options):
        """Each point is (forward, up), in the figure's own units."""
        canvas = self.window.animate.canvas
        self.settle()
        self.drag(canvas, *(canvas.to_pixels().map(QPointF(*at)) for at in points), **options)

    def pick(self, *labels):
        """Search the outliner for a row by its parents' labels and its own, and click it."""
        (outliner,) = [each for each in self.window.findChildren(Outliner) if each.isVisible()]
        self._replace_text(outliner.search, " ".join(labels))
        rows = rows_of(outliner.tree)
        row = next(row for row in rows if _labels(row)[-len(labels) :] == list(labels))
        self.click_row(outliner.tree, row)

    def click_row(self, tree, index):
        tree.scrollTo(index)
        self.click(tree.viewport(), QPointF(tree.visualRect(index).center()))

    def field(self, label):
        self.settle()
        widgets = self.window.inspector.widget().findChildren(QWidget)
        found = next(widget for widget in widgets if widget.accessibleName() == label)
        self.window.inspector.ensureWidgetVisible(found)
        return found

    def enter(self, label, text):
        self._replace_text(self.field(label), str(text))
        self.press("Return")

    def choose(self, label, option):
        combo = self.field(label)
        self.click(combo)
        self.wait_until(combo.view().isVisible)
        popup = combo.view()
        QTest.keyClick(popup, Qt.Key.Key_Home)
        assert combo.findText(option) >= 0
        for row in range(1, combo.findText(option) + 1):
            if combo.model().item(row).isEnabled():  # The keys skip a disabled option.
                QTest.keyClick(popup, Qt.Key.Key_Down)
        QTest.keyClick(popup, Qt.Key.Key_Return)
        self.settle()

    @contextmanager
    def answering(self, *answers):
        """Answer the dialogs that open meanwhile: with text to type, a button's name or a function.

        Gives the list that their messages are added to.
        """
        waiting, messages, open_already = list(answers), [], QApplication.activeModalWidget()

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog in (None, open_already) or isinstance(dialog, JobDialog):
                return
            if not waiting:
                messages.append(f"unexpected: {getattr(dialog, 'text', dialog.windowTitle)()}")
                dialog.reject()
            elif callable(waiting[0]):
                waiting.pop(0)(dialog)
            elif isinstance(dialog, QFileDialog):
                # Typed keys would race with the completer, which reads the disk in a thread.
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
                dialog.accept()
            elif not isinstance(dialog, QMessageBox):
                line = dialog.findChild(QLineEdit)
                line.selectAll()
                QTest.keyClicks(line, str(waiting.pop(0)))
                QTest.keyClick(line, Qt.Key.Key_Return)
            else:
                messages.append(dialog.text())
                QTest.mouseClick(_button(dialog, waiting.pop(0)), LEFT)

        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        timer = QTimer(interval=30)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield messages
        finally:
            timer.stop()
        assert not waiting, f"no dialog asked for {waiting}"
        assert not [message for message in messages if message.startswith("unexpected")]

    def look_at(self, widget):
        """The pixels that a widget shows, as rows of red, green and blue."""
        self.settle()
        area = widget.rect().translated(widget.mapTo(self.window, QPoint()))
        image = self.window.grab(area).toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        pixels = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
        return pixels[..., :3].astype(int)

    def _replace_text(self, widget, text):
        self.click(widget, QPointF(12, widget.height() / 2))
        self.press("Ctrl+A")
        QTest.keyClicks(widget, text)

    def _activate(self):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.wait_until(self.window.isActiveWindow)


def _button(box, name):
    titled = [button for button in box.buttons() if button.text() == name]
    return titled[0] if titled else box.button(getattr(box.StandardButton, name))


def _labels(row):
    return [*_labels(row.parent()), row.data()] if row.isValid() else []


def rows_of(tree, parent=None):
    """Yield the index of each row that the search leaves, parents before their children."""
    parent = parent or QModelIndex()
    for row in range(tree.model().rowCount(parent)):
        yield (index := tree.model().index(row, 0, parent))
        yield from rows_of(tree, index)


def labels_in(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def text_of(row, column=0):
    return row.siblingAtColumn(column).data()


def differs(before, after):
    """Whether two looks at a widget differ by more than a stray pixel."""
    return (np.abs(before - after).sum(axis=2) > 24).sum() > 100


def shows(pixels, colour):
    return (pixels == colour).all(axis=2).any()
