"""Where recordings are kept: in a project's recordings/, or in that of a game file's sidecar."""

from collections.abc import Iterable
from pathlib import Path

from engine.model.base import Table
from engine.model.recording import Recording
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.io.files import in_sidecar, read_file
from formats.io.journal import digest_of
from formats.io.sidecar import sidecar_of
from formats.limits import LARGEST_TEXT
from formats.recordings.text import ENDING, decode, encode
from formats.source import LoadWarning

PATTERN = f"recordings/*{ENDING}"


def file_name(recording: Recording) -> str:
    return PATTERN.replace("*", recording.id)


def read_recording(file: Path) -> Recording:
    return decode(read_file(file, LARGEST_TEXT), file)


def read_sidecar_recordings(
    document: Path, tracker: FileTracker
) -> tuple[Table[Recording], list[LoadWarning]]:
    """Return the recordings in a document's sidecar, and a warning for each unreadable one."""
    found, unread = [], []
    for name in _sidecar_names(document):
        try:
            file = in_sidecar(document, name)
            found.append(decode(tracker.read(file, LARGEST_TEXT), file))
        except FormatError as error:
            tracker.watch(sidecar_of(document) / name)
            unread.append(
                LoadWarning(f"{sidecar_of(document).name}/{name}", error.line, error.cause)
            )
    return Table(Table(found).by_id()), unread


def added_sidecar_recordings(document: Path, tracker: FileTracker) -> list[Path]:
    """Return the recording files that others have added to the sidecar since it was read."""
    files = (sidecar_of(document) / name for name in _sidecar_names(document))
    return [file for file in files if not tracker.is_tracked(file)]


def sidecar_recording_changes(
    document: Path, recordings: Iterable[Recording], tracker: FileTracker
) -> dict[Path, bytes | None]:
    """Return what a save has to write or remove: the recordings that were edited here.

    Damaged files stay, and so does whatever others have added, changed or deleted.
    """
    wanted = {file_name(recording): recording for recording in recordings}
    changes: dict[Path, bytes | None] = {}
    for name in _sidecar_names(document):
        try:
            file = in_sidecar(document, name)
            on_disk = decode(content := read_file(file, LARGEST_TEXT), file)
        except FormatError:
            continue
        if on_disk == wanted.get(name):
            del wanted[name]
            if tracker.last_digest(file) != digest_of(content):
                tracker.record_written({file: content})
        elif name not in wanted and tracker.last_digest(file):
            changes[file] = None
    for name, recording in wanted.items():
        file, content = in_sidecar(document, name), encode(recording)
        if tracker.last_digest(file) != digest_of(content) or not document.exists():
            changes[file] = content
    return changes


def _sidecar_names(document: Path) -> list[str]:
    folder = sidecar_of(document)
    files = (file for file in folder.glob(PATTERN) if not file.name.startswith("."))
    return sorted(file.relative_to(folder).as_posix() for file in files)
