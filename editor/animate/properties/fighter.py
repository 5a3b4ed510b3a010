"""Inspector fields for a fighter: the header commands of an OpenBOR model."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from editor.animate.context import AnimateContext
from editor.animate.properties import fighter_extras as extras
from editor.animate.properties.choices import (
    BLENDS,
    STEERING,
    capitalised_options,
    numbered_options,
    object_names,
    sound_fields,
)
from editor.animate.properties.folding import folded
from editor.animate.properties.form import Form
from editor.animate.properties.modifiers import modifier_fields
from editor.descriptions import remap_names
from editor.widgets.fields import Field, Heading
from engine.model.base import Id
from engine.model.fighter import Fighter
from engine.model.objects import Object

_SPEED: dict[str, Any] = {"decimals": 2, "high": 30}
_SECONDS: dict[str, Any] = {"decimals": 2, "unit": "s"}
_OR_DEFAULT: dict[str, Any] = {"low": -1, "at_lowest": "Default"}
_PLAIN = Fighter()
_SUBTYPES = capitalised_options(
    *("", "arrow", "biker", "both", "chase", "flydie", "follow"),
    *("noskip", "notgrab", "project", "touch", "weapon"),
)
_TYPES = capitalised_options("player", "enemy", "npc", "obstacle", "shot", "projectile", "trap")
_AI_MOVES = capitalised_options("normal", "chase", "avoid", "wander", "arrow", "star", "bomb") | {
    **{
        f"{way}{axis}": f"{way.capitalize()} in {axis.upper()}"
        for way in ("chase", "avoid")
        for axis in "xz"
    },
    "notargetidle": "Idle without a target",
    "nomove": "No move",
    "ignoreholes": "Ignore holes",
}
_SUBJECT_TO = {
    **capitalised_options("gravity", "walls", "holes", "platforms", "obstacles", "screen"),
    "base_maps": "Base maps",
    "far_limit": "Min Z",
    "near_limit": "Max Z",
}


def fighter_fields(context: AnimateContext, obj: Object, form: Form[Fighter]) -> Iterator[Field]:
    def more(topic: str, fields_of: Callable[[Form[Fighter]], Iterator[Field]]) -> Iterator[Field]:
        return folded(context, f"{topic} settings", fields_of, form, _PLAIN)

    objects = object_names(context.document.project.objects)
    yield form.choice("variety", "Subtype", _SUBTYPES | capitalised_options(form.value.variety))
    yield form.number("lifespan", "Lifespan", low=-1, at_lowest="Endless", **_SECONDS)
    yield form.number("score", "Score", high=1_000_000)
    yield from more("game", extras.game_fields)
    yield from _movement_fields(form, objects)
    yield from more("movement", extras.movement_fields)
    yield from _combat_fields(form)
    yield from more("combat", extras.combat_fields)
    yield from _block_fields(form)
    yield from more("block", extras.block_fields)
    yield from _damage_fields(context, form)
    yield from more("damage", extras.damage_fields)
    yield from modifier_fields(context, form)
    yield from _grab_fields(form)
    yield from more("grab", extras.grab_fields)
    yield from _weapon_fields(form, objects)
    yield from more("weapon", partial(extras.weapon_fields, objects=objects))
    yield from _appearance_fields(form, objects)
    yield from more("appearance", partial(extras.appearance_fields, remaps=remap_names(obj)))
    yield Heading("Subject to")
    for name, label in _SUBJECT_TO.items():
        yield form.yes_no_default(f"feels_{name}", label)
    yield form.yes_no_default(
        "keeps_base", "Fixed base", "Its base does not follow the ground under it."
    )
    hint = "How far off the screen it may go before it is removed. 0 is the default."
    yield form.number("offscreen_limit", "Offscreen kill", hint)


def _movement_fields(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield Heading("Movement")
    yield form.number("speed", "Speed", "Pixels in 1/100 s. 0 is the default.", **_SPEED)
    yield form.number("jump_height", "Jump height", "The upward speed at take-off.", **_SPEED)
    yield form.number("jump_speed", "Jump speed", **_SPEED, **_OR_DEFAULT)
    yield form.choice("air_control", "Air control", STEERING, "What a player can do in a jump.")
    yield form.number("run_speed", "Run speed", "With 0 it cannot run.", **_SPEED)
    yield form.number("run_jump_height", "Run jump height", **_SPEED)
    yield form.number("run_jump_length", "Run jump length", "Times its run speed.", **_SPEED)
    yield form.toggle("runs_in_depth", "Run along Z")
    yield form.toggle("runs_on_landing", "Run on landing")
    hint = "100 floats, and below 0 is heavier."
    yield form.number("antigravity", "Antigravity", hint, 0.01, low=-1000, decimals=1, unit="%")
    yield form.yes_no_default(
        "bounces", "Bounce", "Bounce in animations that have a bounce factor."
    )
    yield form.toggle("no_quake", "No quake", "A bounce does not shake the screen.")
    yield form.number("height", "Height", "Used for collision with platforms overhead.")
    yield form.choice(
        "facing", "Facing", numbered_options("Free", "Right", "Left", "Scroll direction")
    )
    yield form.toggle("is_rooted", "No move")
    yield form.toggle("never_turns", "No flip")
    for occasion in ("fall", "land", "jump"):
        yield form.choice(f"{occasion}_dust", f"{occasion.capitalize()} dust", objects)


def _combat_fields(form: Form[Fighter]) -> Iterator[Field]:
    fighter = form.value
    yield Heading("Combat")
    yield form.number("energy", "MP", "The energy that special moves cost.")
    yield form.number("energy_rate", "MP rate", unit="a second")
    yield form.number("aggression", "Aggression", "The AI attacks this much sooner.", low=-999)
    for field, label, hint in (
        ("hurts", "Can damage", "The types that its attacks hit."),
        ("hurts_when_thrown", "Projectile hit", "The types that it hits while it is thrown."),
        ("hunts", "Hostile to", "The types that the AI goes after."),
    ):
        types = capitalised_options(*getattr(fighter, field) or ()) | _TYPES
        yield from form.choice_list(field, label, types, hint, none="Default")
    moves = capitalised_options(*fighter.walking) | _AI_MOVES
    yield from form.choice_list("walking", "AI move", moves, none="Default")
    attacks = capitalised_options(*fighter.attacking) | {
        "always": "Always",
        "noattack": "No attack",
    }
    yield from form.choice_list("attacking", "AI attack", attacks, none="Default")
    hint = "After this many hits in a row, the AI breaks out with special2. 0 is never."
    yield form.number("escapes_after", "Escape hits", hint)


def _block_fields(form: Form[Fighter]) -> Iterator[Field]:
    yield Heading("Blocking")
    odds = "A mask for the AI's draw to block: 0 is always, 1 is 1 in 2, and 3 is 1 in 4."
    yield form.number("block_odds", "Block odds", odds)
    yield form.choice("holds_block", "Hold block", numbered_options("No", "Until hit", "Always"))
    yield form.toggle("blocks_behind", "Block back", "It also blocks attacks from behind.")


def _damage_fields(context: AnimateContext, form: Form[Fighter]) -> Iterator[Field]:
    yield Heading("Taking damage")
    hint = "How much knockdown it can take within a second without falling."
    yield form.number("steadiness", "Knockdown count", hint, decimals=1)
    falls = {None: "Default", 0: "Off", 1: "On the ground", 2: "Also in the air"}
    yield form.choice(
        "never_falls", "No knockdown", falls, "The default is off, unless No move is on."
    )
    yield form.toggle("feels_no_pain", "No pain", "Hits do not start its pain animation.")
    yield form.number("juggle_points", "Juggle points")
    hint = "It lies for a second after a knockdown, less this many ticks."
    yield form.number("rise_time", "Rise time", hint, unit="ticks", **_OR_DEFAULT)
    for occasion in ("spawn", "rise"):
        label, hint = f"{occasion.capitalize()} invincible", "How long it cannot be hit."
        yield form.number(f"{occasion}_shield", label, hint, **_SECONDS)
        yield form.toggle(f"{occasion}_shield_hidden", "No blink")
    deaths = numbered_options("Fall", "Death animation", "Fall, then death")
    yield form.choice("death", "On death", deaths)
    remains = numbered_options("Blink at once", "Blink after death", "Vanish", "Stay")
    yield form.choice("remains", "Corpse", remains)
    yield from sound_fields(context, form, "death_sound", "Death sound")


def _grab_fields(form: Form[Fighter]) -> Iterator[Field]:
    yield Heading("Grabs")
    yield form.number("grab_distance", "Grab distance", decimals=1)
    yield form.number("grab_speed", "Grab walk speed", **_SPEED)
    yield form.number("grab_force", "Grab force", "It can grab those whose antigrab is no higher.")
    yield form.number("grab_resistance", "Antigrab", "The grab force that it takes to grab it.")
    yield form.number(
        "grabbed_only_in_pain", "Pain grab", "Added to its antigrab unless it is in pain."
    )
    yield form.toggle("cannot_be_grabbed", "Ungrabbable")
    yield form.number("throw_damage", "Throw damage")
    yield form.number("thrown_speed", "Throw distance", "Its speed when it is thrown.", **_SPEED)
    hint = "Its upward speed when it is thrown. 0 uses its jump height."
    yield form.number("thrown_toss", "Throw height", hint, **_SPEED)


def _weapon_fields(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield Heading("Weapons")
    for field, label in (("missile", "Projectile"), ("star", "Star"), ("bomb", "Bomb")):
        yield form.choice(field, label, objects)
    if form.value.variety == "biker":
        hint = "Who falls off when it is hit."
        yield form.choice("rider", "Rider", objects | {"": "Default"}, hint)
    hint = "The models whose animations it uses with weapon 1, 2 and so on."
    models = {object_id: name for object_id, name in objects.items() if object_id}
    yield from form.choice_list("weapons", "Weapon models", models, hint)
    yield form.number("weapon_number", "Weapon number", "The weapon that picking it up gives.")
    kept = {0: "Everything", 1: "No animations", 3: "Nor weapons", 4: "Nor scripts"}
    yield form.choice(
        "model_flag", "Inherits", kept, "What it takes from its holder as a weapon model."
    )
    yield form.number("shots", "Shots")
    yield form.toggle("spent_on_hit", "Remove on hit", "As a projectile, it vanishes when it hits.")


def _appearance_fields(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield Heading("Appearance")
    flashes = {"flash": "Default"} | objects
    yield form.choice("flash", "Flash", flashes, "The object that appears where it is hit.")
    yield form.choice("block_flash", "Block flash", flashes)
    hint = "Show its own flash even when the attack names another."
    yield form.toggle("keeps_own_flash", "No attack flash", hint)
    yield form.number("shadow", "Shadow size", high=6)
    yield form.toggle("casts_shadow", "Sprite shadow")
    yield form.choice("blend", "Blend", BLENDS)
    hint = "The depth at which it is drawn: 46 is the stage's far edge, and 0 is its own depth."
    yield form.number("layer", "Layer", hint, low=-32768)
    yield form.toggle("hides_health", "No life bar")
