"""Checks for sprites, sounds and objects that an animation uses and the document lacks."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from posixpath import basename, splitext
from typing import Any

from editor.checks.objects.report import animation_problem
from editor.checks.problem import Fix, Problem, is_later_game
from editor.edits.objects.library import replace_reference
from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in
from formats.registry import room_format

MOST_OBJECTS = 8192
"""The size of the per-object caches."""

_NOUNS = {
    ResourceKind.ASSETS: "sprite",
    ResourceKind.SOUNDS: "sound",
    ResourceKind.OBJECTS: "object",
}
_REMOVALS = {
    ResourceKind.ASSETS: "Show nothing there",
    ResourceKind.SOUNDS: "Remove it",
    ResourceKind.OBJECTS: "Remove it",
}


def check(project: Project, obj: Object) -> Iterator[Problem]:
    """Yield a problem at each missing resource's first use. Its fix covers all animations."""
    for named, animation in first_uses(obj).items():
        table = named.kind.table_in(project)
        row = table.get(named.id)
        has_no_file = (
            named.kind is ResourceKind.SOUNDS and row and not _has_any_file(project, row.files)
        )
        # Old modules write 0 for no model.
        is_none = obj.fighter is not None and named == (ResourceKind.OBJECTS, "0")
        if is_none or (row is not None and not has_no_file):
            continue
        is_sound = named.kind is ResourceKind.SOUNDS
        if is_sound and row is None and is_outside_sound(project, named.id):
            continue
        likely = "" if has_no_file else _likely_match(table, named.id)
        label = f"Use {likely}" if likely else _REMOVALS[named.kind]
        fault = (
            f"the file of the sound {row.name}" if row else f"the {_NOUNS[named.kind]} {named.id}"
        )
        frame = next((n for n, it in enumerate(animation.frames) if named in references_in(it)), 0)
        fix = Fix(label, partial(replace_reference, old=named, new=likely))
        problem = animation_problem(
            obj, animation, f"{fault} is missing", fix, frame, subject=named.id
        )
        cause, place = f"missing {named.id}", f"{obj.name}, {animation.name}"
        if is_sound and _is_numbered(named.id) and (is_later_game(project) or not project.sounds):
            # A compiled level holds only the sounds that its builder ticked.
            cause, place = "missing numbered sounds", named.id
        yield problem._replace(is_warning=is_sound, cause=cause, place=place)


def is_outside_sound(project: Project, sound: Id) -> bool:
    """Return whether it is a game's sound, in a document for a named game that holds none of those.

    Tomb Editor keeps its sounds apart from its projects and libraries, and an export for a later
    game, which plays only its own samples, says that it leaves the project's out.
    """
    is_named = bool(project.game or is_later_game(project)) and _is_numbered(sound)
    return is_named and not any(_is_numbered(it.id) for it in project.sounds)


def _is_numbered(sound: Id) -> bool:
    return room_format().game_number("sound", sound) is not None


@identity_cache(keep=MOST_OBJECTS)
def first_uses(obj: Object) -> dict[Reference, Animation]:
    """Return the first animation that names each sprite, sound and object."""
    uses: dict[Reference, Animation] = {}
    for animation in obj.animations:
        for named in references_in(animation):
            uses.setdefault(named, animation)
    return uses


def _has_any_file(project: Project, files: tuple[Id, ...]) -> bool:
    return not files or any(file in project.assets for file in files)


@identity_cache(keep=1024)
def _likely_match(table: Table[Any], missing_id: Id) -> Id:
    """Return the id with that name in another folder or format, or a close word, or ""."""
    if "/" not in missing_id:
        is_numbered = missing_id[-1].isdecimal()
        close = (
            [] if is_numbered else get_close_matches(missing_id, [it.id for it in table], 1, 0.8)
        )
        return close[0] if close else ""
    alike = _by_stem(table).get(_stem(missing_id), [])
    return next(iter(get_close_matches(missing_id, alike, 1, 0.8)), "")


@identity_cache(keep=4)
def _by_stem(table: Table[Any]) -> dict[str, list[Id]]:
    rows: dict[str, list[Id]] = {}
    for row in table:
        rows.setdefault(_stem(row.id), []).append(row.id)
    return rows


def _stem(path: Id) -> str:
    return splitext(basename(path))[0].lower()
