"""Inspector fields for a fighter's rarely used settings, by the heading that they go under."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from editor.animate.properties.choices import ATTACK_TYPE_NAMES, STEERING, numbered_options
from editor.animate.properties.form import Form
from editor.widgets.fields import Field
from engine.model.base import Id
from engine.model.damage import attack_type_number
from engine.model.fighter import DelayChange, Fighter

_TICKS: dict[str, Any] = {"unit": "ticks"}
_OR_NONE: dict[str, Any] = {"decimals": 2, "at_lowest": "No"}
_STEERING_Z = numbered_options("None", "Keep speed", "Adjust", "Keep, adjust", "Move freely")


def game_fields(form: Form[Fighter]) -> Iterator[Field]:
    hint = "Points for each point of damage to it. 0 is the default, and -1 gives none."
    yield form.number("score_multiplier", "Score for damage", hint, low=-1)
    yield form.number("credits", "Credits", "The credits that it gives as an item.")
    yield form.text("branch", "Branch", "The branch of levels.txt that an endlevel leads to.")
    yield form.toggle("is_secret", "Secret", "It can be chosen only once the game is finished.")
    yield form.number("secret_clears", "Sets to finish")
    if form.value.has_no_type:
        hint = "Its file has no type line, so it has no gravity."
        yield form.toggle("has_no_type", "No type", hint)


def movement_fields(form: Form[Fighter]) -> Iterator[Field]:
    hint = "It can turn in a jump only if this is not None."
    yield form.choice("air_control_z", "Air control Z", _STEERING_Z, hint)
    hint = "What a player can do after walking off an edge."
    yield form.choice("walkoff_control", "Walk-off control", STEERING, hint)
    yield form.choice("walkoff_control_z", "Walk-off control Z", _STEERING_Z, hint)
    speeds = numbered_options("Stops it", "Keeps its speed")
    yield form.choice("jump_special", "Jump special", speeds)
    if form.value.run_disabled:
        hint = "Its file sets run.speed.x, but has no running line."
        yield form.toggle("run_disabled", "Cannot run", hint)
    hint = "How long a player holds back before turning."
    yield form.number("turn_delay", "Turn delay", hint, **_TICKS)
    hint = "How long it stands idle before it plays sleep."
    yield form.number("sleep_wait", "Sleep wait", hint, high=1_000_000, **_TICKS)
    yield form.toggle("feels_no_quake", "Ignore quakes", "It stays still while the screen shakes.")
    yield form.toggle("no_head_bump", "No head bump", "It rises through platforms.")
    hint = "How fast a panel moves with the screen. 1 keeps its place on it."
    yield form.number("scroll", "Scroll", hint, low=-100, decimals=2)
    hint = "How near to an edge it plays edge."
    yield from form.numbers("edge_range", ("Edge range X", "Edge range Z"), hint, decimals=1)
    yield form.toggle("pushes", "Entity pushing", "It pushes those whose entity box it meets.")
    yield form.number("push_factor", "Pushing factor", decimals=2)
    yield form.switch("delay_change", "Change all delays", DelayChange(most=9999, longest=9999))
    if form.value.delay_change:
        change = form.part("delay_change")
        yield change.toggle("multiplies", "Multiply", "Otherwise the amount is added.")
        yield change.number("amount", "Amount", low=-32768, decimals=2)
        yield change.number("least", "Least result", **_TICKS)
        yield change.number("most", "Greatest result", **_TICKS)
        yield change.number("shortest", "Delays from", **_TICKS)
        yield change.number("longest", "Delays to", **_TICKS)


def combat_fields(form: Form[Fighter]) -> Iterator[Field]:
    styles = numbered_options("After hits", "Skip out of range", "After misses too", "Both")
    yield form.choice("combo_style", "Combo style", styles, "How the attack chain goes on.")
    yield form.toggle("misses_in_air", "Ground attacks only", "Its attacks miss from the air.")
    yield form.number("charge_rate", "Charge rate", "The MP gained at each step of charging.")
    modes = numbered_options("Rises", "Rises to target", "Falls to target", "Moves to target")
    yield form.choice("energy_mode", "MP over time", modes | {4: "Fills, then falls"})
    yield form.number("energy_target", "MP target")
    yield form.number("energy_drop_rate", "MP drop rate", unit="a second")
    yield form.number("stealth", "Stealth", "Those with a lower detection do not see it.", high=127)
    yield form.number("detection", "Detection", "The greatest stealth that it sees.", high=127)
    hint = "The chance that the AI holds an attack back."
    yield form.number("attack_throttle", "Attack throttle", hint, high=1, decimals=2)
    yield form.number("attack_throttle_time", "Throttle time", decimals=2, unit="s")
    hint = "How much less the AI attacks from off the screen. 0 is the module's default."
    yield form.number("offscreen_restraint", "Offscreen factor", hint, decimals=2)
    hint = "The length of a step when the AI looks for a way round."
    yield form.number("path_step", "Path step", hint, **_OR_NONE)


def block_fields(form: Form[Fighter]) -> Iterator[Field]:
    hint = "It must be blocking before the hit comes. That is the default for a player."
    yield form.yes_no_default("blocks_actively", "No passive block", hint)
    hint = "It cannot block attacks of this much damage."
    yield form.number("block_limit", "Block threshold", hint, at_lowest="No")
    hint = "A blocked attack of this much damage plays blockpain."
    yield form.number("block_pain", "Block pain", hint, at_lowest="No")
    hint = "Blocked attacks use these up, until its guard breaks."
    yield form.number("guard_points", "Guard points", hint, at_lowest="No")
    yield form.number("guard_rate", "Guard rate", unit="a second")


def damage_fields(form: Form[Fighter]) -> Iterator[Field]:
    hint = "A hit from behind plays backpain or backfall, and does not turn it."
    yield form.toggle("has_back_pain", "Back pain", hint)
    hint = "It can use riseattack this much sooner."
    yield form.number("rise_attack_time", "Rise attack time", hint, low=-32768, **_TICKS)
    types = numbered_options("Always the first", "By type, else the first", "Only by type")
    yield form.choice("rise_attack_type", "Rise attack", types)
    orders = {None: "Default", True: "Corpse setting", False: "On death setting"}
    hint = "Which of the two decides whether it falls: the later line in its file."
    yield form.choice("remains_last", "Fall decided by", orders, hint)
    kinds = {attack_type_number(kind): name for kind, name in ATTACK_TYPE_NAMES.items()}
    yield form.choice("wall_damage_kind", "Wall damage type", {-1: "None"} | kinds)
    helpers = numbered_options("Nobody", "Its summon", "All that it made")
    yield form.choice("summon_kill", "Dies with it", helpers)


def grab_fields(form: Form[Fighter]) -> Iterator[Field]:
    yield form.toggle("grabs_from_behind", "Grab back", "It is drawn behind the one that it holds.")
    yield form.toggle("finishes_grab", "Finish grab", "Its grab animation plays to the end first.")
    yield form.toggle("turns_in_grab", "Grab turn", "A player can turn while holding someone.")
    turns = numbered_options("Nobody", "The holder", "The one held", "Both")
    yield form.choice("grab_flip", "Turns at a grab", turns)
    hint = "The frame of throw on which it lets go."
    yield _or_minus_one(form, "throw_frame", "Throw frame", hint, "At once")


def weapon_fields(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield form.choice("ground_shot", "Ground projectile", objects)
    hint = "What a weapon item lets its holder throw."
    yield form.choice("carried_projectile", "Holder's projectile", objects, hint)
    yield form.toggle("counts_shots", "Limited shots", "The weapon is lost when its shots run out.")
    yield form.number("reload", "Reload", "The shots that an item adds to its holder's weapon.")
    yield form.number("weapon_drops", "Drops", "How often a weapon item can be dropped.")
    yield form.toggle("is_animal", "Animal", "The weapon item is something to ride.")
    losses = numbered_options("Any hit", "A fall", "Pain", "The stage's end")
    yield form.choice("weapon_loss", "Loses weapon on", losses)
    hint = "The weapon that it has after losing one."
    yield _or_minus_one(form, "weapon_after_loss", "Then has weapon", hint, "Default")
    yield form.toggle("vanishes_when_taken", "Instant pick-up", "The item is removed at once.")


def appearance_fields(form: Form[Fighter], remaps: dict[int, str]) -> Iterator[Field]:
    hint = "As a flash, it faces the way that the hit came from."
    yield form.toggle("flips_as_flash", "Flip as flash", hint)
    yield form.toggle("shadow_only_in_air", "Shadow only in air")
    bases = numbered_options("Default", "On the ground", "On platforms", "Both")
    yield form.choice("shadow_base", "Shadow base", bases)
    options = {-1: "None", 0: "Its own colours"} | remaps
    for state, label in (("frozen", "Frozen"), ("burn", "Burnt"), ("shock", "Shocked")):
        yield form.choice(f"{state}_remap", f"{label} remap", options)
    yield form.choice("death_remap", "KO remap", options)
    yield form.toggle("death_remap_waits", "KO remap at the end")
    hint = "The remaps that a player cannot choose."
    yield from form.numbers("hidden_remaps", ("Hide remaps from", "Hide remaps to"), hint, high=999)


def _or_minus_one(form: Form[Fighter], field: str, label: str, hint: str, lowest: str) -> Field:
    """Return a number field whose lowest value is stored as -1, and not as null."""
    return replace(form.number(field, label, hint, low=-1), at_lowest=lowest)
