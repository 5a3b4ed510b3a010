"""The entity properties that concern only how an entity looks, in both families of built-ins."""

from collections.abc import Callable
from typing import Final

from engine.behaviours.builtins.arguments import clip_numbered
from engine.behaviours.builtins.drawing import bounds_of
from engine.behaviours.builtins.drawmethods import drawmethod_of, table_at
from engine.behaviours.builtins.properties import (
    Computed,
    Derived,
    Group,
    Integer,
    Property,
    ReadOnly,
)
from engine.model.animation import Sprite
from engine.model.drawing import ColourTable, Picture
from engine.model.shadows import BASES, CAST, with_cast_shadow
from engine.script.builtins.arguments import integer_at, value_at, wrong_argument
from engine.script.values import Value, is_number
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import GIVEN_TABLE
from engine.sim.stage.appearance import colours_of
from engine.sim.stage.output import Drawmethod
from engine.sim.stage.world import StageWorld

_NONE: Final = -1
"""What scripts read for an icon or a hidden remap that the model lacks."""


def _shown_remap(world: StageWorld, actor: Actor) -> Value:
    table = colours_of(actor)
    return table.remap if table.object == actor.object.id else 0


def _set_remap(world: StageWorld, actor: Actor, remap: int) -> None:
    actor.effects.set_remap(remap, len(actor.object.remaps))


def _set_default_remap(world: StageWorld, actor: Actor, remap: int) -> None:
    """Set the default remap, and leave the colours that are shown as they are."""
    _show(actor, colours_of(actor))
    actor.effects.remap = remap


def _table(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    table = colours_of(actor)
    return world.scripts.output.pointers.table(table.object, table.remap)


def _numbered_table(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    remap = _existing(actor, integer_at(args, at) + 1)
    return world.scripts.output.pointers.table(actor.object.id, remap)


def _set_table(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    """Show a colour table, given as itself or as the number of a remap."""
    if is_number(value_at(args, at)):
        actor.effects.forced_remap = _existing(actor, integer_at(args, at))
    else:
        _show(actor, table_at(args, at) or ColourTable(actor.object.id, 0))


def _existing(actor: Actor, remap: int) -> int:
    return remap if 0 < remap <= len(actor.object.remaps) else 0


def _show(actor: Actor, table: ColourTable) -> None:
    effects = actor.effects
    if table.object == actor.object.id:
        effects.forced_remap = table.remap
    else:
        effects.forced_remap, effects.given_table = GIVEN_TABLE, table


def _hidden_remap(end: int) -> Property[Actor]:
    return Derived(lambda _, it: (it.fighter.hidden_remaps or (_NONE, _NONE))[end])


def _of_entry(field: str) -> Property[Actor]:
    return Derived(lambda _, it: getattr(it.entry, field) if it.entry else 0)


def _icon(field: str, has_default: bool = False) -> Property[Actor]:
    def read(world: StageWorld, actor: Actor) -> Value:
        fighter = actor.fighter
        image: str = getattr(fighter.display, field) if field else ""
        image = image or (fighter.icon if has_default else "")
        return world.scripts.output.pointers.picture(Picture(image)) if image else _NONE

    return Derived(read)


def _picture(world: StageWorld, actor: Actor, sprite: object) -> Picture:
    picture = Picture("")
    if isinstance(sprite, Sprite):
        picture = Picture(sprite.image, sprite.x, sprite.y, actor.object.id, sprite.mask)
    return world.scripts.output.pointers.picture(picture)


def _of_frame(part: Callable[[StageWorld, Picture], Value]) -> Property[Actor]:
    """Return the property for a part of a sprite, whose animation and frame a script names."""

    def read(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
        clip, frame = clip_numbered(world, actor, integer_at(args, at)), integer_at(args, at + 1)
        if clip is None or not 0 <= frame < len(clip.animation.frames):
            return None
        return part(world, _picture(world, actor, clip.animation.frames[frame].picture))

    return Computed(read)


def _margin(world: StageWorld, picture: Picture, axis: int) -> int:
    """Return how much OpenBOR trims from the left (0) or the top (1) of a picture."""
    return bounds_of(world.scripts, picture.image)[axis]


def _set_drawmethod(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    pointer = value_at(args, at)
    if not isinstance(pointer, Drawmethod):
        raise wrong_argument(args, at, "a drawmethod")
    actor.effects.drawmethod = pointer


def _set_cast_shadow(world: StageWorld, actor: Actor, is_cast: int) -> None:
    actor.traits.shadow_config = with_cast_shadow(actor.traits.shadow_config, is_cast != 0)


def _set_shadow_base(world: StageWorld, actor: Actor, base: int) -> None:
    actor.traits.shadow_config = actor.traits.shadow_config & ~BASES | base & BASES


_MAPS: Final[dict[str, Property[Actor]]] = {
    "count": Derived(lambda _, it: len(it.object.remaps) + 1),
    "current": Derived(_shown_remap, _set_remap),
    "default": Derived(lambda _, it: it.effects.remap, _set_default_remap),
    "dying": _of_entry("dying_remap"),
    "dying_critical": _of_entry("dying_fast"),
    "dying_low": _of_entry("dying_slowly"),
    "frozen": ReadOnly("fighter.frozen_remap"),
    "hide_start": _hidden_remap(0),
    "hide_end": _hidden_remap(1),
    "ko": Integer("traits.death_remap"),
    "kotype": ReadOnly("fighter.death_remap_waits"),
    "table": Computed(_table, _set_table),
    "time": Integer("effects.forced_remap_until"),
}
_ICONS: Final = {
    "default": _icon("", has_default=True),
    "die": _icon("death_icon", has_default=True),
    "get": _icon("get_icon", has_default=True),
    "pain": _icon("pain_icon", has_default=True),
    "weapon": _icon("weapon_icon"),
    "mphigh": _icon("high_energy_icon"),
    "mpmed": _icon("half_energy_icon"),
    "mplow": _icon("low_energy_icon"),
}
_SPRITE_PARTS: Final = {
    "sprite": _of_frame(lambda _, it: it),
    "file": _of_frame(lambda _, it: it.image),
    "offsetx": _of_frame(lambda world, it: _margin(world, it, 0)),
    "offsety": _of_frame(lambda world, it: _margin(world, it, 1)),
    "centerx": _of_frame(lambda world, it: it.x - _margin(world, it, 0)),
    "centery": _of_frame(lambda world, it: it.y - _margin(world, it, 1)),
}

LOOKS: Final[dict[str, Property[Actor]]] = {
    "maps": Group("maps", _MAPS),
    "map": _MAPS["current"],
    "mapcount": _MAPS["count"],
    "komap": _MAPS["ko"],
    "hmapl": _MAPS["hide_start"],
    "hmapu": _MAPS["hide_end"],
    **dict.fromkeys(("mapdefault", "colorset_default"), _MAPS["default"]),
    **dict.fromkeys(("maptime", "colorset_time"), _MAPS["time"]),
    **dict.fromkeys(("colourmap", "colorset_table"), _MAPS["table"]),
    "colourtable": Computed(_numbered_table),
    "colorset_dying_health_1": _MAPS["dying_low"],
    "colorset_dying_health_2": _MAPS["dying_critical"],
    "colorset_dying_index_1": _MAPS["dying"],
    "colorset_dying_index_2": _of_entry("dying_fast_remap"),
    "icon": Group("icon", _ICONS),
    "sprite": Derived(lambda world, it: _picture(world, it, it.current_frame.picture)),
    "spritea": Group("spritea", _SPRITE_PARTS),
    "alpha": Integer("traits.blend"),
    "setlayer": Integer("traits.layer"),
    "shadow": Integer("traits.shadow"),
    "shadow_config_flags": Integer("traits.shadow_config"),
    "gfxshadow": Derived(
        lambda _, it: int(it.traits.shadow_config & CAST == CAST), _set_cast_shadow
    ),
    "shadowbase": Derived(lambda _, it: it.traits.shadow_config & BASES, _set_shadow_base),
    "drawmethod": Computed(lambda _, it, _args, _at: drawmethod_of(it), _set_drawmethod),
}
