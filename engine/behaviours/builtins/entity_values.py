"""The entity properties that are more than one field: how each is read and written."""

from typing import Final

from msgspec.structs import replace

from engine.behaviours.builtins.arguments import (
    clip_numbered,
    float32_at,
    float32_or,
    integer_or,
    model_named,
    optional_actor_at,
)
from engine.behaviours.builtins.properties import Computed, Property
from engine.model.damage import Defense, Offense, attack_type_name, overlaid
from engine.model.fighter_defaults import with_death, with_remains
from engine.model.openbor_enums import Death, Remains
from engine.script.builtins.arguments import integer_at, text_at, value_at, wrong_argument
from engine.script.constants import fixed_constants
from engine.script.values import MAX_INT, Value, is_number
from engine.sim.stage import flags, traits
from engine.sim.stage.action import Action
from engine.sim.stage.actor import LEFT, RIGHT, Actor
from engine.sim.stage.playback import play_clip, set_model, set_weapon
from engine.sim.stage.strength import defense_against, offense_with
from engine.sim.stage.world import StageWorld

_LONGEST_NAME: Final = 50
_KEEPS_FRAME: Final = 2
_ENDS_WITH_ANIMATION: Final = 1
_ENDS_WITH_HIT: Final = 2
_ACTIONS: Final = {
    "bomb_explode": Action.EXPLODE,
    "common_animation_normal": Action.RECOVER,
    "common_attack_proc": Action.ATTACK,
    "common_block": Action.BLOCK,
    "common_drop": Action.DROP,
    "common_fall": Action.FALL,
    "common_get": Action.GET,
    "common_grab": Action.HOLD,
    "common_grabattack": Action.HOLD_ATTACK,
    "common_grabbed": Action.HELD,
    "common_jump": Action.JUMP,
    "common_land": Action.LAND,
    "common_lie": Action.LIE,
    "common_pain": Action.PAIN,
    "common_prejump": Action.CROUCH,
    "common_rise": Action.RISE,
    "common_spawn": Action.SPAWN,
    "common_turn": Action.TURN,
    "normal_prepare": Action.PREPARE,
    "npc_recall": Action.RECALL,
    "player_blink": Action.BLINK_OUT,
    "suicide": Action.VANISH,
}
_DEFENSE_FIELDS: Final = {
    "factor": "factor",
    "pain": "pain",
    "knockdown": "knockdown",
    "blockpower": "block_power",
    "blockthreshold": "block_threshold",
    "blockratio": "block_ratio",
    "blocktype": "block_type",
}
"""In the order in which a script writes them."""
_FRACTIONS: Final = ("factor", "knockdown", "block_ratio")


def play_numbered(world: StageWorld, actor: Actor, number: int, restart: int) -> None:
    """Play an animation, unless it is playing and `restart` is 0. With 2, the frame is kept."""
    clip = clip_numbered(world, actor, number)
    if clip is not None and (restart or clip.animation is not actor.clip.animation):
        play_clip(world, actor, clip, keeps_frame=bool(restart & _KEEPS_FRAME))


def animation_number(world: StageWorld, actor: Actor) -> Value:
    return world.scripts.library.numbering.animation_number(actor.clip.role)


def previous_animation(world: StageWorld, actor: Actor) -> Value:
    return max(world.scripts.library.numbering.animation_number(actor.previous_role), 0)


def set_previous_animation(world: StageWorld, actor: Actor, number: int) -> None:
    actor.previous_role = world.scripts.library.numbering.animation_name(number)


def set_animation(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    if is_number(value_at(args, at)):
        play_numbered(world, actor, integer_at(args, at), integer_or(args, at + 1, 1))


def has_animation(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    return int(clip_numbered(world, actor, integer_or(args, at, 0)) is not None)


def set_frame(world: StageWorld, actor: Actor, frame: int) -> None:
    """Show a frame without entering it: its delay, script and commands do not run."""
    actor.frame = max(min(frame, len(actor.clip.frames) - 1), 0)


def set_playback(world: StageWorld, actor: Actor, direction: int) -> None:
    actor.animating, actor.is_reversed = direction != 0, direction < 0


def is_vulnerable(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    if len(args) <= at:
        return int(actor.is_vulnerable)
    clip = clip_numbered(world, actor, integer_at(args, at))
    return int(clip is not None and integer_at(args, at + 1) >= clip.targetable_from)


def of_animation(attribute: str) -> Property[Actor]:
    """Return the property for an attribute of a `RangedMove`, whose animation a script names."""

    def read(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
        clip = clip_numbered(world, actor, integer_at(args, at))
        return getattr(actor.stats.move(clip.role), attribute) if clip else None

    return Computed(read)


def landframe(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    clip = clip_numbered(world, actor, integer_at(args, at))
    return None if clip is None else clip.landframe.frame if clip.landframe else -1


def dropframe(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    clip = clip_numbered(world, actor, integer_or(args, at, 0))
    return None if clip is None else clip.dropframe.frame if clip.dropframe else -1


def read_x(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    return actor.x


def set_x(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    world.index.move_to(actor, float32_or(args, at, actor.x), actor.z)


def set_direction(world: StageWorld, actor: Actor, direction: int) -> None:
    actor.yaw = RIGHT if direction else LEFT


def set_health(world: StageWorld, actor: Actor, health: int) -> None:
    actor.health = actor.max_health if health > actor.max_health else max(health, 0)


def set_max_health(world: StageWorld, actor: Actor, health: int) -> None:
    actor.max_health = max(health, 0)


def set_energy(world: StageWorld, actor: Actor, energy: int) -> None:
    actor.energy = actor.traits.max_energy if energy > actor.traits.max_energy else max(energy, 0)


def set_max_energy(world: StageWorld, actor: Actor, energy: int) -> None:
    actor.traits.max_energy = max(energy, 0)


def set_name(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    actor.name = text_at(args, at)[:_LONGEST_NAME]


def set_player(world: StageWorld, actor: Actor, player: int) -> None:
    actor.player = player % len(world.pads)


def set_life_left(world: StageWorld, actor: Actor, ticks: int) -> None:
    actor.clock.life_left = None if ticks == MAX_INT else ticks


def autokill(world: StageWorld, actor: Actor) -> Value:
    at_end = _ENDS_WITH_ANIMATION if actor.is_effect else 0
    return at_end | _ENDS_WITH_HIT if actor.is_spent_on_hit else at_end


def set_autokill(world: StageWorld, actor: Actor, causes: int) -> None:
    actor.is_effect = bool(causes & _ENDS_WITH_ANIMATION)
    actor.is_spent_on_hit = bool(causes & _ENDS_WITH_HIT)


def set_last_attack_id(world: StageWorld, actor: Actor, attack_id: int) -> None:
    actor.damage.attack_ids = (attack_id, *actor.damage.attack_ids[1:])


def combo_step(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    return actor.combo.steps[integer_or(args, at, 0) % len(actor.combo.steps)]


def set_combo_step(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    actor.combo.steps[integer_at(args, at) % len(actor.combo.steps)] = integer_at(args, at + 1)


def set_action(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    name = value_at(args, at)
    action = Action.FREE if name is None else _ACTIONS.get(text_at(args, at).lower())
    if action is None:
        raise wrong_argument(args, at, 'an action such as "common_fall"')
    actor.action = action


def set_held(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    victim = optional_actor_at(args, at)
    actor.partner, actor.is_holding = victim or actor.partner, victim is not None


def set_summoned(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    if actor.summoned is not None:
        actor.summoned.parent = None
    summoned = actor.summoned = optional_actor_at(args, at)
    if summoned is not None:
        summoned.parent = actor


def _model_at(world: StageWorld, args: list[Value], at: int) -> str:
    model = model_named(world, text_at(args, at))
    if not model:
        raise wrong_argument(args, at, "the name of a model")
    return model


def change_model(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    """Give an actor another model. As in OpenBOR, nothing happens without the last argument."""
    if is_number(value_at(args, at + 1)):
        set_model(world, actor, _model_at(world, args, at), integer_at(args, at + 1) != 0)
        actor.weapon = actor.weapon or actor


def set_own_model(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    actor.own_model = _model_at(world, args, at)


def change_weapon(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    if is_number(value_at(args, at)):
        set_weapon(world, actor, integer_at(args, at), integer_or(args, at + 1, 0) != 0)


def types_in(field: str) -> Property[Actor]:
    """Return the property for a sum of entity types, which scripts write as several arguments."""

    def read(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
        return getattr(actor.traits, field)

    def write(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
        types = 0
        for position in range(at, len(args)):
            name = args[position]
            if isinstance(name, str):
                types |= flags.TYPES.get(name.lower().removeprefix("type_"), 0)
            else:
                types |= integer_at(args, position)
        setattr(actor.traits, field, types)

    return Computed(read, write)


def subtype(world: StageWorld, actor: Actor) -> Value:
    name = "projectile" if actor.traits.variety == "project" else actor.traits.variety
    return fixed_constants().get(f"SUBTYPE_{name.upper()}", 0)


def set_subtype(world: StageWorld, actor: Actor, number: int) -> None:
    name = constant_named("SUBTYPE_", number).lower()
    actor.traits.variety = {"projectile": "project", "none": ""}.get(name, name)


def spawn_type(world: StageWorld, actor: Actor) -> Value:
    return fixed_constants().get(f"SPAWN_TYPE_{actor.origin}", 0)


def set_spawn_type(world: StageWorld, actor: Actor, number: int) -> None:
    actor.origin = constant_named("SPAWN_TYPE_", number)


def constant_named(prefix: str, number: int) -> str:
    """Return what follows the prefix in the name of a constant with this value, or ""."""
    names = (name for name, value in fixed_constants().items() if value == number)
    return next((name.removeprefix(prefix) for name in names if name.startswith(prefix)), "")


def falldie(world: StageWorld, actor: Actor) -> Value:
    death = actor.traits.death
    if not death & traits.PLAYS_DEATH:
        return int(Death.FALLS)
    return int(Death.AFTER_FALLING if death & traits.FALLS_FIRST else Death.AT_ONCE)


def set_falldie(world: StageWorld, actor: Actor, death: int) -> None:
    actor.traits.set_death_steps(with_death(actor.traits.death_steps(), death))


def nodieblink(world: StageWorld, actor: Actor) -> Value:
    death = actor.traits.death
    if not death & traits.FINISHES_FALL:
        return int(Remains.BLINK_AT_ONCE)
    return int(Remains.STAY if death & traits.STAYS else Remains.VANISH)


def set_nodieblink(world: StageWorld, actor: Actor, remains: int) -> None:
    actor.traits.set_death_steps(with_remains(actor.traits.death_steps(), remains))


def offense(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    return float(offense_with(actor, attack_type_name(integer_or(args, at, 0))).factor or 0)


def set_offense(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    if is_number(value_at(args, at)) and is_number(value_at(args, at + 1)):
        kind = attack_type_name(integer_at(args, at))
        row = overlaid(offense_with(actor, kind), Offense(kind, float32_at(args, at + 1)))
        others = [it for it in actor.traits.offenses if it.kind != kind]
        actor.traits.offenses = (*others, replace(row, kind=kind))


def defense(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    name = text_at(args, at + 1).lower() if len(args) > at + 1 else "factor"
    if name not in _DEFENSE_FIELDS:
        raise wrong_argument(args, at + 1, 'a part of a defense, such as "factor"')
    row = defense_against(actor, attack_type_name(integer_or(args, at, 0)))
    return float(getattr(row, _DEFENSE_FIELDS[name]) or 0)


def set_defense(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    kind, changes = attack_type_name(integer_at(args, at)), dict[str, float]()
    for position, field in enumerate(_DEFENSE_FIELDS.values(), at + 1):
        if not is_number(value_at(args, position)):
            break
        is_fraction = field in _FRACTIONS
        changes[field] = float32_at(args, position) if is_fraction else integer_at(args, position)
    row: Defense = replace(defense_against(actor, kind), kind=kind, **changes)
    actor.traits.defenses = (*[it for it in actor.traits.defenses if it.kind != kind], row)


def running(world: StageWorld, actor: Actor, args: list[Value], at: int) -> Value:
    own = actor.traits
    parts: dict[str, Value] = {
        "speed": own.run_speed,
        "jumpy": own.run_jump_height,
        "jumpx": own.run_jump_length,
        "land": int(own.runs_on_landing),
        "movez": int(own.runs_in_depth),
    }
    return parts.get(text_at(args, at).lower())


def set_running(world: StageWorld, actor: Actor, args: list[Value], at: int) -> None:
    own = actor.traits
    own.run_speed = float32_or(args, at, own.run_speed)
    own.can_run = own.can_run or own.run_speed != 0
    own.run_jump_height = float32_or(args, at + 1, own.run_jump_height)
    own.run_jump_length = float32_or(args, at + 2, own.run_jump_length)
    own.runs_on_landing = integer_or(args, at + 3, int(own.runs_on_landing)) != 0
    own.runs_in_depth = integer_or(args, at + 4, int(own.runs_in_depth)) != 0


def set_grab_distance(world: StageWorld, actor: Actor, distance: int) -> None:
    actor.traits.grab_distance = float(distance)
