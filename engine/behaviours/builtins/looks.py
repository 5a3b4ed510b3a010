"""The entity properties that concern only how an entity looks, in both families of built-ins.

A reader or a writer is given the arguments that follow the property's name.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

from engine.behaviours.builtins.drawing import bounds_of
from engine.behaviours.builtins.drawmethods import drawmethod_of, table_at
from engine.model.animation import Sprite
from engine.model.drawing import ColourTable, Picture
from engine.model.shadows import BASES, CAST, with_cast_shadow
from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.values import Value, is_number
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import GIVEN_TABLE
from engine.sim.stage.appearance import colours_of
from engine.sim.stage.hooks import StageScripts
from engine.sim.stage.output import Drawmethod

Reader: TypeAlias = Callable[[StageScripts, Actor, list[Value]], Value]
Writer: TypeAlias = Callable[[StageScripts, Actor, list[Value]], None]

_ICONS: Final = {
    "die": "death_icon",
    "get": "get_icon",
    "pain": "pain_icon",
    "weapon": "weapon_icon",
    "mphigh": "high_energy_icon",
    "mpmed": "half_energy_icon",
    "mplow": "low_energy_icon",
}


def _shown_remap(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    table = colours_of(actor)
    return table.remap if table.object == actor.object.id else 0


def _set_remap(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    if is_number(value_at(args, 0)):
        actor.effects.set_remap(integer_at(args, 0), len(actor.object.remaps))


def _set_default_remap(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    """The colours that are shown stay as they are."""
    _show(actor, colours_of(actor))
    actor.effects.remap = integer_at(args, 0)


def _table(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    table = colours_of(actor)
    return scripts.output.pointers.table(table.object, table.remap)


def _numbered_table(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    remap = integer_at(args, 0) + 1
    remap = remap if 0 < remap <= len(actor.object.remaps) else 0
    return scripts.output.pointers.table(actor.object.id, remap)


def _set_table(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    """It takes a table, or the number of a remap."""
    if is_number(value_at(args, 0)):
        remap = integer_at(args, 0)
        actor.effects.forced_remap = remap if 0 < remap <= len(actor.object.remaps) else 0
    else:
        _show(actor, table_at(args, 0) or ColourTable(actor.object.id, 0))


def _show(actor: Actor, table: ColourTable) -> None:
    effects = actor.effects
    if table.object == actor.object.id:
        effects.forced_remap = table.remap
    else:
        effects.forced_remap, effects.given_table = GIVEN_TABLE, table


def _maps(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    name = text_at(args, 0).lower()
    reader = _MAPS.get(name)
    if reader is None:
        scripts.note_unsupported(f"the entity property maps {name}")
        return None
    return reader(scripts, actor, args[1:])


def _hidden(end: int) -> Reader:
    def read(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
        hidden = actor.fighter.hidden_remaps
        return -1 if hidden is None else hidden[1] if end else hidden[0]

    return read


def _dying(field: str) -> Reader:
    def read(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
        value: Value = getattr(actor.entry, field) if actor.entry else 0
        return value

    return read


def _trait_reader(field: str) -> Reader:
    def read(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
        value: Value = getattr(actor.traits, field)
        return value

    return read


def _trait_writer(field: str) -> Writer:
    def write(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
        if is_number(value_at(args, 0)):
            setattr(actor.traits, field, integer_at(args, 0))

    return write


def _icon(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    """An icon that the model lacks is -1."""
    name, fighter = text_at(args, 0).lower(), actor.fighter
    if name != "default" and name not in _ICONS:
        scripts.note_unsupported(f"the entity property icon {name}")
        return None
    image: str = getattr(fighter.display, _ICONS[name]) if name in _ICONS else ""
    if name in ("default", "die", "get", "pain"):
        image = image or fighter.icon
    return scripts.output.pointers.picture(Picture(image)) if image else -1


def _picture(scripts: StageScripts, actor: Actor, sprite: object) -> Picture:
    picture = Picture("")
    if isinstance(sprite, Sprite):
        picture = Picture(sprite.image, sprite.x, sprite.y, actor.object.id, sprite.mask)
    return scripts.output.pointers.picture(picture)


def _sprite(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    return _picture(scripts, actor, actor.current_frame.picture)


def _frame_sprite(scripts: StageScripts, actor: Actor, args: list[Value]) -> Value:
    """The arguments are what to read, an animation and a frame."""
    name, frame = text_at(args, 0).lower(), integer_at(args, 2)
    clip = actor.clips.by_role(scripts.library.numbering.animation_name(integer_at(args, 1)))
    if clip is None or not 0 <= frame < len(clip.animation.frames):
        return None
    picture = _picture(scripts, actor, clip.animation.frames[frame].picture)
    if name == "sprite":
        return picture
    if name == "file":
        return picture.image
    left, top, _, _ = bounds_of(scripts, picture.image)
    centre = {"centerx": picture.x - left, "centery": picture.y - top}
    value = (centre | {"offsetx": left, "offsety": top}).get(name)
    if value is None:
        scripts.note_unsupported(f"the entity property spritea {name}")
    return value


def _set_drawmethod(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    pointer = value_at(args, 0)
    if not isinstance(pointer, Drawmethod):
        raise wrong_argument(args, 0, "a drawmethod")
    actor.effects.drawmethod = pointer


def _set_cast_shadow(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    traits = actor.traits
    traits.shadow_config = with_cast_shadow(traits.shadow_config, integer_at(args, 0) != 0)


def _set_shadow_base(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    traits = actor.traits
    traits.shadow_config = traits.shadow_config & ~BASES | integer_at(args, 0) & BASES


def _set_sort_id(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    actor.handle.sort_id = integer_at(args, 0)


def _set_remap_time(scripts: StageScripts, actor: Actor, args: list[Value]) -> None:
    actor.effects.forced_remap_until = integer_at(args, 0)


_TRAITS: Final = {
    "alpha": "blend",
    "setlayer": "layer",
    "shadow": "shadow",
    "komap": "death_remap",
    "shadow_config_flags": "shadow_config",
}

_MAPS: Final[dict[str, Reader]] = {
    "count": lambda scripts, actor, args: len(actor.object.remaps) + 1,
    "current": _shown_remap,
    "default": lambda scripts, actor, args: actor.effects.remap,
    "dying": _dying("dying_remap"),
    "dying_critical": _dying("dying_fast"),
    "dying_low": _dying("dying_slowly"),
    "frozen": lambda scripts, actor, args: actor.fighter.frozen_remap,
    "hide_start": _hidden(0),
    "hide_end": _hidden(1),
    "ko": _trait_reader("death_remap"),
    "kotype": lambda scripts, actor, args: 1 if actor.fighter.death_remap_waits else 0,
    "table": _table,
    "time": lambda scripts, actor, args: actor.effects.forced_remap_until,
}

LOOK_READERS: Final[dict[str, Reader]] = {
    **{name: _trait_reader(field) for name, field in _TRAITS.items()},
    "map": _shown_remap,
    "maps": _maps,
    "mapcount": _MAPS["count"],
    "mapdefault": _MAPS["default"],
    "colorset_default": _MAPS["default"],
    "maptime": _MAPS["time"],
    "colorset_time": _MAPS["time"],
    "hmapl": _MAPS["hide_start"],
    "hmapu": _MAPS["hide_end"],
    "colourmap": _table,
    "colorset_table": _table,
    "colourtable": _numbered_table,
    "colorset_dying_health_1": _MAPS["dying_low"],
    "colorset_dying_health_2": _MAPS["dying_critical"],
    "colorset_dying_index_1": _MAPS["dying"],
    "colorset_dying_index_2": _dying("dying_fast_remap"),
    "icon": _icon,
    "sprite": _sprite,
    "spritea": _frame_sprite,
    "gfxshadow": lambda scripts, actor, args: 1 if actor.traits.shadow_config & CAST == CAST else 0,
    "shadowbase": lambda scripts, actor, args: actor.traits.shadow_config & BASES,
    "drawmethod": lambda scripts, actor, args: drawmethod_of(actor),
    "sortid": lambda scripts, actor, args: actor.handle.sort_id,
    "sort_id": lambda scripts, actor, args: actor.handle.sort_id,
}

LOOK_WRITERS: Final[dict[str, Writer]] = {
    **{name: _trait_writer(field) for name, field in _TRAITS.items()},
    "map": _set_remap,
    "mapdefault": _set_default_remap,
    "colorset_default": _set_default_remap,
    "maptime": _set_remap_time,
    "colorset_time": _set_remap_time,
    "colourmap": _set_table,
    "colorset_table": _set_table,
    "gfxshadow": _set_cast_shadow,
    "shadowbase": _set_shadow_base,
    "drawmethod": _set_drawmethod,
    "sortid": _set_sort_id,
    "sort_id": _set_sort_id,
}
