"""Finds what only a model's text names: scripts, included files, art and models."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import cache

from engine.model.animation import Animation
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.commands import Script
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, with_dependencies
from formats.naming import numbered_paths
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_model import MODELS_NAMED
from formats.openbor.source_text import (
    encode_source,
    not_in_fields,
    parse_source,
)
from formats.paths import fold_path

_PATH = re.compile(r"""(?<![\w/\\])data[/\\][^\s"'#,;()]+""", re.IGNORECASE)
_STRING = re.compile(r'"([^"\r\n]+)"')
_SPAWNED = re.compile(r'(?:entry\s*\(\s*"name"\s*,|(?:load|spawn|projectile)\w*\s*\()\s*"([^"]+)"')
_TEXT_ENDINGS = (".c", ".h", ".txt")


class ModelLinks:
    """Finds the files and models that texts name in one project."""

    def __init__(self, project: Project, known: Container[Id] = ()) -> None:
        """Models that are `known` are not reported: the text's name finds them where it goes."""
        self._project, self._files, self._known = project, ProjectFiles(project), known
        self.text = cache(self._text)

    def key(self, written: str) -> Id:
        return self._files.asset_id(self._files.image(self._files.key(written)))

    def named_by(self, value: Object | Animation) -> list[Reference]:
        """Return what the value's text names beyond its fields, through any number of scripts."""
        parts = value.animations if isinstance(value, Object) else [value]
        own = value.source if isinstance(value, Object) else ()
        lines = [*own, *(line for each in parts for line in not_in_fields(each.source))]
        commands = (it for each in parts for frame in each.frames for it in frame.commands)
        lines += [f"@cmd {it.text}" for it in commands if isinstance(it, Script)]
        lines += [it.code for each in parts for it in each.scripts]
        if isinstance(value, Object) and value.fighter:
            lines += [f"{it.event} {it.file}{it.code}" for it in value.fighter.scripts]
        return self.named_in(encode_source(lines).decode(errors="surrogateescape"))

    def named_in(self, text: str) -> list[Reference]:
        project, texts, found = self._project, [text], dict[Reference, None]()
        for each in texts:
            # A shared script may test for many models by name, and needs only those it creates.
            strings = (_STRING if each is text else _SPAWNED).findall(each)
            for name in map(fold_path, (*_models_in(each), *strings)):
                if name in project.objects and name not in self._known:
                    found[Reference(ResourceKind.OBJECTS, name)] = None
            for key in map(self.key, _PATH.findall(each)):
                if (
                    key in project.assets
                    and (file := Reference(ResourceKind.ASSETS, key)) not in found
                ):
                    found[file] = None
                    texts.append(self.text(key))
        return list(found)

    def with_all_they_use(self, wanted: Iterable[Reference]) -> list[Reference]:
        """Return these and all that they use, whether their fields or their texts name it."""
        found, read = list(wanted), set[Id]()
        while True:
            found = with_dependencies(self._project, found)
            unread = [
                it.id for it in found if it.kind is ResourceKind.OBJECTS and it.id not in read
            ]
            if not unread:
                return found
            read.update(unread)
            found += [it for name in unread for it in self.named_by(self._project.objects[name])]

    def with_paths(self, text: str, paths: Mapping[Id, Id]) -> str:
        """Return the text naming the files by their new paths."""

        def path(found: re.Match[str]) -> str:
            key = self.key(found[0])
            return new if (new := paths.get(key, key)) != key else found[0]

        return _PATH.sub(path, text)

    def placed(self, keys: Iterable[Id], into: Project) -> dict[Id, Asset]:
        """Return each file as it goes into another project: renamed if its path is taken there.

        Renaming a header changes the script that includes it, which may then be renamed too.
        """
        options = {key: numbered_paths(fold_path(key)) for key in keys}
        paths = {key: next(each) for key, each in options.items()}
        layout = {fold_path(name) for name in into.module.files} if into.module else set()

        def content(key: Id) -> bytes:
            if text := self.text(key):
                return self.with_paths(text, paths).encode(errors="surrogateescape")
            return self._project.assets[key].read()

        def is_taken(key: Id) -> bool:
            there = into.assets.get(paths[key])
            return there.read() != content(key) if there else paths[key] in layout

        while clashes := [key for key in paths if is_taken(key)]:
            for key in clashes:
                paths[key] = next(it for it in options[key] if it not in paths.values())
        return {key: Asset.from_bytes(path, content(key)) for key, path in paths.items()}

    def _text(self, key: Id) -> str:
        is_text = key.lower().endswith(_TEXT_ENDINGS)
        return self._project.assets[key].read().decode(errors="surrogateescape") if is_text else ""


def _models_in(text: str) -> list[str]:
    lines = parse_source([text]) if text else ()
    return [word for it in lines for word in it.words[MODELS_NAMED.get(it.command, slice(0))]]
