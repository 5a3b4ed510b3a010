"""The scenes of the screenshots. Each function sets up the window for one."""

from functools import partial

from msgspec.structs import replace

from editor.animate.canvas.camera import SIDE
from editor.app.window import Window
from editor.edits.level import placeables, portals, rooms, sectors
from editor.edits.level.sectors import move_floor, reshape
from editor.edits.objects.boxes import BoxKind, BoxSlot, move_edges
from editor.edits.objects.frames import change_frames
from editor.edits.objects.library import add_animation
from editor.edits.paths import in_level, setting
from engine.model.animation import Jump, Marker
from engine.model.base import FULL_TURN
from engine.model.commands import Launch
from engine.model.events import EventKind
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import Side
from engine.model.trigger import Action, ActionKind, Trigger, TriggerKind


def play(window: Window) -> None:
    _replay_until(window, EventKind.MOOD, number=3, ticks_later=60)
    window.registry["overlay-minds"].trigger()


def street(window: Window) -> None:
    _replay_until(window, EventKind.HIT, number=21, ticks_later=6)
    for overlay in ("bodies", "attacks"):
        window.registry[f"overlay-{overlay}"].trigger()


def _replay_until(window: Window, kind: EventKind, number: int, ticks_later: int) -> None:
    """Seek to just after an event. Fixed ticks would break when the recordings are remade."""
    session = window.play.session
    recording = max(window.document.project.recordings, key=lambda it: it.ticks)
    session.replay(recording, recording.ticks // 4)
    ticks = [event.tick for event in session.history.events if event.kind is kind]
    session.seek(ticks[number - 1] + ticks_later)


_DOORWAY, _WOLF_CELL = (3, 5), (3, 2)


def ambush(window: Window) -> None:
    document = window.document
    document.apply("Build", in_level("tomb", partial(_with_ambush, document.project)))
    document.reveal(room="crypt")
    document.select(room="hall", trigger="pad")
    window.level.toolbox.set_tool("trigger")


def _with_ambush(project: Project, level: Level) -> Level:
    level = sectors.reshape(level, "hall", lambda it: sectors.move_floor(it, [(7, 3), (7, 4)], 2))
    finish = rooms.starting_finish(project, level, level.rooms["hall"])
    level = rooms.draw_room(level, "crypt", (4, -3, 8, 1), 0, finish)
    level = rooms.change_room(level, "crypt", "Crypt")
    openings = portals.possible_openings(level, "crypt", [_DOORWAY], Side.WALL)
    level = portals.open_portals(level, "crypt", openings)
    for object_id, cell, yaw in (("door", _DOORWAY, -FULL_TURN // 2), ("wolf", _WOLF_CELL, 0)):
        placeable = placeables.Placeable(
            placeables.PlaceableKind.ITEM, project.objects[object_id].name, object_id
        )
        level = placeables.place_in_level(project, level, placeable, object_id, "crypt", cell, yaw)
    targets = Action(ActionKind.ITEM, "door"), Action(ActionKind.ITEM, "wolf")
    pad = Trigger("pad", TriggerKind.PAD, "hall", ((4, 6), (5, 6), (6, 6)), targets, timer=20)
    return replace(level, triggers=level.triggers.put(pad))


def failure(window: Window) -> None:
    lower = partial(move_floor, cells=[(2, 7), (3, 7), (4, 7)], clicks=-8)
    window.document.apply("Lower", in_level("tomb", partial(reshape, room="gallery", change=lower)))
    window.registry["run-tests"].trigger()
    window.play.session.seek(window.play.session.game.tick - 38)


_ATTACK_BOX = BoxSlot(BoxKind.ATTACK, 0)


def kick(window: Window) -> None:
    _show_on_bench(window, "hero", "leaping-kick")
    animation = window.document.animation
    assert animation and animation.jumpframe and animation.dropframe
    jump = animation.jumpframe
    longer = replace(jump, launch=replace(jump.launch, forward=80))
    window.animate.context.apply("Change jump forward", setting(jumpframe=longer))
    window.document.select(frame=animation.dropframe.frame, box=_ATTACK_BOX)


def fighter(window: Window) -> None:
    document, context = window.document, window.animate.context
    standing = document.project.objects["ada"].animations["attack3"]
    flying = replace(standing, jumpframe=Jump(1, launch=Launch(3, 1.5)), landframe=Marker(2))
    flying = change_frames(flying, [1], setting(delay=200))
    made = add_animation(document.project, document.conventions, "ada", flying, "freespecial3")
    document.apply("Duplicate animation", lambda _: made.project)
    lower = {"bottom": -standing.frames[1].attacks[0].box.bottom}
    document.select(object="ada", animation=made.animation, frame=1, box=_ATTACK_BOX)
    context.apply("Resize attack box", lambda old: move_edges(old, [1], _ATTACK_BOX, lower))
    _show_on_bench(window, "ada", made.animation)
    bench = window.animate.pages.bench.bench
    assert bench.trajectory
    bench.seek(max(bench.trajectory.samples, key=lambda it: it.subject.up).tick)


def _show_on_bench(window: Window, object_id: str, animation: str) -> None:
    window.show_workspace(window.animate)
    window.document.select(object=object_id, animation=animation)
    window.registry["bench-loop"].trigger()
    window.animate.canvas.look_from(SIDE)
