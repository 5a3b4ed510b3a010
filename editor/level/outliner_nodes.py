"""The outliner's tree: levels, rooms and their objects and triggers, or a stage's parts."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

from editor.descriptions import describe_entry, describe_thing, describe_trigger
from editor.document.document import Document
from editor.edits.level.things import Thing, things_of
from editor.level import icons
from editor.widgets.item_model import Key, Node
from engine.model.base import Id, natural_order
from engine.model.incremental import finish, latest, per_row
from engine.model.level import Item, Level, room_at
from engine.model.lights import Light
from engine.model.project import Project, levels_in_order
from engine.model.room import Prop
from engine.model.stage import Entry, Spawn, Stage
from engine.model.trigger import Trigger


def outliner_nodes(project: Project, open_stage: Id) -> list[Node]:
    """Return the tree's top nodes. Only the open stage lists its parts, as a module has many."""
    behaviours = [(obj.id, obj.behaviour) for obj in project.objects] if project.levels else []
    levels = [_level_node(project, each, behaviours) for each in levels_in_order(project)]
    stages = [
        Node(
            (each.id, "room", ""),
            each.name,
            "panorama-variant-outline",
            _part_nodes(project, each) if each.id == open_stage else (),
        )
        for each in project.stages
    ]
    return [*(levels[0].children if len(levels) == 1 and not stages else levels), *stages]


def current_key(document: Document) -> Key:
    """Return the key of the node that matches the document's selection."""
    selection = document.selection
    if selection.things:
        return selection.level, "thing", min(selection.things)
    kind = "trigger" if selection.trigger else "room"
    return selection.level, kind, getattr(selection, kind)


def select_node(document: Document, key: Key) -> None:
    """Select and reveal what an outliner node stands for."""
    place, kind, name = key
    level, room = document.project.levels.get(place), name
    if level and kind in ("thing", "trigger"):
        room = level.triggers[name].room if kind == "trigger" else things_of(level)[name].room
    if level and kind == "marker":  # It has no fields to edit, so its sector is selected.
        home, marker = next((r, it) for r in level.rooms for it in r.markers if it.id == name)
        cell = home.cell_at(marker.position[0], marker.position[2])
        document.reveal(level=place, room=home.id, cells=frozenset([cell] * home.is_inner(cell)))
        return
    things = frozenset([name] if kind == "thing" else [])
    document.reveal(
        level=place, room=room, things=things, trigger=name if kind == "trigger" else ""
    )


def _level_node(project: Project, level: Level, behaviours: list[tuple[Id, str]]) -> Node:
    """Return a level's node, which is made again only if something that it lists has changed."""
    shared = behaviours, project.sounds, project.scenery

    def make() -> Node:
        return Node(
            (level.id, "room", ""),
            level.name,
            "map-outline",
            _room_nodes(project, level, behaviours),
        )

    def make_if_different() -> Node:
        return latest(level, _room_nodes, (*_listed_in(level), *shared), make)

    return latest(level, _level_node, (level, *shared), make_if_different)


def _listed_in(level: Level) -> tuple[object, ...]:
    """Return all of a level that its nodes depend on. Heights and most positions are left out."""
    roomless = (*(it for it in level.viewpoints if not it.room), *level.sound_sources)
    return (
        [(it.id, it.name, it.water, it.lights, it.props, it.markers) for it in level.rooms],
        [(it.id, it.name, it.object, it.room) for it in level.items],
        [room_at(level, it.position) for it in roomless],
        *(level.name, level.alternates, level.triggers, level.viewpoints, level.sound_sources),
    )


def _room_nodes(
    project: Project, level: Level, behaviours: list[tuple[Id, str]]
) -> tuple[Node, ...]:
    def thing_node(thing: Thing) -> Node:
        key = (level.id, "thing", thing.id)
        return Node(key, describe_thing(project, thing), _icon(project, thing))

    def trigger_node(trigger: Trigger, *named: Mapping[Id, Thing]) -> Node:
        for table, name in product(named, (trigger.source, *(it.target for it in trigger.actions))):
            table.get(name)  # The sentence reads these from the level.
        sentence = describe_trigger(project, level, trigger)
        return Node((level.id, "trigger", trigger.id), sentence, "lightning-bolt-outline")

    placed, shared = things_of(level), (behaviours, project.sounds, project.scenery)
    things = {name: it.thing for name, it in placed.items()}
    thing_nodes = finish(per_row(level, describe_thing, thing_node, things, shared=shared))
    tables = level.triggers.mapping, level.items.mapping, level.viewpoints.mapping
    sentences = finish(per_row(level, describe_trigger, trigger_node, *tables, shared=shared))
    contents, lights_and_statics = (defaultdict[Id, list[Node]](list) for _ in range(2))
    for (thing, room), node in zip(placed.values(), thing_nodes.values(), strict=True):
        (lights_and_statics if type(thing) in (Light, Prop) else contents)[room].append(node)
    for trigger, node in zip(level.triggers, sentences.values(), strict=True):
        contents[trigger.room].append(node)
    for room, nodes in lights_and_statics.items():
        key = (level.id, "fittings", room)
        contents[room].append(Node(key, "Lights and static meshes", "folder-outline", tuple(nodes)))
    for marked in filter(lambda it: it.markers, level.rooms):
        markers = (
            Node((level.id, "marker", it.id), it.name, icons.MARKER) for it in marked.markers
        )
        key = (level.id, "markers", marked.id)
        contents[marked.id].append(Node(key, "Not simulated", "folder-outline", tuple(markers)))
    rooms = [
        Node(
            (level.id, "room", room.id),
            f"{room.name} (flipped)" if room.id in level.alternates else room.name,
            "waves" if room.water else "cube-outline",
            tuple(contents.pop(room.id, ())),
        )
        for room in level.rooms
    ]
    rooms.sort(key=lambda node: natural_order(node.label.lower()))
    return *rooms, *(node for roomless in contents.values() for node in roomless)


def _part_nodes(project: Project, stage: Stage) -> tuple[Node, ...]:
    labelled = [
        *((wall.id, f"Wall at {wall.x:g}", icons.WALL) for wall in stage.walls),
        *((hole.id, f"Hole at {hole.x:g}", icons.HOLE) for hole in stage.holes),
        *(
            (each.id, f"{describe_entry(project, each)} at {each.at}", _icon(project, each))
            for each in stage.entries
        ),
    ]
    return tuple(Node((stage.id, "thing", name), label, icon) for name, label, icon in labelled)


def _icon(project: Project, part: Thing | Entry) -> str:
    if isinstance(part, Item | Spawn):
        return icons.object_icon(project.objects.get(part.object))
    return icons.BY_TYPE[type(part)]
