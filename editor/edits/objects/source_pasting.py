"""Brings along what only a pasted model's text names: scripts, included files, art and models."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.objects import SCRIPTS, Object
from engine.model.project import Project
from engine.model.references import Reference, Shelf, with_all_they_use
from engine.model.source_text import source_lines
from formats.naming import numbered_paths
from formats.openbor.folder import ModuleFiles
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_model import MODELS_NAMED, read_model
from formats.openbor.remarks import Remarks
from formats.openbor.source_text import (
    copied_source,
    encode,
    inlined,
    model_lines,
    not_in_fields,
    own_text,
    parse,
)
from formats.openbor.text import line_end_of
from formats.paths import fold_path

Value = TypeVar("Value", Object, Animation)

_PATH = re.compile(r"""(?<![\w/\\])data[/\\][^\s"'#,;()]+""", re.IGNORECASE)
_STRING = re.compile(r'"([^"\r\n]+)"')
_SPAWNED = re.compile(r'(?:entry\s*\(\s*"name"\s*,|(?:load|spawn|projectile)\w*\s*\()\s*"([^"]+)"')
_DEFINITION = re.compile(r"\b(?:void|int|float|char)\s+(\w+)\s*\(")
_TEXT_ENDINGS = (".c", ".h", ".txt")


class TextLinks:
    """Finds the files and models that texts name in one project."""

    def __init__(self, project: Project, known: Container[Id] = ()) -> None:
        """Models that are `known` are not reported: the text's name finds them where it goes."""
        self._project, self._files, self._known = project, ProjectFiles(project), known
        self.text = cache(self._text)

    def key(self, written: str) -> Id:
        return self._files.image(self._files.key(written))

    def named_by(self, value: Object | Animation) -> list[Reference]:
        """Return what the value's text names beyond its fields, through any number of scripts."""
        parts = value.animations if isinstance(value, Object) else [value]
        own = value.source if isinstance(value, Object) else ()
        lines = [*own, *(line for each in parts for line in not_in_fields(each.source))]
        return self.named_in(encode(lines).decode(errors="surrogateescape"))

    def named_in(self, text: str) -> list[Reference]:
        project, texts, found = self._project, [text], dict[Reference, None]()
        for each in texts:
            # A shared script may test for many models by name, and needs only those it creates.
            strings = (_STRING if each is text else _SPAWNED).findall(each)
            for name in map(fold_path, (*_models_in(each), *strings)):
                if name in project.objects and name not in self._known:
                    found[Reference(Shelf.OBJECTS, name)] = None
            for key in map(self.key, _PATH.findall(each)):
                if key in project.assets and (file := Reference(Shelf.ASSETS, key)) not in found:
                    found[file] = None
                    texts.append(self.text(key))
        return list(found)

    def with_all_they_use(self, wanted: Iterable[Reference]) -> list[Reference]:
        """Return these and all that they use, whether their fields or their texts name it."""
        found, read = list(wanted), set[Id]()
        while True:
            found = with_all_they_use(self._project, found)
            unread = [it.id for it in found if it.shelf is Shelf.OBJECTS and it.id not in read]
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
        return {key: Asset.holding(path, content(key)) for key, path in paths.items()}

    def _text(self, key: Id) -> str:
        is_text = key.lower().endswith(_TEXT_ENDINGS)
        return self._project.assets[key].read().decode(errors="surrogateescape") if is_text else ""


def with_text(value: Value, change: Callable[[str], str]) -> Value:
    """Return the object or animation with all of its text changed."""
    source = source_lines(change(encode(value.source).decode(errors="surrogateescape")))
    if isinstance(value, Object):
        animations = Table(with_text(each, change) for each in value.animations)
        return replace(value, source=source, animations=animations)
    return replace(value, source=source)


def script_line(project: Project, obj: Object) -> tuple[str, ...]:
    """Return the object's `animationscript` line, if it has one."""
    lines = model_lines(obj, ProjectFiles(project)) if obj.source else []
    return tuple(line.text for line in lines if line.command == "animationscript")[-1:]


def script_functions(project: Project, obj: Object) -> set[str]:
    """Return the functions that its `animationscript` defines, includes or imports."""
    links = TextLinks(project)
    named = links.named_in("".join(script_line(project, obj)))
    texts = (links.text(it.id) for it in named if it.shelf is Shelf.ASSETS)
    return {name for text in texts for name in _DEFINITION.findall(text)}


def with_header_lines(obj: Object, lines: tuple[str, ...]) -> Object:
    """Return the object with these lines under its `name` line."""
    source = obj.source or (f"name {obj.name}\n",)
    own = parse(source)
    place = next((at + 1 for at, line in enumerate(own) if line.command == "name"), 0)
    added = (line.strip() + line_end_of(own) for line in lines)
    return replace(obj, source=(*source[:place], *added, *source[place:]))


def standalone(project: Project, animation: Animation) -> Animation:
    """Return it with its included lines copied in, and without those about its whole model."""
    lines = inlined(ProjectFiles(project).lines_of(encode(animation.source)))
    return replace(animation, source=copied_source(own_text(lines)))


def with_unsimulated(obj: Object, source: tuple[str, ...]) -> Object:
    """Return the object listing what these lines ask for as well."""
    more = read_model("", parse(source), Remarks(ModuleFiles())).unsimulated
    names = sorted({*obj.unsimulated, *more}, key=lambda name: (name != SCRIPTS, name))
    return replace(obj, unsimulated=tuple(names))


def _models_in(text: str) -> list[str]:
    lines = parse([text]) if text else ()
    return [word for it in lines for word in it.words[MODELS_NAMED.get(it.command, slice(0))]]
