"""Art and sounds from files that are chosen, or dropped on the workspace."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from editor.animate.context import AnimateContext
from editor.animate.library.actions import LibraryActions
from editor.animate.library.changes import show
from editor.animate.library.import_dialog import ImportDialog
from editor.animate.library.tree import LibraryTree
from editor.edits.existing_art import with_new_files
from editor.edits.objects import art, library
from editor.edits.objects.commands import add_command
from editor.edits.objects.library import Made
from editor.edits.paths import Refused
from editor.widgets.art_files import choose_files
from editor.widgets.dialogs import complaining
from editor.widgets.jobs import run_job
from engine.model.commands import PlaySound
from engine.model.project import Project
from formats.openbor.folder import find_root
from formats.progress import Progress, tracked
from formats.project.parts import INDEX
from formats.source import Feature
from formats.sprites.aseprite import is_sheet
from formats.sprites.cels import read_asset
from formats.sprites.reading import IMAGE_ENDINGS, SHEET_ENDING, read_reels
from formats.sprites.sounds import SOUND_ENDINGS, read_sound

_ART_ENDINGS = (*IMAGE_ENDINGS, SHEET_ENDING)


class Importer(QObject):
    def __init__(self, desk: AnimateContext, shelf: LibraryTree, librarian: LibraryActions) -> None:
        super().__init__(shelf)
        self._desk, self._document = desk, desk.document
        self._shelf, self._librarian = shelf, librarian

    def take_drops_on(self, widget: QWidget) -> None:
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """What is no art goes on to the window, which opens it."""
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths or not all(map(_is_art, paths)):
            return False
        event.acceptProposedAction()
        if event.type() == QEvent.Type.Drop:
            # A question asked from within the drop would hold up the program that it came from.
            QTimer.singleShot(0, self, partial(self._import, paths))
        return True

    def choose_art(self) -> None:
        what = "Pictures and Aseprite's JSON"
        self._import(choose_files(self._shelf, "Import art", what, _ART_ENDINGS))

    def choose_sounds(self) -> None:
        self._import(choose_files(self._shelf, "Import sounds", "Sounds", SOUND_ENDINGS))

    def _import(self, paths: list[Path]) -> None:
        self._desk.stop()
        sounds = [path for path in paths if path.suffix.lower() in SOUND_ENDINGS]
        with complaining(self._shelf, "imported"):
            pictures = [path for path in paths if path not in sounds]
            if pictures and not (sounds and all(map(_is_stray_json, pictures))):
                self._import_art(pictures)
            if sounds:
                self._import_sounds(sounds)

    def _import_art(self, paths: list[Path]) -> None:
        document, conventions = self._document, self._document.conventions
        if obstacle := document.cannot_store(Feature.SPRITES):
            raise Refused(obstacle)
        reels = run_job(self._shelf, "Reading pictures", partial(read_reels, paths))
        files = [Path(cel.file.id) for reel in reels for cel in reel.cels if cel.file]
        project, obj = with_new_files(document.project, document.source, files), document.object
        if obj is None or obj.bones or obj.billboards:
            blank = library.blank_object(project)
            if not (
                named := self._librarian.ask_object("New object for the art", blank, reels[0].name)
            ):
                return
            project, added, *_ = library.add_object(project, conventions, blank, *named)
            obj = project.objects[added]
        why_indexed = document.cannot_store(Feature.TRUE_COLOUR)
        dialog = ImportDialog(self._shelf, project, conventions, obj, reels, why_indexed)
        chosen, how = (dialog.chosen() if dialog.exec() else []), dialog.intake()
        dialog.deleteLater()
        on_disk = document.source.project.assets if document.source else ()

        def work(progress: Progress) -> Made:
            made = Made(project, obj.id)
            for reel in tracked(chosen, "Importing", progress):
                made = art.import_reel(made.project, conventions, obj.id, reel, how)
            return made._replace(project=art.without_replaced(made.project, obj, on_disk))

        if chosen:
            show(document, "Import art", run_job(self._shelf, "Importing", work))
            self._shelf.search.clear()
            self._shelf.show_object(False)

    def _import_sounds(self, paths: list[Path]) -> None:
        """A single one is put on the current frame, if that has room for it."""
        document, conventions = self._document, self._document.conventions

        def work(project: Project, progress: Progress) -> tuple[Project, str]:
            project = with_new_files(project, document.source, paths)
            for path in tracked(paths, "Importing sounds", progress):
                sound, file = read_sound(path)
                project, added = art.add_sound(
                    project, conventions, sound, [file], read_asset(path)
                )
            return project, added

        project, sound = run_job(self._shelf, "Importing sounds", partial(work, document.project))
        animation, frame, command = document.animation, document.selection.frame, PlaySound(sound)
        note = f"Imported {len(paths)} sounds. Add Sound puts one on a frame."
        if len(paths) == 1:
            note = f"Imported {project.sounds[sound].name}."
            shown = None if self._shelf.shows_object else document.frame
            if animation and shown and not conventions.why_not(animation, frame, command):
                project = self._desk.edit(lambda it: add_command(it, frame, command))(project)
                note += f" It plays on frame {frame}."
        document.apply("Import sound", lambda _: project)
        document.noted.emit(note)
        self._desk.hear(sound)


def _is_stray_json(path: Path) -> bool:
    return path.suffix.lower() == SHEET_ENDING and not is_sheet(path)


def _is_art(path: Path) -> bool:
    if path.is_dir():
        return not (path / INDEX).is_file() and find_root(path) is None
    return path.name != INDEX and path.suffix.lower() in (*_ART_ENDINGS, *SOUND_ENDINGS)
