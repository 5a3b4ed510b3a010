"""The main window, which creates the workspaces and connects them to the document."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QStackedWidget

from editor.animate.graph.live import StatesPanel, light_from
from editor.animate.workspace import AnimateWorkspace
from editor.app.bars import StatusBar, ToolBar, fill_menus
from editor.app.common_actions import command_acts, history_acts, theme_acts
from editor.document.analysis import BackgroundAnalyser
from editor.document.change import Change
from editor.document.document import Document
from editor.files.asset_reload import reload_assets
from editor.files.autosave import Autosave
from editor.files.disk_watcher import DiskWatcher
from editor.files.exchange_actions import Exchange
from editor.files.file_actions import FileActions
from editor.files.level_preload import wait_for_level
from editor.help.menu import Help, WindowHooks
from editor.level.toolbox import Toolbox
from editor.level.tools import TOOLS
from editor.level.workspace import LevelWorkspace
from editor.locations import Opened
from editor.panels import Lists
from editor.play.workspace import PlayWorkspace
from editor.team.actions import TeamActions
from editor.widgets import preferences, theme
from editor.widgets.actions import ActionRegistry, ActionSpec, UndoEverywhere
from editor.widgets.audio import AudioPlayer
from editor.widgets.inspector import Inspector
from editor.widgets.jobs import is_job_running
from editor.widgets.outliner import Outliner
from editor.widgets.workspace import Workspace, split

_FIRST_SIZE, _SHARE_OF_SCREEN = QSize(1366, 740), 0.85


def application_icon() -> QIcon:
    return QIcon(str(Path(__file__).with_name("sectorsmith.svg")))


class Window(QMainWindow):
    """The main window: outliner, workspaces, inspector, bottom panels, menus and toolbar."""

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.document = document = Document(opened)
        document.wait_for = partial(wait_for_level, self)
        self.file_actions = FileActions(self, document)
        self.autosave = Autosave(self, document, self.file_actions)
        self.speaker = AudioPlayer()
        self.analyser = BackgroundAnalyser(document, should_pause=is_job_running)
        self.lists = Lists(document, self.analyser)
        toolbox = Toolbox(document, self.analyser, TOOLS)
        self.level = LevelWorkspace(document, toolbox)
        self.animate = AnimateWorkspace(document, self.speaker)
        self.play = PlayWorkspace(document, toolbox, self.speaker)
        self.team = TeamActions(self, document, self.file_actions, self.lists, self.level)
        self.autosave.merge_in = self.team.merge.run
        self.play.add_panel(StatesPanel(document, self.play.session))
        light_from(self.play.session, document, self.animate.pages.graph.view)
        self.file_actions.open_recordings = self.play.recordings.desk.open_files
        self.workspace: Workspace = self.level
        self._workspace_before_run: Workspace | None = None
        self.inspector = Inspector(document)
        workspaces: tuple[Workspace, ...] = (self.level, self.animate, self.play)
        self._specs_of = {each: list(each.acts()) for each in workspaces}
        self._outliners, self._pages = QStackedWidget(), QStackedWidget()
        self._status = StatusBar(self)
        self.acts = ActionRegistry(self, self._refresh)
        hooks = WindowHooks(lambda: self.workspace, self.show_workspace, self.file_actions.open)
        self.help = Help(self, self.acts, self.level, self.play.session, hooks)

        UndoEverywhere(self)
        self.watcher = DiskWatcher(self, document)
        self.watcher.changed.connect(partial(reload_assets, document))
        self.watcher.changed.connect(self.team.bar.look)
        self.panes = self._build_panes()
        self._register_actions()
        self._build_bars()
        self._restyle()
        theme.changed.connect(self._restyle)
        document.changed.connect(self._on_changed)
        document.opened.connect(self._show_document)
        document.noted.connect(self._status.note)
        self.analyser.finished.connect(self._show_fields)
        self.lists.wanted.connect(self._show_panels)
        self.lists.went_to.connect(self._show_workspace_for)
        self.acts["stop"].triggered.connect(self._return_from_play)
        self.inspector.done.connect(lambda: self.workspace.setFocus())
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE.expandedTo(self.screen().availableSize() * _SHARE_OF_SCREEN))
        preferences.restore_layout(self)
        self._show_document()

    def greet(self, has_path: bool) -> None:
        """Show load warnings, offer crash recovery, and show the welcome if no path was given."""
        self.file_actions.warn()
        self.autosave.offer_back()
        if not (has_path or self.document.is_modified or preferences.welcome() is False):
            self.help.show_welcome()

    def show_workspace(self, workspace: Workspace) -> None:
        self.workspace = workspace
        if workspace is not self.play:
            self._workspace_before_run = None
        self._pages.setCurrentWidget(workspace)
        self._outliners.setCurrentWidget(workspace.outliner)
        self._tool_bar.show_tools(self._specs_of[workspace])
        self._status.pointed.clear()
        self.lists.setVisible(workspace.shows_lists)
        self._refresh()
        workspace.setFocus()
        self.help.dismiss_welcome()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.file_actions.may_close())
        if event.isAccepted():
            preferences.save_layout(self)
            self.play.session.stop()
            self.speaker.close()
            self.watcher.close()
            self.autosave.close()
            self.file_actions.close()
            self.help.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # A question asked from within the drop would hold up the program that it came from.
        QTimer.singleShot(0, self, partial(self.file_actions.open_any, paths))

    def _restyle(self) -> None:
        self.setStyleSheet(theme.style_sheet())

    def _show_document(self) -> None:
        """Show Animate for an OpenBOR module, and Level for anything else."""
        source = self.document.source
        self.file_actions.remember()
        is_module = source and not source.is_native and not self.document.level
        self.show_workspace(self.animate if is_module else self.level)

    def _show_requested(self, workspace: Workspace) -> None:
        if workspace is self.play and self.workspace is not self.play:
            self._workspace_before_run = self.workspace
        self.show_workspace(workspace)

    def _return_from_play(self) -> None:
        """Return to the workspace that started the run, unless the user chose Play."""
        left, self._workspace_before_run = self._workspace_before_run, None
        if left and self.workspace is self.play:
            self.show_workspace(left)

    def _show_panels(self, is_shown: bool = True) -> None:
        self.workspace.shows_lists = is_shown
        self.lists.setVisible(is_shown)

    def _show_workspace_for(self, is_in_object: bool) -> None:
        wanted = self.animate if is_in_object else self.level
        if wanted is not self.workspace:
            wanted.shows_lists = True
            self.show_workspace(wanted)

    def _on_changed(self, change: Change) -> None:
        """Refresh the parts of the window that a change to the document can show in."""
        shown = self.workspace
        if change.saved or change.edited:
            self._show_title()
        is_wide = change.saved or change.edited or change.touches("level", "object", "animation")
        self.acts.refresh(shown.title, with_others=is_wide)
        if change.touches_other_than(*shown.ignored_changes):
            shown.refresh()
            self._show_fields()

    def _refresh(self) -> None:
        self._show_title()
        self.acts.refresh(self.workspace.title)
        self.workspace.refresh()
        self._show_fields()

    def _show_title(self) -> None:
        document = self.document
        name = (
            document.source.path.name if document.source else f"{document.project.name} (not saved)"
        )
        self.setWindowTitle(f"{name}[*] - Sectorsmith")
        self.setWindowModified(document.is_modified)

    def _show_fields(self) -> None:
        self.inspector.show_fields(list(self.workspace.fields()))
        self._status.hint.setText(self.workspace.hint())

    def _workspace_actions(self) -> Iterator[ActionSpec]:
        for number, each in enumerate(self._specs_of, 1):
            yield ActionSpec(
                f"show-{each.title.lower()}",
                each.title,
                partial(self.show_workspace, each),
                "View",
                (f"Ctrl+{number}",),
                each.icon,
                each.purpose,
                is_on=partial(lambda workspace: workspace is self.workspace, each),
            )

    def _pane_actions(self) -> Iterator[ActionSpec]:
        def search() -> None:
            for outliner in filter(Outliner.isVisible, self.findChildren(Outliner)):
                outliner.search.setFocus()
                outliner.search.selectAll()

        yield ActionSpec(
            "lists",
            "Problems and History",
            lambda: self._show_panels(not self.workspace.shows_lists),
            "View",
            ("Ctrl+J",),
            hint="Show or hide the panels under the workspace.",
            is_on=lambda: self.workspace.shows_lists,
            starts_group=True,
        )
        yield ActionSpec(
            "search",
            "Search the Outliner",
            search,
            "Edit",
            ("Ctrl+F",),
            hint="Find a room, an item or an animation in the list on the left.",
            starts_group=True,
        )

    def _build_panes(self) -> QSplitter:
        middle = split(
            "QStackedWidget-Lists", Qt.Orientation.Vertical, (self._pages, 1), (self.lists, 0)
        )
        middle.setSizes([510, 120])
        sides = ((self._outliners, 0), (middle, 1), (self.inspector, 0))
        panes = split("QStackedWidget-QSplitter-Inspector", Qt.Orientation.Horizontal, *sides)
        panes.setSizes([220, 886, 260])
        self.setCentralWidget(panes)
        # Last, since Qt goes through all that is in a widget each time that it gets a new parent.
        for each in self._specs_of:
            self._pages.addWidget(each)
            self._outliners.addWidget(each.outliner)
            each.stale.connect(self._refresh)
            each.wanted.connect(partial(self._show_requested, each))
            each.pointed.connect(self._status.pointed.setText)
        return panes

    def _register_actions(self) -> None:
        """Register every action, in the order of the menus."""
        everywhere = [each.title for each in self._specs_of]
        before = (
            *self.file_actions.acts(),
            *Exchange(self, self.document).acts(),
            *self.play.transport(),
            *self.play.recordings.file_acts(),
            *self.autosave.acts(),
            *history_acts(self.document),
            *self._workspace_actions(),
            *self.team.acts(),
        )
        hint = "Close the window. It asks about unsaved changes first."
        after = (
            *self._pane_actions(),
            *command_acts(self, self.acts),
            *theme_acts(),
            *self.help.acts(),
            ActionSpec(
                "quit", "Quit", self.close, "File", ("Ctrl+Q",), hint=hint, starts_group=True
            ),
        )
        self.acts.add(before, *everywhere)
        for each, specs in self._specs_of.items():
            self.acts.add(specs, each.title)
            each.place_acts(self.acts)
        self.acts.add(after, *everywhere)

    def _build_bars(self) -> None:
        self.recent = QMenu("Open Recent", self)
        self.recent.aboutToShow.connect(partial(self.file_actions.fill_recent, self.recent))
        menus = fill_menus(self.menuBar(), self.acts)
        menus["File"].insertMenu(self.acts["sample-tomb"], self.recent)
        permanent = (*history_acts(self.document), *self.play.transport())
        self._tool_bar = ToolBar(self, self.acts, self._workspace_actions(), permanent)
        self.addToolBar(self._tool_bar)
        self.addToolBarBreak()
        self.addToolBar(self.team.bar)
        self.setStatusBar(self._status)
