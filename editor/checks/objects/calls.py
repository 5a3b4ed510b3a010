"""Checks for calls to a function that the module has, but not in the model's animationscript.

A function that no script file defines may be one of OpenBOR's own, and is not reported.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from editor.checks.objects.missing import MOST_OBJECTS
from editor.checks.objects.report import animation_problem
from editor.checks.problem import Problem
from editor.edits.objects.script_code import animation_calls, functions_in, named_texts, tokens_of
from engine.model.animation import Animation
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.project import ModuleLayout, Project
from engine.model.scripts import Hook
from formats.errors import FormatError


def check(project: Project, obj: Object) -> Iterator[Problem]:
    if not (files := _function_files(project.assets)) or "subclass" in obj.unsimulated:
        return
    hooks = obj.fighter.scripts if obj.fighter else ()
    for animation in obj.animations:
        for name in sorted(_called(animation) & files.keys()):
            known = _known_names(project.assets, project.module, hooks)
            if known is not None and name not in known:
                fault = f"it calls {name}, which is in {files[name]} but not in its animationscript"
                problem = animation_problem(obj, animation, fault, None)
                yield problem._replace(cause=f"{obj.id} {fault}", place=animation.name)


@identity_cache(keep=2**16)
def _called(animation: Animation) -> set[str]:
    return {it.function for it in animation_calls(animation)}


@identity_cache(keep=4)
def _function_files(assets: Table[Asset]) -> dict[str, Id]:
    """Return the script file that defines each function."""
    files: dict[str, Id] = {}
    for asset in assets:
        if asset.id.lower().endswith((".c", ".h")):
            with suppress(FormatError):
                files |= dict.fromkeys(functions_in(asset.read().decode("latin-1")), asset.id)
    return files


@identity_cache(keep=MOST_OBJECTS)
def _known_names(
    assets: Table[Asset], module: ModuleLayout | None, hooks: tuple[Hook, ...]
) -> set[str] | None:
    """Return the functions and macros of a model's animationscript, or None if it is unreadable."""
    project = Project("", "", assets=assets, module=module)
    with suppress(FormatError):
        own = tuple(it for it in hooks if it.event == "animationscript")[-1:]
        header = Object("", "", fighter=Fighter(scripts=own))
        code = "\n".join([*(it.code for it in own), *named_texts(project, header)])
        tokens = tokens_of(code)
        macros = (name for word, name in pairwise(tokens) if word == "define")
        return {*functions_in(code), *macros}
    return None
