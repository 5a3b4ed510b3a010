"""Choosing names, ids and paths that are not taken yet."""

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
    """Raise `Unstorable` if a name is empty or taken, in any letter case."""
    if not name:
        raise Unstorable("It needs a name.")
    if name.lower() in map(str.lower, taken):
        raise Unstorable(f"There is {what} called {name} already.")


def slug(name: str) -> str:
    """Return a name in a form that is safe in an id or a file name on any system."""
    return re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:40] or "unnamed"


def free_id(wanted: Id, taken: Container[Id]) -> Id:
    """Return `wanted`, with a number added if it is taken."""
    others = (f"{wanted}-{number}" for number in count(2))
    return wanted if wanted not in taken else next(each for each in others if each not in taken)


def numbered_paths(path: Id, separator: str = "-") -> Iterator[Id]:
    """Yield `a.png`, `a-2.png`, `a-3.png` and so on."""
    yield path
    wanted = PurePosixPath(path)
    for number in count(2):
        yield str(wanted.with_stem(f"{wanted.stem}{separator}{number}"))


def new_asset(project: Project, path: Id, content: bytes) -> Asset:
    """Return an asset for this content, at `path` or a numbered one if another file is there."""
    taken, paths = _by_folded_path(project.assets), numbered_paths(path)
    path = next(paths)
    while (there := taken.get(caseless_path(path))) and there.read() != content:
        path = next(paths)
    return there or Asset.from_bytes(path, content)


@identity_cache(keep=1)
def _by_folded_path(assets: Table[Asset]) -> dict[str, Asset]:
    """Return the assets by caseless path, as Windows and macOS compare paths."""
    return {caseless_path(asset.id): asset for asset in assets}
