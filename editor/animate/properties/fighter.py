"""The fields of the row that the brawler's behaviours read."""

from collections.abc import Iterator
from typing import Any

from editor.animate.context import AnimateContext
from editor.animate.properties.form import Form
from editor.animate.properties.names import BLENDS, numbered, object_names, worded
from editor.animate.properties.sounds import sound_fields
from editor.widgets.fields import Field, Heading
from engine.model.base import Id
from engine.model.fighter import Fighter

_SPEED: dict[str, Any] = {"decimals": 2, "high": 30}
_SECONDS: dict[str, Any] = {"decimals": 2, "unit": "s"}
_OR_USUAL: dict[str, Any] = {"low": -1, "at_lowest": "As usual"}
_VARIETIES = worded("", "arrow", "biker", "flydie", "notgrab", "touch", "weapon")
_SIDES = worded("player", "enemy", "npc", "obstacle", "pshot")
_HABITS = {"chase": "Chases", "avoid": "Avoids", "nomove": "Stays", "ignoreholes": "Ignores holes"}
_FELT = ("gravity", "walls", "holes", "platforms", "obstacles", "screen", "far limit", "near limit")


def fighter_fields(desk: AnimateContext, form: Form[Fighter]) -> Iterator[Field]:
    objects, variety = object_names(desk.document.project.objects), form.value.variety
    yield form.choice("variety", "Variety", _VARIETIES | worded(variety), "OpenBOR's subtype.")
    yield form.number("lifespan", "Lifespan", low=-1, at_lowest="Endless", **_SECONDS)
    yield form.number("score", "Score", high=1_000_000)
    yield from _movement(form, objects)
    yield from _fighting(form)
    yield from _being_hit(desk, form)
    yield from _grabs(form)
    yield from _weapons(form, objects)
    yield from _looks(form, objects)
    yield Heading("Is held by")
    for what in _FELT:
        yield form.switch(f"feels_{what.replace(' ', '_')}", what.capitalize())
    yield form.switch("keeps_base", "Keeps its base", "It does not follow the ground under it.")
    hint = "How far off the screen it may be before it is removed. 0 is the usual."
    yield form.number("offscreen_limit", "Lost beyond", hint)


def _movement(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield Heading("Movement")
    yield form.number(
        "speed", "Speed", "Pixels in a hundredth of a second. 0 is the usual.", **_SPEED
    )
    yield form.number("jump_height", "Jump height", "The speed at which it leaves.", **_SPEED)
    yield form.number("jump_speed", "Jump speed", **_SPEED, **_OR_USUAL)
    steering = numbered("None", "Turns", "Reverses", "Turns, reverses", "Sets off")
    steering |= numbered("Turns, sets off", "Reverses, sets off", "All three", first=5)
    yield form.choice("air_control", "In the air", steering)
    yield form.number("run_speed", "Run speed", "0 cannot run.", **_SPEED)
    yield form.number("run_jump_height", "Run jump height", **_SPEED)
    yield form.number("run_jump_length", "Run jump length", "Times its run speed.", **_SPEED)
    yield form.toggle("runs_in_depth", "Runs in depth")
    yield form.toggle("runs_on_landing", "Runs on landing")
    hint = "100 floats, and below 0 is heavier."
    yield form.number("antigravity", "Antigravity", hint, 0.01, low=-1000, decimals=1, unit="%")
    yield form.switch("bounces", "Bounces", "In animations that have a bounce factor.")
    yield form.toggle("no_quake", "Lands softly", "A bounce does not shake the screen.")
    yield form.number("height", "Height", "Of its head, which bumps under platforms.")
    yield form.choice("facing", "Faces", numbered("Its way", "Right", "Left", "The stage's way"))
    yield form.toggle("is_rooted", "Never moves")
    yield form.toggle("never_turns", "Never turns")
    for occasion in ("fall", "land", "jump"):
        yield form.choice(f"{occasion}_dust", f"{occasion.capitalize()} dust", objects)


def _fighting(form: Form[Fighter]) -> Iterator[Field]:
    fighter = form.value
    yield Heading("Fighting")
    yield form.number("energy", "Energy", "What special moves are paid with.")
    yield form.number("energy_rate", "Energy regained", unit="a second")
    yield form.number(
        "aggression", "Aggression", "The computer attacks this much sooner.", low=-999
    )
    for field, label in (
        ("hurts", "Hurts"),
        ("hurts_when_thrown", "Thrown, hurts"),
        ("hunts", "Hunts"),
    ):
        sides = worded(*getattr(fighter, field) or ()) | _SIDES
        yield from form.several(field, label, sides, none="As usual")
    yield from form.several(
        "walking", "Walking", worded(*fighter.walking) | _HABITS, none="As usual"
    )
    attacking = worded(*fighter.attacking) | {"noattack": "Never"}
    yield from form.several("attacking", "Attacking", attacking, none="As usual")
    yield form.number("block_odds", "Block odds", "The computer blocks 1 in so many. 0 is never.")
    yield form.toggle("holds_block", "Holds a block")
    yield form.toggle("blocks_behind", "Blocks behind")
    yield form.number("escapes_after", "Escapes after", "With special2. 0 is never.", unit="hits")


def _being_hit(desk: AnimateContext, form: Form[Fighter]) -> Iterator[Field]:
    yield Heading("Being hit")
    hint = "How much knockdown it can take within a second."
    yield form.number("steadiness", "Steadiness", hint, decimals=1)
    yield form.toggle("never_falls", "Never falls")
    yield form.toggle("feels_no_pain", "Feels no pain")
    yield form.number("juggle_points", "Juggle points")
    hint = "Taken off the second for which it lies."
    yield form.number("rise_time", "Rises sooner", hint, unit="ticks", **_OR_USUAL)
    for occasion in ("spawn", "rise"):
        label = f"{occasion.capitalize()} shield"
        yield form.number(f"{occasion}_shield", label, "It cannot be hit for so long.", **_SECONDS)
        yield form.toggle(f"{occasion}_shield_hidden", "Without blinking")
    yield form.choice(
        "death", "Dying", numbered("Falls", "Plays its death", "Falls, then plays it")
    )
    remains = numbered("Blinks out", "Blinks after its death", "Vanishes", "Stays")
    yield form.choice("remains", "Then", remains)
    yield from sound_fields(desk, form, "death_sound", "Death sound")


def _grabs(form: Form[Fighter]) -> Iterator[Field]:
    yield Heading("Grabs")
    yield form.number("grab_distance", "Grab distance", decimals=1)
    yield form.number("grab_speed", "Speed holding", **_SPEED)
    yield form.number("grab_force", "Grab force", "It grabs those whose resistance is no more.")
    yield form.number("grab_resistance", "Resistance")
    yield form.toggle("grabbed_only_in_pain", "Only in pain", "It can be grabbed only then.")
    yield form.toggle("cannot_be_grabbed", "Never grabbed")
    yield form.number("throw_damage", "Throw damage")
    yield form.number("thrown_speed", "Thrown away", **_SPEED)
    yield form.number("thrown_toss", "Thrown up", "0 is its jump height.", **_SPEED)


def _weapons(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield Heading("Weapons")
    for field in ("missile", "star", "bomb"):
        yield form.choice(field, field.capitalize(), objects)
    if form.value.variety == "biker":
        yield form.choice(
            "rider", "Rider", objects | {"": "The usual"}, "Who falls off when it is hit."
        )
    hint = "The objects whose animations it uses with weapon 1, 2 and so on."
    yield from form.several("weapons", "Armed as", {k: v for k, v in objects.items() if k}, hint)
    yield form.number("weapon_number", "Is weapon", "The number that picking it up gives.")
    yield form.number("model_flag", "Model flag", "1 or 3: as a weapon model, it inherits nothing.")
    yield form.number("shots", "Shots")
    yield form.toggle("spent_on_hit", "Spent on a hit", "As a missile.")


def _looks(form: Form[Fighter], objects: dict[Id, str]) -> Iterator[Field]:
    yield Heading("Looks")
    flashes = {"flash": "The usual"} | objects
    yield form.choice("flash", "Flash", flashes, "What appears where it is hit.")
    yield form.choice("block_flash", "Block flash", flashes)
    yield form.toggle("keeps_own_flash", "Always its own", "Even for an attack that names a flash.")
    yield form.number("shadow", "Shadow size", high=6)
    yield form.toggle("casts_shadow", "Casts a shadow")
    yield form.choice("blend", "Blend", BLENDS)
    hint = "The depth at which it is drawn: 46 is the stage's far edge, and 0 is its own depth."
    yield form.number("layer", "Layer", hint, low=-32768)
    yield form.toggle("hides_health", "Hides its health")
