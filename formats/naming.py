"""Names, ids and paths that nothing has yet."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.project import Project
from formats.errors import Unstorable
from formats.paths import caseless_path


def require_new_name(name: str, taken: Sequence[str], what: str) -> None:
    if not name:
        raise Unstorable("It needs a name.")
    if name.lower() in map(str.lower, taken):
        raise Unstorable(f"There is {what} called {name} already.")


def slug(name: str) -> str:
    """As part of an id or of a file's name, on any system."""
    return re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:40] or "unnamed"


def free_id(wanted: Id, taken: Container[Id]) -> Id:
    others = (f"{wanted}-{number}" for number in count(2))
    return wanted if wanted not in taken else next(each for each in others if each not in taken)


def numbered_paths(path: Id, separator: str = "-") -> Iterator[Id]:
    """`a.png`, `a-2.png`, `a-3.png` and so on."""
    yield path
    wanted = PurePosixPath(path)
    for number in count(2):
        yield str(wanted.with_stem(f"{wanted.stem}{separator}{number}"))


def placed(project: Project, path: Id, content: bytes) -> Asset:
    """The asset to hold this content at that path, or beside it. No other file is replaced."""
    taken, paths = _by_folded_path(project.assets), numbered_paths(path)
    path = next(paths)
    while (there := taken.get(caseless_path(path))) and there.read() != content:
        path = next(paths)
    return there or Asset.holding(path, content)


@identity_cache(keep=1)
def _by_folded_path(assets: Table[Asset]) -> dict[str, Asset]:
    """To Windows and macOS, paths that differ only in letter case are one file."""
    return {caseless_path(asset.id): asset for asset in assets}
