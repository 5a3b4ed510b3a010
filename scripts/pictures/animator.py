"""The pictures of the animator's tutorial."""

from msgspec.structs import replace

from editor.animate.canvas.camera import SIDE
from editor.app.window import Window
from editor.edits.objects.boxes import BoxKind, Slot, move_edges
from editor.edits.objects.frames import change_frames
from editor.edits.objects.library import add_animation
from editor.edits.paths import setting
from engine.model.animation import Jump, Marker
from engine.model.commands import Launch

_BLOW = Slot(BoxKind.ATTACK, 0)


def kick(window: Window) -> None:
    _on_the_bench(window, "hero", "leaping-kick")
    animation = window.document.animation
    assert animation and animation.jumpframe and animation.dropframe
    jump = animation.jumpframe
    longer = replace(jump, launch=replace(jump.launch, forward=80))
    window.animate.context.apply("Change jump forward", setting(jumpframe=longer))
    window.document.select(frame=animation.dropframe.frame, box=_BLOW)


def fighter(window: Window) -> None:
    document, context = window.document, window.animate.context
    standing = document.project.objects["ada"].animations["attack3"]
    flying = replace(standing, jumpframe=Jump(1, launch=Launch(3, 1.5)), landframe=Marker(2))
    flying = change_frames(flying, [1], setting(delay=200))
    made = add_animation(document.project, document.conventions, "ada", flying, "freespecial2")
    document.apply("Duplicate animation", lambda _: made.project)
    lower = {"bottom": -standing.frames[1].attacks[0].box.bottom}
    document.select(object="ada", animation=made.animation, frame=1, box=_BLOW)
    context.apply("Resize attack box", lambda old: move_edges(old, [1], _BLOW, lower))
    _on_the_bench(window, "ada", made.animation)
    bench = window.animate.pages.bench.bench
    assert bench.arc
    bench.seek(max(bench.arc.moments, key=lambda it: it.subject.up).tick)


def _on_the_bench(window: Window, kind: str, animation: str) -> None:
    window.show_workspace(window.animate)
    window.document.select(object=kind, animation=animation)
    window.acts["bench-loop"].trigger()
    window.animate.canvas.look_from(SIDE)
