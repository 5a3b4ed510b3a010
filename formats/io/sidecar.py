"""Finding the sidecar: the folder beside a level, pak or module for what its format cannot store.

It is `NAME.sectorsmith` for the first document of that name, and says in `owner.txt` which that is.
Any other gets its ending too: `NAME.TUB.sectorsmith`, or `NAME.folder.sectorsmith`.
"""

import glob
import hashlib
from contextlib import suppress
from pathlib import Path

_ENDING = ".sectorsmith"
_OWNER = "owner.txt"
_FOLDER = ".folder"
_LEVELS = (".phd", ".tub", ".tr2")
_DOCUMENT_ENDINGS = (*_LEVELS, ".pak", _FOLDER)


def sidecar_of(document: Path) -> Path:
    """Return the sidecar folder of a document. Neither has to exist."""
    short, long = possible_sidecars(document)
    is_short = not long.is_dir() and _owner_of(short, document) == _ending_of(document)
    return short if is_short else long


def possible_sidecars(document: Path) -> tuple[Path, Path]:
    """Return the folder that is named without the document's ending, and the one with it."""
    stem = _stem_of(document)
    return (
        document.parent / f"{stem}{_ENDING}",
        document.parent / f"{stem}{_ending_of(document)}{_ENDING}",
    )


def owner_file(document: Path, files: list[Path]) -> dict[Path, bytes]:
    """Return the `owner.txt` that has to be written along with these files, if any."""
    short = possible_sidecars(document)[0]
    is_used = short.is_dir() or any(file.is_relative_to(short) for file in files)
    if not is_used or not (owner := _owner_of(short, document)):
        return {}
    if (short / _OWNER).exists() and _named_owner(short).lower() in (owner.lower(), ""):
        return {}
    return {short / _OWNER: f"{owner}\n".encode()}


def file_digest(content: bytes) -> str:
    """Return the digest by which a level's notes know its file under another name."""
    return hashlib.sha256(content).hexdigest()[:16]


def _named_owner(short: Path) -> str:
    with suppress(OSError):
        return (short / _OWNER).read_text("utf-8-sig", errors="replace").strip()
    return ""


def _has_notes_for(short: Path, document: Path) -> bool:
    with suppress(OSError):
        notes = short / "notes.json"
        if document.suffix.lower() in _LEVELS and document.is_file() and notes.is_file():
            return file_digest(document.read_bytes()).encode() in notes.read_bytes()
    return False


def _stem_of(document: Path) -> str:
    return document.name if document.is_dir() else document.stem


def _ending_of(document: Path) -> str:
    return _FOLDER if document.is_dir() or not document.suffix else document.suffix


def _owner_of(short: Path, document: Path) -> str:
    """Return the ending of the document that the folder belongs to, or "" if it is nobody's."""
    own, named = _ending_of(document), _named_owner(short)
    if named == own:
        return own
    namesakes = _namesakes_of(document)
    if named.lower() in _DOCUMENT_ENDINGS:
        # Changing the case of a file's ending does not make it another file.
        if named.lower() == own.lower():
            return named if named in map(_ending_of, namesakes) else own
        is_gone = all(_ending_of(it).lower() != named.lower() for it in namesakes)
        return own if is_gone and _has_notes_for(short, document) else named
    if not namesakes:
        return own if own.lower() in _DOCUMENT_ENDINGS else ""
    if not short.is_dir():
        return ""
    return _ending_of(_likeliest_owner(short, [*namesakes, *filter(Path.exists, [document])]))


def _namesakes_of(document: Path) -> list[Path]:
    """Return the other documents of the same name that have no sidecar with their ending."""
    stem = _stem_of(document)
    return [
        path
        for path in sorted(document.parent.glob(f"{glob.escape(stem)}*"))
        if _stem_of(path) == stem
        and _ending_of(path).lower() in _DOCUMENT_ENDINGS
        and (path.is_file() if path.suffix and not path.is_dir() else _is_document_folder(path))
        and not (document.exists() and path.samefile(document))
        and not possible_sidecars(path)[1].is_dir()
    ]


def _is_document_folder(path: Path) -> bool:
    return (path / "project.json").is_file() or any(path.glob("[Dd][Aa][Tt][Aa]"))


def _likeliest_owner(short: Path, documents: list[Path]) -> Path:
    """Return the owner of a folder of format version 1, which has no `owner.txt`.

    Only a level has a `notes.json`, which was written at the same moment as the level.
    """
    notes = short / "notes.json"
    written = (notes if notes.exists() else short).stat().st_mtime

    def unlikeliness(path: Path) -> tuple[bool, bool, bool, float, str]:
        is_project = (path / "project.json").is_file()
        lacks_notes = notes.exists() and _ending_of(path).lower() not in _LEVELS
        lacks_backup = not any(short.glob(f"backups/*/{glob.escape(path.name)}"))
        gap = abs(path.stat().st_mtime - written)
        return is_project, lacks_notes, lacks_backup and not notes.exists(), gap, path.name

    return min(documents, key=unlikeliness)
