"""The guard that keeps every command, export and Save As from writing over what it reads."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from engine.model.base import Table
from formats.errors import FormatError
from formats.exporter import Exporter, ExportJob
from formats.io.files import reporting_os_errors
from formats.io.sidecar import sidecar_of
from formats.progress import Progress, no_progress
from formats.source import Source

_SIGNATURES: dict[str, bytes | tuple[bytes, ...]] = {
    ".csv": b"tick,",
    ".png": b"\x89PNG",
    ".xml": (b"<?xml", b"<testsuite"),
    ".glb": b"glTF",
    ".pak": b"PACK",
    ".prj2": b"PRJ2",
    ".wad2": b"WAD2",
    ".phd": b"\x20\0\0\0",
    ".tr2": (b"\x2d\0\0\0", b"\x38\0\x18\xff"),
}
"""How the files that we write begin, by their usual ending."""


def require_same_kind(output: Path, *endings: str) -> None:
    """Raise `FormatError` if `output` is a file of another kind than those endings stand for.

    An earlier output with an ending of the user's own is known by its first bytes.
    """
    if output.is_file() and _real(output).suffix.lower() not in endings:
        with reporting_os_errors(output, "read"), output.open("rb") as file:
            head = file.read(16)
        if head and not any(head.startswith(_SIGNATURES.get(it, ())) for it in endings):
            cause = f"is not a {endings[0]} file, and would be replaced by one"
            raise FormatError(output, f"{cause}. Choose another name, or delete it first")


def require_separate(output: Path, source: Source | None, inputs: Iterable[Path] = ()) -> None:
    """Raise `FormatError` if writing `output` would change the document or one of `inputs`.

    A report may lie in a document's folder, as long as it is outside the document's own parts.
    """
    if any(_is_same(output, each) for each in inputs):
        raise FormatError(output, "is named twice. The output needs a file of its own")
    if source and (_is_same(output, source.path) or _is_part_of(output, source)):
        what = "is" if _is_same(output, source.path) else "is part of"
        raise FormatError(output, f"{what} the document that is being read. Choose another place")


def save_path(path: Path, source: Source | None) -> Path:
    """Return where Save As writes: the document's own path for any other spelling of it."""
    if source and _is_own_path(path, source):
        return source.path
    require_separate(path, source)
    return path


def export(
    exporter: Exporter, job: ExportJob, path: Path, progress: Progress = no_progress
) -> None:
    """Write an export. It may replace the document only whole, and in its own format."""
    source = job.source
    if not (source and _is_own_path(path, source) and exporter.id == source.exporter_id):
        require_separate(path, source)
        if exporter.endings:
            require_same_kind(path, *exporter.endings)
        exporter.write(job, path, progress)
    elif job.object or _lacks_rows(job, source):
        cause = "is the document that is being read, and would lose the rest. Choose another place"
        raise FormatError(path, cause)
    elif source.is_native:  # Unlike a save, this keeps a backup.
        exporter.write(job, source.path, progress)
    else:  # Unlike an export, this leaves nothing out.
        source.save(job.project, source.path, progress)


def _lacks_rows(job: ExportJob, source: Source) -> bool:
    """Return whether the export has fewer levels, objects or other rows than the document."""
    fields = source.project.__struct_fields__
    pairs = ((getattr(job.project, it), getattr(source.project, it)) for it in fields)
    return any(isinstance(whole, Table) and len(kept) < len(whole) for kept, whole in pairs)


def _is_own_path(path: Path, source: Source) -> bool:
    """Return whether a path is the document's. A hard link to it counts as another file."""
    return _real(path) == _real(source.path) or (
        _is_same(path, source.path) and (path.is_dir() or path.stat().st_nlink == 1)
    )


def _is_part_of(output: Path, source: Source) -> bool:
    """Return whether a path is in the document's own folders or its sidecar."""
    document, sidecar = _real(source.path), _real(sidecar_of(source.path))
    names = source.own_folders
    places = _real(output), *_real(output).parents
    # By name first, since a part such as `recordings` may not exist yet.
    if sidecar in places or any(
        it.name.lower() in {*names, ".git"} and _is_same(it.parent, document) for it in places
    ):
        return True
    parts = [it for it in document.glob("*") if it.name.lower() in names]
    owned = {*_identities_under([sidecar, *parts], [document, *document.parents])}
    return not owned.isdisjoint(map(_identity, places))


def _identities_under(paths: list[Path], excluded: list[Path]) -> Iterator[tuple[int, int]]:
    """Yield every file and folder at or below the paths, wherever their links lead."""
    waiting, seen = list[Path | str](paths), set(map(_identity, excluded))
    while waiting:
        path = waiting.pop()
        if (identity := _identity(path)) and identity not in seen:
            seen.add(identity)
            yield identity
            with suppress(OSError), os.scandir(path) as entries:
                waiting += [entry.path for entry in entries]


def _is_same(one: Path, other: Path) -> bool:
    identity = _identity(_real(one))
    return _real(one) == _real(other) or (identity is not None and identity == _identity(other))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _identity(path: Path | str) -> tuple[int, int] | None:
    """Return a file's device and inode numbers, or None if it has none."""
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each file costs more
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else None
