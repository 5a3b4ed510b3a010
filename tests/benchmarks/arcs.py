"""How long the bench takes to work out two seconds of a move, after an edit to it."""

from msgspec.structs import replace

from editor.animate.bench.simulation import BenchSetup
from editor.animate.bench.trajectory import fit_setup_to_move, trace_move
from editor.edits.paths import in_animation, setting
from tests.benchmarks.measure import Figure, milliseconds
from tests.small import small


def arc_time(project, kind, animation):
    """With a dummy to hit. Each run has a project that no cache has seen."""
    rig = fit_setup_to_move(project, BenchSetup(kind, animation, dummy=0))
    names = iter(range(1000))

    def edited():
        return in_animation(kind, animation, setting(cost=next(names) + 1))(project)

    return milliseconds(lambda changed: trace_move(changed, rig, seconds=2), 21, edited)


def arc_figures():
    street = replace(small("street"), rules="openbor-4")
    for project, kind, animation in (
        (small("tomb"), "hero", "running-jump"),
        (small("tomb"), "wolf", "pounce"),
        (street, "ada", "jumpattack"),
    ):
        what = f"Two-second arc under {project.rules}: {kind}, {animation}"
        yield Figure(what, arc_time(project, kind, animation), "ms", at_most=30)
