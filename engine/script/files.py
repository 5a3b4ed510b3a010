"""The files that scripts can read: a project's assets, and nothing else."""

import unicodedata
from codecs import BOM_UTF8
from functools import cached_property, lru_cache
from posixpath import normpath

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.script.errors import Place, ScriptError
from engine.script.tokens import Section, sections_of

MAX_SCRIPT_BYTES = 4 << 20


def file_key(written: str) -> str:
    """Return one spelling for all the ways in which a script may write a path."""
    return unicodedata.normalize("NFC", normpath(written.replace("\\", "/")).lower())


class ModuleFiles:
    """Looks paths up among the assets. A path is only ever a key, so it cannot lead elsewhere."""

    def __init__(self, assets: Table[Asset]) -> None:
        self._assets = assets
        self._sections: dict[str, list[Section]] = {}
        self.marked: set[Id] = set()
        """The scripts read so far that begin with a byte order mark."""

    def find(self, path: str) -> Asset | None:
        key = file_key(path)
        return self._assets.get(key) or self._respelled.get(key)

    def read(self, path: str) -> bytes | None:
        """Return a file's bytes, or None if the module has no such file that can be read."""
        asset = self.find(path)
        try:
            return asset.read() if asset else None
        except Exception:  # Each format has its own error for a file that is gone or refused.
            return None

    def sections(self, path: str, named_at: Place) -> list[Section]:
        """Return a script file's tokens. Raises `ScriptError` if it is missing."""
        if path not in self._sections:
            asset, content = self.find(path), self.read(path)
            if asset is None or content is None:
                why = "cannot be read" if asset else "is missing"
                raise ScriptError(f"the script {path} {why}", named_at)
            if len(content) > MAX_SCRIPT_BYTES:
                raise ScriptError(f"the script {path} is too large", named_at)
            if content.startswith(BOM_UTF8):
                self.marked.add(asset.id)
            text = content.decode(errors="surrogateescape")
            self._sections[path] = cached_sections(text, Place(asset.id, 1))
        return self._sections[path]

    @cached_property
    def _respelled(self) -> dict[str, Asset]:
        unusual = (it for it in self._assets if not (it.id.isascii() and it.id.islower()))
        return {file_key(asset.id): asset for asset in unusual}


cached_sections = lru_cache(maxsize=1024)(sections_of)
