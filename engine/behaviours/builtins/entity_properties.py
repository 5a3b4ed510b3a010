"""The tables of entity properties: `getentityproperty`'s, and `get_entity_property`'s."""

from typing import Final

from engine.behaviours.builtins import entity_values as values
from engine.behaviours.builtins.arguments import handle_of, name_of_model, optional_actor_at
from engine.behaviours.builtins.binding import binding_of
from engine.behaviours.builtins.looks import LOOKS
from engine.behaviours.builtins.properties import (
    Bit,
    Computed,
    Derived,
    Family,
    Float,
    Group,
    Integer,
    Link,
    Property,
    ReadOnly,
    Several,
    Switch,
)
from engine.model.damage import attack_type_number
from engine.script.builtins.table import Entry
from engine.script.values import MAX_INT, Value
from engine.sim.stage import traits
from engine.sim.stage.actor import Actor
from engine.sim.stage.world import StageWorld

_DEAD: Final = 8
_BACK_BLOCK: Final = 2
_NO_PAIN: Final = 2
_ANIMAL: Final = 2
"""What OpenBOR 4 gives for these switches: their flags among others."""

_AI_FLAGS: Final[dict[str, Property[Actor]]] = {
    "animating": Derived(lambda _, it: it.playback, values.set_playback),
    "attacking": Integer("stance.attacking"),
    "autokill": Derived(values.autokill, values.set_autokill),
    "blink": Switch("effects.is_blinking"),
    "blocking": Switch("stance.is_blocking"),
    "charging": Switch("stance.is_charging"),
    "dead": Switch("is_dead", _DEAD),
    "drop": Switch("is_down"),
    "ducking": Integer("stance.ducking"),
    "falling": Switch("is_falling"),
    "frozen": Switch("effects.is_frozen"),
    "getting": Switch("stance.is_getting"),
    "idlemode": Integer("stance.idle_number"),
    "idling": Integer("stance.idling"),
    "inbackpain": Switch("stance.is_hit_in_back"),
    "inpain": Integer("stance.pain"),
    "invincible": Integer("effects.invincibility"),
    "jumping": Switch("stance.is_jumping"),
    "projectile": Integer("damage.blast"),
    "rising": Integer("stance.rising"),
    "running": Switch("stance.is_running"),
    "toexplode": Integer("fuse"),
    "turning": Switch("stance.is_turning"),
    "walking": Switch("stance.is_walking"),
    "walkmode": Integer("stance.walk_number"),
}
_SUBJECT_TO: Final = {
    "basemap": (traits.BASE_MAPS, "BASEMAP"),
    "gravity": (traits.GRAVITY, "GRAVITY"),
    "hole": (traits.HOLES, "HOLE"),
    "maxz": (traits.NEAR_LIMIT, "MAX_Z"),
    "minz": (traits.FAR_LIMIT, "MIN_Z"),
    "obstacle": (traits.OBSTACLES, "OBSTACLE"),
    "platform": (traits.PLATFORMS, "PLATFORM"),
    "screen": (traits.SCREEN, "SCREEN"),
    "wall": (traits.WALLS, "WALL"),
}
_RANGES: Final = {
    "xmin": "least",
    "xmax": "most",
    "zmin": "behind",
    "zmax": "before",
    "amin": "low",
    "amax": "high",
    "bmin": "low_base",
    "bmax": "high_base",
}
_COSTS: Final = {"cost": "cost", "disable": "barred_for", "mponly": "paid_in"}

_X: Final[Property[Actor]] = Computed(values.read_x, values.set_x)
_ANIMATION: Final[Property[Actor]] = Derived(values.animation_number)
_OWN_MODEL: Final[Property[Actor]] = Computed(
    lambda world, it, _args, _at: name_of_model(world, it.own_model), values.set_own_model
)

_PLACE_AND_MOTION: Final[dict[str, Property[Actor]]] = {
    "x": _X,
    "z": Float("z"),
    "y": Float("y"),
    "a": Float("y"),
    "position": Several(_X, Float("z"), Float("y")),
    "base": Float("floor"),
    "direction": Derived(lambda _, it: int(it.yaw > 0), values.set_direction),
    "facing": Integer("traits.facing"),
    "xdir": Float("vx"),
    "zdir": Float("vz"),
    "tossv": Float("vy"),
    "velocity": Several(Float("vx"), Float("vz"), Float("vy")),
    "movex": Float("motion.step_x"),
    "movez": Float("motion.step_z"),
    "nextmove": Integer("clock.next_move"),
    "tosstime": Integer("clock.next_fall"),
    "speed": Float("traits.speed"),
    "scroll": Float("traits.scroll"),
    "antigravity": Float("traits.antigravity"),
    "bounce": Switch("traits.bounces"),
    "jumpheight": Float("traits.jump_height"),
    "jumpspeed": Float("traits.jump_speed"),
    "jumpspecial": Integer("traits.jump_special"),
    "height": ReadOnly("stats.height"),
    "edge": Integer("stance.edge"),
    "hitwall": Switch("motion.has_hit_wall"),
    "landedplatform": Link("motion.platform"),
    "hasplatforms": ReadOnly("stats.has_platform"),
    "offscreenkill": Integer("traits.offscreen_limit"),
    "no_adjust_base": Bit("traits.subject_to", traits.KEEPS_BASE, "MOVE_CONFIG_NO_ADJUST_BASE"),
    "nohithead": Bit("traits.subject_to", traits.NO_HEAD_BUMP, "MOVE_CONFIG_NO_HIT_HEAD"),
    **{
        f"subject_to_{name}": Bit("traits.subject_to", flag, f"MOVE_CONFIG_SUBJECT_TO_{constant}")
        for name, (flag, constant) in _SUBJECT_TO.items()
    },
    "running": Computed(values.running, values.set_running),
}

_ANIMATIONS: Final[dict[str, Property[Actor]]] = {
    "animation": Computed(None, values.set_animation),
    "animationid": _ANIMATION,
    "animnum": _ANIMATION,
    "prevanimationid": Derived(values.previous_animation, values.set_previous_animation),
    "animpos": Derived(lambda _, it: it.frame, values.set_frame),
    "animvalid": Computed(values.has_animation),
    "animheight": ReadOnly("clip.height"),
    "animhits": Integer("combo.hits"),
    "nextanim": Integer("due"),
    "vulnerable": Computed(values.is_vulnerable),
    "dropframe": Computed(values.dropframe),
    "landframe": Group("landframe", {"frame": Computed(values.landframe)}),
    "range": Group("range", {name: values.of_animation(it) for name, it in _RANGES.items()}),
    "energycost": Group("energycost", {k: values.of_animation(it) for k, it in _COSTS.items()}),
}

_FIGHTING: Final[dict[str, Property[Actor]]] = {
    "health": Derived(lambda _, it: it.health, values.set_health),
    "maxhealth": Derived(lambda _, it: it.max_health, values.set_max_health),
    "mp": Derived(lambda _, it: it.energy, values.set_energy),
    "maxmp": Derived(lambda _, it: it.traits.max_energy, values.set_max_energy),
    "mpstable": Integer("traits.energy_mode"),
    "mpstableval": Integer("traits.energy_target"),
    "mprate": Integer("traits.energy_rate"),
    "mpdroprate": Integer("traits.energy_drop_rate"),
    "chargerate": Integer("traits.charge_rate"),
    "mpset": Several(
        *[Integer(f"traits.{it}") for it in ("max_energy", "energy_mode", "energy_target")],
        *[Integer(f"traits.{it}") for it in ("energy_rate", "energy_drop_rate", "charge_rate")],
    ),
    "offense": Computed(values.offense, values.set_offense),
    "defense": Computed(values.defense, values.set_defense),
    "candamage": values.types_in("hurts"),
    "hostile": values.types_in("hunts"),
    "projectilehit": values.types_in("hurts_when_thrown"),
    "attackid": Integer("combo.attack_id"),
    "hitbyid": Derived(lambda _, it: (*it.damage.attack_ids, 0)[0], values.set_last_attack_id),
    "pain_time": Integer("damage.safe_until"),
    "combostep": Computed(values.combo_step, values.set_combo_step),
    "combostyle": Integer("traits.combo_style"),
    "combotime": Integer("combo.chain_until"),
    "rush_count": Integer("combo.rush"),
    "rush_tally": Integer("combo.best_rush"),
    "rush_time": Integer("combo.rush_until"),
    "guardpoints": Integer("damage.guard_points"),
    "maxguardpoints": Integer("traits.guard_points"),
    "jugglepoints": Integer("damage.juggle_points"),
    "maxjugglepoints": Integer("traits.juggle_points"),
    "knockdowncount": Group(
        "knockdowncount",
        {
            "": Float("damage.steadiness"),
            "current": Float("damage.steadiness"),
            "max": Float("traits.steadiness"),
            "time": Integer("damage.steady_at"),
        },
    ),
    "staydown": Group(
        "staydown",
        {
            "rise": Integer("damage.stay_down"),
            "riseattack": Integer("damage.stay_down_attack"),
            "riseattack_stall": Integer("damage.rise_attack_after"),
        },
    ),
    "damage_on_landing": Integer("damage.on_landing"),
    "escapecount": Integer("damage.pains"),
    "escapehits": Integer("traits.escapes_after"),
    "nodrop": Integer("traits.never_falls"),
    "nopain": Switch("traits.feels_no_pain", _NO_PAIN),
    "falldie": Derived(values.falldie, values.set_falldie),
    "nodieblink": Derived(values.nodieblink, values.set_nodieblink),
    "blockback": Switch("traits.blocks_behind", _BACK_BLOCK),
    "blockodds": Integer("traits.block_odds"),
    "blockpain": Integer("traits.block_pain"),
    "thold": Integer("traits.block_limit"),
    "invinctime": Integer("effects.invincible_until"),
    "freezetime": Integer("effects.frozen_until"),
    "seal": Integer("effects.seal"),
    "sealtime": Integer("effects.seal_until"),
    "nograb": Switch("can_be_held", 0),
    "antigrab": Integer("traits.grab_resistance"),
    "grabforce": Integer("traits.grab_force"),
    "grabflip": Integer("traits.grab_flip"),
    "grabdistance": Derived(lambda _, it: int(it.traits.grab_distance), values.set_grab_distance),
    "releasetime": Integer("clock.releases_at"),
    "throwdamage": Integer("traits.throw_damage"),
    "throwdist": Float("traits.thrown_speed"),
    "throwheight": Float("traits.thrown_toss"),
    "throwframewait": Integer("traits.throw_frame"),
}

_AI: Final[dict[str, Property[Actor]]] = {
    "aiflag": Group("aiflag", _AI_FLAGS),
    **{it: _AI_FLAGS[it] for it in ("animating", "attacking", "autokill", "blink", "dead")},
    **{it: _AI_FLAGS[it] for it in ("frozen", "invincible", "projectile")},
    "takeaction": Computed(None, values.set_action),
    "noaicontrol": Switch("is_controlled", 0),
    "aimove": Integer("traits.walking"),
    "aiattack": Integer("traits.attacking"),
    "aggression": Integer("traits.aggression"),
    "attackthrottle": Float("traits.attack_throttle"),
    "attackthrottletime": Float("traits.attack_throttle_time"),
    "offscreen_noatk_factor": Float("traits.offscreen_restraint"),
    "stealth": Integer("traits.stealth"),
    "detect": Integer("traits.detection"),
    "destx": Float("ai.goal_x"),
    "destz": Float("ai.goal_z"),
    "custom_target": Link("ai.target"),
    "nextthink": Integer("clock.next_think"),
    "stalltime": Integer("until"),
}

_IDENTITY: Final[dict[str, Property[Actor]]] = {
    "name": Computed(lambda _, it, _args, _at: it.name, values.set_name),
    "model": Computed(lambda _, it, _args, _at: it.object.name, values.change_model),
    "defaultname": _OWN_MODEL,
    "defaultmodel": _OWN_MODEL,
    "path": ReadOnly("object.file"),
    "exists": Derived(lambda _, it: int(not it.is_gone)),
    "type": Derived(lambda _, it: it.type, lambda w, it, types: w.index.change_type(it, types)),
    "subtype": Derived(values.subtype, values.set_subtype),
    "spawntype": Derived(values.spawn_type, values.set_spawn_type),
    "playerindex": Derived(lambda _, it: it.player, values.set_player),
    "boss": Switch("is_boss"),
    "score": Integer("traits.score"),
    "nolife": Switch("traits.hides_health"),
    "sortid": Integer("handle.sort_id"),
    "lifespancountdown": Derived(
        lambda _, it: MAX_INT if it.clock.life_left is None else it.clock.life_left,
        values.set_life_left,
    ),
    "opponent": Link("opponent"),
    "owner": Link("owner"),
    "parent": Link("parent"),
    "subentity": Computed(lambda _, it, _args, _at: handle_of(it.summoned), values.set_summoned),
    "link": Link("partner"),
    "grabbing": Computed(
        lambda _, it, _args, _at: handle_of(it.partner) if it.is_holding else None, values.set_held
    ),
    "bind": Derived(lambda _, it: binding_of(it)),
    "bound": Derived(lambda _, it: handle_of(it.binding and it.binding.target)),
    "weapon": Computed(None, values.change_weapon),
    "weapent": Link("weapon"),
    "weapnum": Integer("traits.weapon_number"),
    "numweapons": Derived(lambda _, it: len(it.fighter.weapons)),
    "animal": Derived(lambda _, it: _ANIMAL if it.fighter.is_animal else 0),
}


_PROPERTIES: Final = LOOKS | _PLACE_AND_MOTION | _ANIMATIONS | _FIGHTING | _AI | _IDENTITY

_RENAMED: Final = """
    ai_disable=noaicontrol ai_target_entity=custom_target alternate_idle=idlemode
    alternate_walk=walkmode animation_frame=animpos animation_id=animationid
    animation_id_previous=prevanimationid animation_state=animating animation_time=nextanim
    attack_id_incoming=hitbyid attack_id_outgoing=attackid attack_state=attacking autokill bind
    blast_state=projectile blink block_state=blocking boss charge_state=charging
    combo_time=combotime dead death_state=dead destination_x=destx destination_z=destz drop
    duck_state=ducking escape_count=escapecount exists explode=toexplode fall_state=falling
    freeze_state=frozen freeze_time=freezetime get_state=getting grab_target=grabbing
    guard_points=guardpoints idle_state=idling in_pain=inpain in_pain_back=inbackpain
    invincible_state=invincible invincible_time=invinctime jump_state=jumping
    lifespan=lifespancountdown link move_time=nextmove move_x=movex move_z=movez name
    next_hit_time=pain_time nograb obstructed=hitwall opponent owner parent
    platform_land=landedplatform player_index=playerindex position_base=base
    position_direction=direction position_x=x position_y=y position_z=z release_time=releasetime
    rise_state=rising run_state=running seal_energy=seal seal_time=sealtime sort_id=sortid
    spawn_type=spawntype stall_time=stalltime think_time=nextthink toss_time=tosstime
    turn_state=turning velocity_x=xdir velocity_y=tossv velocity_z=zdir walk_state=walking
    weapon_item=weapent
"""
"""The names of `get_entity_property`, each with that of the same property or flag above."""

_NEWER: Final[dict[str, Property[Actor]]] = {
    **{
        word.split("=")[0]: (_PROPERTIES | _AI_FLAGS)[word.split("=")[-1]]
        for word in _RENAMED.split()
    },
    **LOOKS,
    "hp": Integer("health"),
    "hp_old": Integer("shown_health"),
    "mp": Integer("energy"),
    "mp_old": Integer("shown_energy"),
    "mp_time": Integer("clock.next_energy"),
    "mp_charge_time": Integer("clock.next_charge"),
    "guard_time": Integer("clock.next_guard"),
    "sleep_time": Integer("clock.sleeps_at"),
    "turn_time": Integer("clock.turns_at"),
    "timestamp": Integer("clock.born"),
    "pause_time": Integer("combo.paused_until"),
    "next_attack_time": Integer("ai.next_attack"),
    "path_obstructed_wait": Integer("ai.blocked"),
    "knockdown_count": Float("damage.steadiness"),
    "knockdown_time": Integer("damage.steady_at"),
    "rise_delay": Integer("damage.stay_down"),
    "rise_attack_delay": Integer("damage.stay_down_attack"),
    "rise_attack_time": Integer("damage.rise_attack_after"),
    "last_damage_type": Derived(lambda _, it: attack_type_number(it.damage.kind)),
    "last_hit": Link("combo.last_target"),
    "child": Link("summoned"),
    "speed_multiplier": Float("motion.speed_factor"),
    "arrow_state": Switch("effects.shows_arrow"),
    "grab_walk_state": Switch("stance.is_grab_walking"),
    "to_cost": Switch("combo.owes_cost"),
}


def _entity(world: StageWorld, args: list[Value]) -> Actor | None:
    return optional_actor_at(args, 0)


_FAMILY: Final = Family("entity property", _PROPERTIES, _entity, 1)
_NEWER_FAMILY: Final = Family("entity property", _NEWER, _entity, 1, "ENTITY_PROPERTY_")

ENTITY_PROPERTIES: Final[dict[str, Entry]] = {
    "getentityproperty": _FAMILY.reader(),
    "changeentityproperty": _FAMILY.writer(),
    "get_entity_property": _NEWER_FAMILY.reader(),
    "set_entity_property": _NEWER_FAMILY.writer(),
}
