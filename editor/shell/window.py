"""The main window: menus and toolbar, the workspace with its outliner, and the inspector."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QLabel,
    QMainWindow,
    QMenu,
    QSizePolicy,
    QStackedWidget,
    QToolBar,
    QToolButton,
    QWidget,
)

from editor.animate.workspace import AnimateWorkspace
from editor.level.toolbox import Toolbox
from editor.level.workspace import LevelWorkspace
from editor.locations import Opened
from editor.play.workspace import PlayWorkspace
from editor.shell.actions import Act, Registry, UndoEverywhere
from editor.shell.document import Document
from editor.shell.filing import Filing
from editor.shell.inspector import Inspector
from editor.shell.speaker import Speaker
from editor.shell.workspace import Workspace, split

_MENUS = ("File", "Edit", "View", "Level", "Animate", "Play")


class Window(QMainWindow):
    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.document = document = Document(opened)
        self.filing = Filing(self, document)
        self.speaker = Speaker()
        toolbox = Toolbox(document)
        self.level = LevelWorkspace(document, toolbox)
        self.animate = AnimateWorkspace(document, self.speaker)
        self.play = PlayWorkspace(document, toolbox, self.speaker)
        self.workspace: Workspace = self.level
        self.inspector = Inspector()
        workspaces: tuple[Workspace, ...] = (self.level, self.animate, self.play)
        self._acts_of = {each: list(each.acts()) for each in workspaces}
        self._outliners, self._pages = QStackedWidget(), QStackedWidget()
        self._hint, self._pointed = QLabel(), QLabel()
        self._tools = QToolBar()
        self.acts = Registry(self, self._refresh)

        UndoEverywhere(self)
        self._build_panes()
        self._build_menus()
        self._build_bars()
        document.changed.connect(self._refresh)
        document.opened.connect(self._greet)
        self.resize(1366, 740)
        self._greet()

    def show_workspace(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._pages.setCurrentWidget(workspace)
        self._outliners.setCurrentWidget(workspace.outliner)
        self._tools.clear()
        for act in self._acts_of[workspace]:
            if act.icon:
                self._add_button(self._tools, act)
        self._pointed.clear()
        self._refresh()
        workspace.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.filing.may_close())
        if event.isAccepted():
            self.play.session.stop()
            self.speaker.close()

    def _greet(self) -> None:
        source = self.document.source
        has_rooms = bool(self.document.project.levels) and not (source and source.focus)
        self.show_workspace(self.level if has_rooms else self.animate)

    def _refresh(self) -> None:
        document, shown = self.document, self.workspace
        name = document.source.path.name if document.source else f"{document.project.name} (a copy)"
        self.setWindowTitle(f"{name}[*] - Sectorsmith")
        self.setWindowModified(document.is_modified)
        everyone = {act.id for acts in self._acts_of.values() for act in acts}
        self.acts.refresh(out_of_reach=everyone - {act.id for act in self._acts_of[shown]})
        shown.refresh()
        self.inspector.show_fields(list(shown.fields()))
        self._hint.setText(shown.hint())

    def _history_acts(self) -> Iterator[Act]:
        document = self.document
        yield Act(
            "undo",
            "Undo",
            document.undo,
            "Edit",
            ("Ctrl+Z",),
            "undo",
            obstacle=lambda: "" if document.history.past else "There is nothing to undo.",
            detail=lambda: document.history.label,
        )
        yield Act(
            "redo",
            "Redo",
            document.redo,
            "Edit",
            ("Ctrl+Y", "Ctrl+Shift+Z"),
            "redo",
            obstacle=lambda: "" if document.history.future else "There is nothing to redo.",
            detail=lambda: future.label if (future := document.history.future) else "",
        )

    def _workspace_acts(self) -> Iterator[Act]:
        for number, each in enumerate(self._acts_of, 1):
            yield Act(
                f"show-{each.title.lower()}",
                each.title,
                partial(self.show_workspace, each),
                "View",
                (f"Ctrl+{number}",),
                each.icon,
                is_on=partial(lambda workspace: workspace is self.workspace, each),
            )

    def _build_panes(self) -> None:
        for each in self._acts_of:
            self._pages.addWidget(each)
            self._outliners.addWidget(each.outliner)
            each.stale.connect(self._refresh)
            each.wanted.connect(partial(self.show_workspace, each))
            each.pointed.connect(self._pointed.setText)
        sides = ((self._outliners, 0), (self._pages, 1), (self.inspector, 0))
        panes = split(Qt.Orientation.Horizontal, *sides)
        panes.setSizes([220, 886, 260])
        self.setCentralWidget(panes)

    def _build_menus(self) -> None:
        self.acts.add([*self.filing.acts(), *self._history_acts(), *self._workspace_acts()])
        self.acts.add(self.play.transport())
        for acts in self._acts_of.values():
            self.acts.add(acts)
        menus: dict[str, QMenu] = {name: self.menuBar().addMenu(f"&{name}") for name in _MENUS}
        for act in self.acts:
            if act.starts_group:
                menus[act.menu].addSeparator()
            menus[act.menu].addAction(self.acts[act.id])
            menus[act.menu].setToolTipsVisible(True)

    def _build_bars(self) -> None:
        bar = self.addToolBar("Tools")
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        self._tools.setStyleSheet("QToolBar { border: none; padding: 0; }")
        self._tools.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for each in (bar, self._tools):
            each.setIconSize(QSize(18, 18))
        for act in self._workspace_acts():
            self._add_button(bar, act)
        bar.addSeparator()
        bar.addWidget(self._tools)
        for act in (*self._history_acts(), *self.play.transport()):
            self._add_button(bar, act, with_title=act.id == "play")

        for label in (self._hint, self._pointed):
            label.setTextFormat(Qt.TextFormat.PlainText)
            label.setContentsMargins(6, 0, 6, 0)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._hint, 1)
        self.statusBar().addPermanentWidget(self._pointed)

    def _add_button(self, bar: QToolBar, act: Act, with_title: bool = True) -> None:
        if act.starts_group and bar.actions():
            bar.addSeparator()
        bar.addAction(self.acts[act.id])
        button: QWidget = bar.widgetForAction(self.acts[act.id])
        if with_title and isinstance(button, QToolButton):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
