"""The main window, which creates the workspaces and connects them to the document."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QStackedWidget

from editor.animate.graph.live import StatesPanel, highlight_live_animations
from editor.animate.workspace import AnimateWorkspace
from editor.app.bars import StatusBar, ToolBar, fill_menus
from editor.app.common_actions import command_actions, theme_actions, undo_actions
from editor.app.reach_actions import VerdictButton
from editor.document.analysis import BackgroundAnalyser
from editor.document.change import Change
from editor.document.document import Document
from editor.document.reach_monitor import ReachMonitor
from editor.files.autosave import Autosave
from editor.files.disk_watcher import DiskWatcher, reload_assets
from editor.files.file_actions import FileActions
from editor.files.import_export_actions import ImportExportActions
from editor.files.level_preload import preload_with_dialog
from editor.files.missing_files import MissingFilesBar
from editor.help.menu import HelpMenu, WindowHooks
from editor.level.toolbox import Toolbox
from editor.level.tools import TOOLS
from editor.level.workspace import LevelWorkspace
from editor.locations import Opened
from editor.panels import BottomPanels
from editor.play.real_game import RealGameActions
from editor.play.workspace import PlayWorkspace
from editor.team.actions import TeamActions
from editor.widgets import preferences, theme
from editor.widgets.actions import ActionRegistry, ActionSpec, UndoShortcutFilter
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
        document.level_loader = partial(preload_with_dialog, self)
        self.file_actions = FileActions(self, document)
        self.autosave = Autosave(self, document, self.file_actions)
        self.audio = AudioPlayer()
        self.analyser = BackgroundAnalyser(document, should_pause=is_job_running)
        self.reach = ReachMonitor(document, preferences.searches_reach())
        self.panels = BottomPanels(document, self.analyser, self.reach)
        toolbox = Toolbox(document, self.analyser, self.reach, TOOLS)
        self.level = LevelWorkspace(document, toolbox)
        self.animate = AnimateWorkspace(document, self.audio)
        self.play = PlayWorkspace(document, toolbox, self.audio)
        self.team = TeamActions(self, document, self.file_actions, self.panels, self.level)
        recordings = self.play.recordings.recording_actions
        self.verdict = VerdictButton(toolbox, self.panels, recordings)
        self.missing_files = MissingFilesBar(self, document, self.file_actions.reload)
        self.autosave.merge_in = self.team.merge.run
        self.play.add_panel(StatesPanel(document, self.play.session))
        highlight_live_animations(self.play.session, document, self.animate.pages.graph.view)
        self.file_actions.open_recordings = recordings.open_files
        self.workspace: Workspace = self.level
        self._workspace_before_run: Workspace | None = None
        self.inspector = Inspector(document)
        workspaces: tuple[Workspace, ...] = (self.level, self.animate, self.play)
        self._specs_of = {each: list(each.action_specs()) for each in workspaces}
        self._outliners, self._pages = QStackedWidget(), QStackedWidget()
        self._status = StatusBar(self)
        self.registry = ActionRegistry(self, self._refresh)
        hooks = WindowHooks(lambda: self.workspace, self.show_workspace, self.file_actions.open)
        self.help = HelpMenu(self, self.registry, self.level, self.play.session, hooks)

        UndoShortcutFilter(self)
        self.watcher = DiskWatcher(self, document)
        self.watcher.changed.connect(partial(reload_assets, document))
        self.watcher.changed.connect(self.team.bar.check_disk)
        self.panes = self._build_panes()
        self._register_actions()
        self._build_bars()
        self._restyle()
        theme.changed.connect(self._restyle)
        document.changed.connect(self._on_changed)
        document.opened.connect(self._show_document)
        document.status_message.connect(self._status.note)
        self.analyser.finished.connect(self._show_fields)
        self.reach.changed.connect(self._on_reach_changed, Qt.ConnectionType.QueuedConnection)
        self.panels.show_requested.connect(self._show_panels)
        self.panels.problem_revealed.connect(self._show_workspace_for)
        self.registry["stop"].triggered.connect(self._return_from_play)
        self.inspector.done.connect(lambda: self.workspace.setFocus())
        self.setWindowIcon(application_icon())
        self.setAcceptDrops(True)
        self.resize(_FIRST_SIZE.expandedTo(self.screen().availableSize() * _SHARE_OF_SCREEN))
        preferences.restore_layout(self)
        self._show_document()

    def show_startup_messages(self, has_path: bool) -> None:
        """Show load warnings, offer crash recovery, and show the welcome if no path was given."""
        self.file_actions.show_load_warnings()
        self.autosave.offer_recovery()
        if not (has_path or self.document.is_modified or preferences.shows_welcome() is False):
            self.help.show_welcome()

    def show_workspace(self, workspace: Workspace) -> None:
        self.workspace = workspace
        if workspace is not self.play:
            self._workspace_before_run = None
        # Before the page is shown: a button under the mouse shows its status tip at once.
        self.registry.refresh(workspace.title)
        self._pages.setCurrentWidget(workspace)
        self._outliners.setCurrentWidget(workspace.outliner)
        self._tool_bar.show_tools(self._specs_of[workspace])
        self._status.hover_label.clear()
        self.panels.setVisible(workspace.shows_panels)
        self._refresh()
        workspace.setFocus()
        self.help.dismiss_welcome()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.file_actions.confirm_close())
        if event.isAccepted():
            preferences.save_layout(self)
            self.play.session.stop()
            self.reach.stop()
            self.audio.close()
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
        self.file_actions.lock_and_add_to_recent()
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
        self.workspace.shows_panels = is_shown
        self.panels.setVisible(is_shown)

    def _show_workspace_for(self, is_in_object: bool) -> None:
        wanted = self.animate if is_in_object else self.level
        if wanted is not self.workspace:
            wanted.shows_panels = True
            self.show_workspace(wanted)

    def _on_changed(self, change: Change) -> None:
        """Refresh the parts of the window that a change to the document can show in."""
        shown = self.workspace
        if change.saved or change.edited:
            self._show_title()
        is_wide = change.saved or change.edited or change.touches("level", "object", "animation")
        self.registry.refresh(shown.title, with_others=is_wide)
        if change.touches_other_than(*shown.ignored_changes):
            shown.refresh()
            self._show_fields()

    def _on_reach_changed(self) -> None:
        self.registry.refresh(self.workspace.title)
        if self.workspace is not self.animate:
            self.workspace.refresh()
            self._show_fields()

    def _refresh(self) -> None:
        self._show_title()
        self.registry.refresh(self.workspace.title)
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
                is_checked=partial(lambda workspace: workspace is self.workspace, each),
            )

    def _pane_actions(self) -> Iterator[ActionSpec]:
        def search() -> None:
            for outliner in filter(Outliner.isVisible, self.findChildren(Outliner)):
                outliner.search.setFocus()
                outliner.search.selectAll()

        yield ActionSpec(
            "lists",
            "Problems and History",
            lambda: self._show_panels(not self.workspace.shows_panels),
            "View",
            ("Ctrl+J",),
            hint="Show or hide the panels under the workspace.",
            is_checked=lambda: self.workspace.shows_panels,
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
            "QStackedWidget-Lists", Qt.Orientation.Vertical, (self._pages, 1), (self.panels, 0)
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
            each.refresh_requested.connect(self._refresh)
            each.show_requested.connect(partial(self._show_requested, each))
            each.hover_changed.connect(self._status.hover_label.setText)
        return panes

    def _register_actions(self) -> None:
        """Register every action, in the order of the menus."""
        everywhere = [each.title for each in self._specs_of]
        before = (
            *self.file_actions.action_specs(),
            *ImportExportActions(self, self.document).action_specs(),
            *self.missing_files.action_specs(),
            *self.play.transport_action_specs(),
            *RealGameActions(self, self.document).action_specs(),
            *self.play.recordings.file_action_specs(),
            *self.autosave.action_specs(),
            *undo_actions(self.document),
            *self._workspace_actions(),
            *self.team.action_specs(),
        )
        hint = "Close the window. It asks about unsaved changes first."
        after = (
            *self._pane_actions(),
            *command_actions(self, self.registry),
            *theme_actions(),
            *self.help.action_specs(),
            ActionSpec(
                "quit", "Quit", self.close, "File", ("Ctrl+Q",), hint=hint, starts_group=True
            ),
        )
        self.registry.add(before, *everywhere)
        for each, specs in self._specs_of.items():
            self.registry.add(specs, each.title)
            each.add_action_buttons(self.registry)
        self.registry.add(self.verdict.action_specs(), *everywhere)
        self.registry.add(after, *everywhere)

    def _build_bars(self) -> None:
        self.recent = QMenu("Open Recent", self)
        self.recent.aboutToShow.connect(partial(self.file_actions.fill_recent, self.recent))
        menus = fill_menus(self.menuBar(), self.registry)
        menus["File"].insertMenu(self.registry["sample-tomb"], self.recent)
        permanent = (*undo_actions(self.document), *self.play.transport_action_specs())
        self._tool_bar = ToolBar(self, self.registry, self._workspace_actions(), permanent)
        self.addToolBar(self._tool_bar)
        self.addToolBarBreak()
        self.addToolBar(self.team.bar)
        self.addToolBarBreak()
        self.addToolBar(self.missing_files)
        self.missing_files.show_missing()
        self._status.addPermanentWidget(self.verdict)
        self.verdict.refresh()
        self.setStatusBar(self._status)
