"""The File menu's New, Open and Save actions, with their prompts and error messages."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMenu

from editor.document.document import Document
from editor.edits.level.levels import blank_project
from editor.files.document_lock import DocumentLock
from editor.files.file_filters import documents_filter, name_filter
from editor.files.level_preload import preload_first_level
from editor.gc_tuning import garbage_collection_paused
from editor.locations import SAMPLE_PREFIX, Opened, open_location
from editor.widgets import preferences
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import Answer, ask, choose, first_lines, show_error, show_message
from editor.widgets.jobs import run_job
from engine.game.rulesets import ROOM_RULE_SETS, describe_moves
from formats.errors import FormatError
from formats.io.backups import backups_of
from formats.io.file_tracker import ChangedElsewhere
from formats.outputs import save_path
from formats.progress import Cancelled
from formats.recordings.text import ENDING as RECORDING_ENDING
from formats.registry import exporters
from samples import load_sample, sample_names

_MERGE, _SAVE_AS, _OVERWRITE = "Merge and Save", "Save As…", "Overwrite"


class FileActions:
    """Opens and saves the document, and asks about unsaved changes and save conflicts."""

    def __init__(self, window: QMainWindow, document: Document) -> None:
        self._window, self._document = window, document
        self._lock = DocumentLock()
        self._has_lock = True
        self.reload: Callable[[], bool] = lambda: False
        """Merges what is on disk into the document, and returns whether it did."""
        self.open_recordings: Callable[[Sequence[Path]], None] = lambda paths: None

    def action_specs(self) -> Iterator[ActionSpec]:
        action = partial(ActionSpec, menu="File")
        yield action(
            "new-room",
            "New 3D Project (Tomb Raider)",
            partial(self._new, "tomb"),
            keys=("Ctrl+N",),
            hint="A level with one room, and the tomb sample's objects and textures.",
        )
        for rules in ROOM_RULE_SETS[1:]:
            yield action(
                f"new-room-{rules}",
                f"New Project with the {rules} Rules",
                partial(self._new, "tomb", rules),
                hint=describe_moves(rules),
            )
        yield action(
            "new-stage",
            "New 2D Project (OpenBOR)",
            partial(self._new, "street"),
            keys=("Ctrl+Shift+N",),
            hint="An empty side-scrolling stage, with the street sample's fighters.",
        )
        yield action(
            "open",
            "Open File…",
            self._choose_file,
            keys=("Ctrl+O",),
            hint="A Tomb Raider level, a .prj2 or .wad2, an OpenBOR .pak or model, or a recording.",
            starts_group=True,
        )
        yield action(
            "open-folder",
            "Open Folder…",
            self._choose_folder,
            keys=("Ctrl+Shift+O",),
            hint="A project, or an OpenBOR module.",
        )
        for name in reversed(sample_names()):
            yield action(
                f"sample-{name}",
                f"Open the {name.capitalize()} Sample",
                partial(self.open, SAMPLE_PREFIX + name),
                hint="It opens as a copy, which you can change and save as your own.",
            )
        yield action(
            "save",
            "Save",
            self.save,
            keys=("Ctrl+S",),
            hint="Write what has changed, in the format that it was opened in.",
            starts_group=True,
        )
        yield action(
            "save-as",
            "Save As…",
            self._save_as,
            keys=("Ctrl+Shift+S",),
            hint="Save under another name, in the same format. Export changes the format.",
        )

    def open(self, location: str | Path) -> bool:
        """Open a file or sample, and return whether it opened. On failure the document stays."""
        opened = self.read(location)
        if opened and self._document.is_modified:
            # Saving may change the very file that was read.
            opened = self.read(location) if self.confirm_close() else None
        if opened is None:
            return False
        try:
            with garbage_collection_paused():
                run_job(self._window, f"Opening {location}", partial(preload_first_level, opened))
        except Cancelled:
            return False
        self._document.load(opened)
        self.show_load_warnings()
        return True

    def open_any(self, paths: Sequence[Path]) -> None:
        """Open the first document among these paths, and then every recording."""
        recordings = [path for path in paths if path.suffix.lower() == RECORDING_ENDING]
        if documents := [path for path in paths if path not in recordings]:
            self.open(documents[0])
        self.open_recordings(recordings)

    def read(self, location: str | Path) -> Opened | None:
        """Read a file with a progress dialog. Return None after a cancel or an error message."""
        try:
            with garbage_collection_paused():
                return run_job(
                    self._window, f"Opening {location}", partial(open_location, location)
                )
        except FormatError as error:
            show_error(self._window, f"It cannot be opened.\n\n{error}")
        except Cancelled:
            pass
        return None

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in preferences.recent_files():
            menu.addAction(str(path).replace("&", "&&"), partial(self.open, path))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def lock_and_add_to_recent(self) -> None:
        """Lock the open document, and add it to the recent files."""
        source = self._document.source
        self._has_lock = self._lock.acquire(source.path if source else None)
        if source:
            preferences.remember_file(source.path)

    def show_load_warnings(self) -> None:
        """Warn if the document is open in another window, or has files that cannot be read."""
        source = self._document.source
        if source and not self._has_lock:
            show_error(
                self._window,
                f"{source.path} is open in another Sectorsmith window too. Neither will save "
                "over the other's changes without asking.",
            )
        if source and source.unread:
            files = first_lines(source.unread)
            show_error(
                self._window,
                f"These files cannot be read, and have been left out:\n\n{files}\n\n"
                "Saving leaves them as they are. They are also listed in Problems.",
            )

    def close(self) -> None:
        self._lock.release()

    def save(self) -> bool:
        source = self._document.source
        return self._save_to(source.path) if source else self._save_as()

    def confirm_close(self) -> bool:
        """Offer to save any changes, and return whether the document may be closed."""
        commit_typing()
        if not self._document.is_modified:
            return True
        question = f"Save the changes to {self._document.project.name}?"
        answer = ask(self._window, question, Answer.Save | Answer.Discard | Answer.Cancel)
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def _new(self, sample: str, rules: str = "") -> None:
        if self.confirm_close():
            project = blank_project(load_sample(sample))
            self._document.load(Opened(replace(project, rules=rules or project.rules), None))

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open", str(self._document.folder), documents_filter(with_recordings=True)
        )
        if name:
            self.open_any([Path(name)])

    def _choose_folder(self) -> None:
        title = "Open a project or an OpenBOR module"
        if name := QFileDialog.getExistingDirectory(
            self._window, title, str(self._document.folder)
        ):
            self.open(Path(name))

    def _save_as(self) -> bool:
        source = self._document.source
        if source and source.path.is_file():
            exporter = exporters()[source.exporter_id]
            file_filter = name_filter(exporter.title, exporter.endings)
            name, _ = QFileDialog.getSaveFileName(
                self._window, "Save as", str(source.path), file_filter
            )
            if name and not Path(name).suffix:
                name += source.path.suffix  # The dialog has not asked about this file.
                question = f"{Path(name).name} already exists."
                if Path(name).exists() and not choose(self._window, question, "Replace It"):
                    return False
        else:
            suggestion = str(self._document.folder / self._document.project.name)
            name, _ = QFileDialog.getSaveFileName(self._window, "Save as a new folder", suggestion)
        return bool(name) and self._save_to(Path(name))

    def _save_to(self, path: Path) -> bool:
        commit_typing()
        before = self._document.source
        listed = (before.path, before.left_out) if before else None
        try:
            path = save_path(path, self._document.source)
            source = run_job(self._window, f"Saving {path}", partial(self._document.write, path))
        except ChangedElsewhere as conflict:
            return self._resolve_conflict(conflict, path)
        except FormatError as error:
            show_error(self._window, f"It was not saved. Your changes are still here.\n\n{error}")
            return False
        except Cancelled:
            self._document.status_message.emit("The save was stopped, and no file has changed.")
            return False
        self._document.mark_saved(source)
        self.lock_and_add_to_recent()
        warnings = source.save_warnings(self._document.project)
        self._document.status_message.emit(". ".join([f"Saved {path}", *warnings[:1]]))
        if source.left_out and (source.path, source.left_out) != listed:
            show_message(self._window, f"Saved {path}.\n\n{first_lines(source.left_out)}")
        return True

    def _resolve_conflict(self, conflict: ChangedElsewhere, path: Path) -> bool:
        """Ask whether to merge, save elsewhere or overwrite, and return whether it was saved."""
        question = f"{conflict}.\n\nOverwriting keeps their version in {backups_of(path)}."
        is_own = self._document.source is not None and path == self._document.source.path
        answer = choose(self._window, question, *[_MERGE] * is_own, _SAVE_AS, _OVERWRITE)
        if answer == _MERGE:
            return self.reload() and self._save_to(path)
        if answer == _OVERWRITE and self._document.source:
            self._document.source.tracker.allow_overwrite(conflict.files)
            return self._save_to(path)
        return answer == _SAVE_AS and self._save_as()


def commit_typing() -> None:
    """Apply the text being typed in a field, by taking its focus away and giving it back."""
    if widget := QApplication.focusWidget():
        widget.clearFocus()
        widget.setFocus()
