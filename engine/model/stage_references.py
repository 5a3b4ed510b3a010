"""The fields of stages and sets that name objects, or files that are not art."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.scripts import Hook
from engine.model.sets import SelectStep, SkipSelectStep
from engine.model.stage import Entry, MusicChange, Spawn, Stage

OBJECTS_OF_STAGES: dict[type, str] = {
    SelectStep: "allowed_players loads",
    SkipSelectStep: "players",
    Stage: "allowed_players loads",
}
"""For `engine.model.references`."""


def with_other_files(stage: Stage, new_path: Callable[[Id], Id]) -> Stage:
    """Return a stage with new paths for its music, palettes, scripts and loading picture.

    These are no references: they are neither checked nor converted as pictures are.
    """

    def hook(script: Hook) -> Hook:
        return replace(script, file=new_path(script.file))

    def entry(old: Entry) -> Entry:
        if isinstance(old, MusicChange):
            return replace(old, music=new_path(old.music))
        return (
            replace(old, script=hook(old.script)) if isinstance(old, Spawn) and old.script else old
        )

    return replace(
        stage,
        music=new_path(stage.music),
        boss_music=new_path(stage.boss_music),
        loading_image=new_path(stage.loading_image),
        palettes=tuple(map(new_path, stage.palettes)),
        scripts=tuple(map(hook, stage.scripts)),
        entries=tuple(map(entry, stage.entries)),
    )
