"""Lists the animations of a game's scenes that Play leaves out."""

from collections.abc import Iterator

from editor.checks.problem import Problem, ProblemLocation
from engine.model.project import Project
from engine.model.sets import SceneAnimation


def check_project(project: Project) -> Iterator[Problem]:
    for scene in project.scenes:
        for cue in scene.cues:
            if isinstance(cue, SceneAnimation) and cue.is_video:
                cause = "Sectorsmith plays no videos"
                message = f"{scene.id}: {cause}, and skips {cue.file}."
                yield Problem(
                    message, ProblemLocation(), cause=cause, place=scene.id, is_warning=True
                )
