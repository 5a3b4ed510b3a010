"""Marks a model whose old name or remap numbers may be left in scripts.

A string or a number there may mean something else, so it is not changed. The mark is a comment in
the model's text, and Problems lists it until it is marked as checked.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from editor.edits.objects.script_code import command_texts, named_texts
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.script_files import script_files
from engine.model.source_text import script_spans
from formats.phrases import first_few
from formats.registry import text_format

_NOTE = "# check scripts: "
_USES_REMAP = re.compile(r'"(?:map|colou?rmap|remap|[fk]o?map|hmap[lu]?|dying2?)"', re.IGNORECASE)


def with_old_name_marked(project: Project, obj: Object, name: str) -> Object:
    """Return the renamed model, marked if any script has its old name as a string."""
    places = [place for place, code in _scripts(project) if f'"{name.lower()}"' in code.lower()]
    return _marked(obj, f"it was renamed, so check the name {name}", places)


def with_removed_remap_marked(project: Project, obj: Object, number: int) -> Object:
    """Return the model, marked if its own scripts, or those that name it, use a remap's number."""
    own, name = {*named_texts(project, obj), _code_of(obj)}, f'"{obj.name.lower()}"'
    places = [
        place
        for place, code in _scripts(project)
        if _USES_REMAP.search(code) and (code in own or name in code.lower())
    ]
    for stage in project.stages:
        for entry in re.split(r"(?im)^[ \t]*spawn[ \t]+", "".join(stage.source))[1:]:
            if entry.lower().split()[:1] == [obj.name.lower()] and _USES_REMAP.search(entry):
                places.append(stage.id)
    return _marked(obj, f"remap {number} was removed, so check the remap numbers", places)


def unchecked_notes(obj: Object) -> list[str]:
    """Return what each of a model's marks says."""
    return [it.removeprefix(_NOTE).strip() for it in obj.source if it.startswith(_NOTE)]


def without_note(obj: Object, note: str) -> Object:
    return replace(obj, source=tuple(it for it in obj.source if it.strip() != _NOTE + note))


def _marked(obj: Object, what: str, places: list[str]) -> Object:
    if not places:
        return obj
    note = f"{_NOTE}{what} in {first_few([*dict.fromkeys(places)], 8)}"
    return text_format().with_header_lines(obj, (note,))


def _scripts(project: Project) -> Iterator[tuple[str, str]]:
    """Yield the place and the code of each model's, stage's and file's scripts."""
    for obj in project.objects:
        yield obj.file or obj.name, _code_of(obj)
    for stage in project.stages:
        yield stage.id, _inline_code("".join(stage.source))
    links = text_format().links(project)
    for asset in script_files(project):
        yield asset.id, links.text(asset.id)


def _code_of(obj: Object) -> str:
    hooks = obj.fighter.scripts if obj.fighter else ()
    blocks = (script.code for it in obj.animations for script in it.scripts)
    commands = (text for it in obj.animations for text in command_texts(it))
    return "\n".join([*(hook.code for hook in hooks), *blocks, *commands])


def _inline_code(text: str) -> str:
    # A script may begin after a command, as in `onspawnscript @script`.
    text = re.sub(r"(?i)(?<=script)[ \t]+(?=@script)", "\n", text)
    return "\n".join(text[start:end] for start, end in script_spans(text))
