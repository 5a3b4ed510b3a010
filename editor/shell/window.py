"""The main window: menus and toolbar, the workspace with its outliner, and the inspector."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QLineEdit,
    QMainWindow,
    QMenu,
    QSizePolicy,
    QStackedWidget,
    QToolBar,
)

from editor.animate.graph.live import StatesPanel, light_from
from editor.animate.workspace import AnimateWorkspace
from editor.level.toolbox import Toolbox
from editor.level.workspace import LevelWorkspace
from editor.locations import Opened
from editor.play.workspace import PlayWorkspace
from editor.shell import preferences
from editor.shell.actions import Act, Registry, UndoEverywhere
from editor.shell.autosave import Autosave
from editor.shell.command_palette import CommandPalette
from editor.shell.document import Document
from editor.shell.filing import Filing
from editor.shell.inspector import Inspector
from editor.shell.key_dialog import KeyDialog
from editor.shell.lists import Lists
from editor.shell.reloader import Reloader
from editor.shell.speaker import Speaker
from editor.shell.surveyor import Surveyor
from editor.shell.theme import Theme, apply_theme, choice
from editor.shell.workspace import Workspace, split
from editor.team.teamwork import Teamwork

_MENUS = ("File", "Edit", "View", "Level", "Animate", "Play", "Team")
_MESSAGE_TIME = 5000


class Window(QMainWindow):
    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.document = document = Document(opened)
        self.filing = Filing(self, document)
        self.autosave = Autosave(self, document, self.filing)
        self.speaker = Speaker()
        self.surveyor = Surveyor(document)
        self.lists = Lists(document, self.surveyor)
        toolbox = Toolbox(document, self.surveyor)
        self.level = LevelWorkspace(document, toolbox)
        self.animate = AnimateWorkspace(document, self.speaker)
        self.play = PlayWorkspace(document, toolbox, self.speaker)
        self.team = Teamwork(self, document, self.filing, self.lists, self.level)
        self.play.add_panel(StatesPanel(document, self.play.session))
        light_from(self.play.session, document, self.animate.pages.graph.view)
        self.filing.open_recordings = self.play.recordings.desk.open_files
        self.workspace: Workspace = self.level
        self.inspector = Inspector(document)
        workspaces: tuple[Workspace, ...] = (self.level, self.animate, self.play)
        self._acts_of = {each: list(each.acts()) for each in workspaces}
        self._outliners, self._pages = QStackedWidget(), QStackedWidget()
        self._hint, self._pointed = QLabel(), QLabel()
        self._tools = QToolBar()
        self.acts = Registry(self, self._refresh)

        UndoEverywhere(self)
        Reloader(document)
        self._build_panes()
        self._build_menus()
        self._build_bars()
        document.changed.connect(self._refresh)
        document.opened.connect(self._greet)
        document.noted.connect(lambda why: self.statusBar().showMessage(why, _MESSAGE_TIME))
        self.surveyor.finished.connect(self._show_fields)
        self.lists.wanted.connect(self._show_lists)
        self.lists.went_to.connect(self._go_to_problem)
        self.inspector.done.connect(lambda: self.workspace.setFocus())
        self.setAcceptDrops(True)
        self.resize(1366, 740)
        preferences.restore_layout(self)
        self._greet()

    def show_workspace(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._pages.setCurrentWidget(workspace)
        self._outliners.setCurrentWidget(workspace.outliner)
        for separator in filter(QAction.isSeparator, self._tools.actions()):
            separator.deleteLater()
        self._tools.clear()
        for act in self._acts_of[workspace]:
            if act.icon:
                self._add_button(self._tools, act)
        self._pointed.clear()
        self.lists.setVisible(workspace.shows_lists)
        self._refresh()
        workspace.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.filing.may_close())
        if event.isAccepted():
            preferences.save_layout(self)
            self.play.session.stop()
            self.speaker.close()
            self.autosave.close()
            self.filing.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # A question asked from within the drop would hold up the program that it came from.
        QTimer.singleShot(0, self, partial(self.filing.open_any, paths))

    def _greet(self) -> None:
        """A module opens on its fighters, and everything else on its level."""
        source = self.document.source
        self.filing.remember()
        is_module = source and source.format != "project" and not self.document.level
        self.show_workspace(self.animate if is_module else self.level)

    def _show_lists(self) -> None:
        self.workspace.shows_lists = True
        self.lists.show()

    def _go_to_problem(self, is_in_object: bool) -> None:
        wanted = self.animate if is_in_object else self.level
        if wanted is not self.workspace:
            wanted.shows_lists = True
            self.show_workspace(wanted)

    def _refresh(self) -> None:
        document, shown = self.document, self.workspace
        name = (
            document.source.path.name if document.source else f"{document.project.name} (not saved)"
        )
        self.setWindowTitle(f"{name}[*] - Sectorsmith")
        self.setWindowModified(document.is_modified)
        self.acts.refresh(shown.title)
        shown.refresh()
        self._show_fields()

    def _show_fields(self) -> None:
        self.inspector.show_fields(list(self.workspace.fields()))
        self._hint.setText(self.workspace.hint())

    def _shell_acts(self) -> Iterator[Act]:
        def toggle_lists() -> None:
            self.workspace.shows_lists = not self.workspace.shows_lists
            self.lists.setVisible(self.workspace.shows_lists)

        def rebind() -> None:
            dialog = KeyDialog(self.acts, self)
            dialog.exec()
            dialog.deleteLater()

        def search() -> None:
            if field := self.workspace.outliner.findChild(QLineEdit):
                field.setFocus()
                field.selectAll()

        yield Act(
            "lists",
            "Problems and History",
            toggle_lists,
            "View",
            ("Ctrl+J",),
            is_on=lambda: self.workspace.shows_lists,
        )
        yield Act("search", "Search the Outliner", search, "Edit", ("Ctrl+F",), starts_group=True)
        yield Act(
            "palette",
            "Find Command…",
            lambda: CommandPalette(self.acts, self).run(),
            "Edit",
            ("Ctrl+P",),
        )
        yield Act("keys", "Keys…", rebind, "Edit")
        yield Act("quit", "Quit", self.close, "File", ("Ctrl+Q",), starts_group=True)

    def _theme_acts(self) -> Iterator[Act]:
        def choose(wanted: Theme) -> None:
            application = QApplication.instance()
            assert isinstance(application, QApplication)
            preferences.set_theme(wanted)
            apply_theme(application, wanted)

        titles = {Theme.SYSTEM: "Follow the System", Theme.DARK: "Dark", Theme.LIGHT: "Light"}
        for each, title in titles.items():
            is_on = partial(lambda it: it is choice(), each)
            yield Act(f"theme-{each}", title, partial(choose, each), "View/Theme", is_on=is_on)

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
        middle = split(Qt.Orientation.Vertical, (self._pages, 1), (self.lists, 0))
        middle.setSizes([510, 120])
        sides = ((self._outliners, 0), (middle, 1), (self.inspector, 0))
        panes = split(Qt.Orientation.Horizontal, *sides)
        panes.setSizes([220, 886, 260])
        self.setCentralWidget(panes)

    def _build_menus(self) -> None:
        everywhere = [each.title for each in self._acts_of]
        for common in (
            self.filing.acts(),
            self.play.transport(),
            self.play.recordings.file_acts(),
            self.autosave.acts(),
            self._history_acts(),
            self._workspace_acts(),
            self.team.acts(),
        ):
            self.acts.add(common, *everywhere)
        for each, acts in self._acts_of.items():
            self.acts.add(acts, each.title)
            each.place_acts(self.acts)
        self.acts.add(self._shell_acts(), *everywhere)
        self.acts.add(self._theme_acts(), *everywhere)
        menus: dict[str, QMenu] = {name: self.menuBar().addMenu(f"&{name}") for name in _MENUS}
        for act in self.acts:
            if act.menu not in menus:
                parent, _, title = act.menu.partition("/")
                menus[act.menu] = menus[parent].addMenu(title)
            if act.starts_group:
                menus[act.menu].addSeparator()
            menus[act.menu].addAction(self.acts[act.id])
            menus[act.menu].setToolTipsVisible(True)
        self.recent = QMenu("Open Recent", self)
        self.recent.aboutToShow.connect(partial(self.filing.fill_recent, self.recent))
        menus["File"].insertMenu(self.acts["open-folder"], self.recent)

    def _build_bars(self) -> None:
        bar = self.addToolBar("Tools")
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        self._tools.setStyleSheet("QToolBar { border: none; padding: 0; }")
        self._tools.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for each in (bar, self._tools):
            each.setIconSize(QSize(20, 20))
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        for act in self._workspace_acts():
            self._add_button(bar, act)
        bar.addSeparator()
        bar.addWidget(self._tools)
        bar.addSeparator()
        for act in (*self._history_acts(), *self.play.transport()):
            if act.icon:
                self._add_button(bar, act)

        self.addToolBarBreak()
        self.addToolBar(self.team.bar)

        for label in (self._hint, self._pointed):
            label.setTextFormat(Qt.TextFormat.PlainText)
            label.setContentsMargins(6, 0, 6, 0)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self._hint, 1)
        self.statusBar().addPermanentWidget(self._pointed)

    def _add_button(self, bar: QToolBar, act: Act) -> None:
        if act.starts_group and act.is_shown() and bar.actions():
            bar.addSeparator()
        bar.addAction(self.acts[act.id])
