"""Hot reload of images and sounds that another program has changed.

That is no edit, so there is nothing to save or to undo.
"""

from pathlib import Path

from editor.document.document import Document
from formats.io.file_tracker import stamp_of


def reload_assets(document: Document, files: set[Path]) -> None:
    """Replace each asset whose file is among these, unless our own save wrote that file."""
    if (source := document.source) is None or not files:
        return
    root, own = source.path.resolve(), source.tracker.stamps(source.path)
    names = (it.relative_to(root) for it in files if it.is_relative_to(root) and it.is_file())
    theirs = (it for it in names if own.get(str(source.path / it)) != stamp_of(root / it))
    reloaded = source.reload_assets(sorted(it.as_posix() for it in theirs))
    if fresh := [asset for asset in reloaded if asset.id in document.saved.assets]:
        document.replace_assets(fresh)
        more = f" and {len(fresh) - 1} more" if len(fresh) > 1 else ""
        document.status_message.emit(f"Reloaded {fresh[0].id}{more}.")
