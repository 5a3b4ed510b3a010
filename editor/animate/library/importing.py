"""Imports art and sounds from files that are chosen or dropped on the workspace."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from editor.animate.context import AnimateContext
from editor.animate.library.actions import LibraryActions
from editor.animate.library.changes import apply_and_select
from editor.animate.library.import_dialog import ImportDialog
from editor.animate.library.tree import LibraryTree
from editor.edits.existing_art import with_new_files
from editor.edits.objects import art, library
from editor.edits.objects.commands import add_command
from editor.edits.objects.library import LibraryResult
from editor.edits.paths import Refused
from editor.widgets.dialogs import showing_errors
from editor.widgets.file_dialogs import choose_files
from editor.widgets.jobs import run_job
from engine.model.commands import PlaySound
from engine.model.project import Project
from formats.progress import Progress, with_progress
from formats.registry import format_of
from formats.source import Feature
from formats.sprites.aseprite import is_sheet
from formats.sprites.frames import read_asset
from formats.sprites.reading import IMAGE_ENDINGS, SHEET_ENDING, read_reels
from formats.sprites.sounds import SOUND_ENDINGS, read_sound

_ART_ENDINGS = (*IMAGE_ENDINGS, SHEET_ENDING)


class Importer(QObject):
    """Runs the Import Art and Import Sounds commands, and accepts dropped files."""

    def __init__(
        self, context: AnimateContext, library_tree: LibraryTree, commands: LibraryActions
    ) -> None:
        super().__init__(library_tree)
        self._context, self._document = context, context.document
        self._tree, self._commands = library_tree, commands

    def accept_drops_on(self, widget: QWidget) -> None:
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Import dropped art and sounds. Other files pass to the window, which opens them."""
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths or not all(map(_is_art, paths)):
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            # A dialog opened during the drop would block the program that the files came from.
            QTimer.singleShot(0, self, partial(self._import, paths))
        return True

    def choose_art(self) -> None:
        description = "Images and Aseprite JSON"
        self._import(choose_files(self._tree, "Import art", description, _ART_ENDINGS))

    def choose_sounds(self) -> None:
        self._import(choose_files(self._tree, "Import sounds", "Sounds", SOUND_ENDINGS))

    def _import(self, paths: list[Path]) -> None:
        self._context.stop()
        sounds = [path for path in paths if path.suffix.lower() in SOUND_ENDINGS]
        with showing_errors(self._tree, "imported"):
            images = [path for path in paths if path not in sounds]
            if images and not (sounds and all(map(_is_stray_json, images))):
                self._import_art(images)
            if sounds:
                self._import_sounds(sounds)

    def _import_art(self, paths: list[Path]) -> None:
        document, conventions = self._document, self._document.conventions
        if reason := document.cannot_store(Feature.SPRITES):
            raise Refused(reason)
        sequences = run_job(self._tree, "Reading images", partial(read_reels, paths))
        files = [Path(it.file.id) for sequence in sequences for it in sequence.frames if it.file]
        project, obj = with_new_files(document.project, document.source, files), document.object
        if obj is None or obj.bones or obj.billboards:
            blank = library.blank_object(project)
            if not (
                named := self._commands.ask_object(
                    "New object for the art", blank, sequences[0].name
                )
            ):
                return
            project, added, *_ = library.add_object(project, conventions, blank, *named)
            obj = project.objects[added]
        palette_reason = document.cannot_store(Feature.TRUE_COLOUR)
        dialog = ImportDialog(self._tree, project, conventions, obj, sequences, palette_reason)
        chosen, options = (dialog.chosen() if dialog.exec() else []), dialog.options()
        dialog.deleteLater()
        on_disk = document.source.project.assets if document.source else ()

        def work(progress: Progress) -> LibraryResult:
            made = LibraryResult(project, obj.id)
            for sequence in with_progress(chosen, "Importing", progress):
                made = art.import_sprite_sequence(
                    made.project, conventions, obj.id, sequence, options
                )
            return made._replace(project=art.without_unused_images(made.project, obj, on_disk))

        if chosen:
            apply_and_select(document, "Import art", run_job(self._tree, "Importing", work))
            self._tree.search.clear()
            self._tree.show_object(False)

    def _import_sounds(self, paths: list[Path]) -> None:
        """Import sounds. A single sound is also added to the current frame, if it can be."""
        document, conventions = self._document, self._document.conventions

        def work(project: Project, progress: Progress) -> tuple[Project, str]:
            project = with_new_files(project, document.source, paths)
            for path in with_progress(paths, "Importing sounds", progress):
                sound, file = read_sound(path)
                project, added = art.add_sound(
                    project, conventions, sound, [file], read_asset(path)
                )
            return project, added

        project, sound = run_job(self._tree, "Importing sounds", partial(work, document.project))
        animation, frame, command = document.animation, document.selection.frame, PlaySound(sound)
        note = f"Imported {len(paths)} sounds. Add Sound puts one on a frame."
        if len(paths) == 1:
            note = f"Imported {project.sounds[sound].name}."
            shown = None if self._tree.shows_object else document.frame
            if (
                animation
                and shown
                and not conventions.command_disabled_reason(animation, frame, command)
            ):
                project = self._context.edit(lambda it: add_command(it, frame, command))(project)
                note += f" It plays on frame {frame}."
        document.apply("Import sound", lambda _: project)
        document.status_message.emit(note)
        self._context.play_sound(sound)


def _is_stray_json(path: Path) -> bool:
    return path.suffix.lower() == SHEET_ENDING and not is_sheet(path)


def _is_art(path: Path) -> bool:
    is_candidate = path.is_dir() or path.suffix.lower() in (*_ART_ENDINGS, *SOUND_ENDINGS)
    return is_candidate and format_of(path) is None
