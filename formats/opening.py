"""Opening a file or folder in whichever format it has."""

from pathlib import Path

from formats.errors import FormatError
from formats.io.files import recover_interrupted_save, reporting_os_errors
from formats.progress import Progress, no_progress
from formats.recordings.text import ENDING as RECORDING_ENDING
from formats.registry import all_formats, format_of
from formats.source import Source


def open_path(path: Path, progress: Progress = no_progress) -> Source:
    """Open a project, level or module. Raise `FormatError` if it cannot be read."""
    with reporting_os_errors(path, "read"):
        source = _open(path.absolute(), progress)
    progress("Opening", 1, 1)  # The last chance to cancel.
    return source


def _open(path: Path, progress: Progress) -> Source:
    if not path.exists():
        raise FormatError(path, "there is no such file or folder")
    if path.is_dir():
        recover_interrupted_save(
            path
        )  # A first save that was cut short leaves what only looks like a document.
    if found := format_of(path):
        return found.open(path, progress)
    if path.suffix.lower() == RECORDING_ENDING:
        raise FormatError(path, "is a recording. Open its level first, and then this from there")
    *others, last = filter(None, (it.description for it in all_formats()))
    raise FormatError(path, f"this is not {', '.join(others)} or {last}")
