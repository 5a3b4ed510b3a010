"""The commands that set a frame's body boxes, attack boxes and entity box."""

import re
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import asdict, replace

from engine.model.animation import EMPTY_BOX, Attack, Box, Sprite
from engine.model.commands import Launch
from engine.model.damage import DamageOverTime, attack_type_name, attack_type_number
from engine.model.fighter_defaults import TICKS_A_SECOND, ticks
from formats.openbor.grammar import (
    TURNS,
    Argument,
    Grammar,
    Values,
    decimals,
    flags,
    integers,
    keys,
    levels,
    named_integer,
    optional,
    read_arguments,
    truncated,
)
from formats.openbor.text import Line

RECTANGLE = ("x", "y", "width", "height")

_ATTACK = re.compile(r"attack[0-9]*|burn|shock|steal|itembox|lose|freeze|blast")
_FAST_RECOVERY = 10
_BLAST_PUSH = 2.4996
_FROZEN_REMAP = -1
_REMAPS = {"freeze": _FROZEN_REMAP, "burn": -2, "shock": -3, "ko": -3}
_NAMED_TYPES = ("blast", "burn", "freeze", "shock", "steal")
_OVER_TIME = {f"dot_{field}": field for field in DamageOverTime.__struct_fields__}
_DOT_WORDS = {"hp": 1, "mp": 2, "non-lethal": 4}
_DOT_NUMBERS = {1: 5, 2: 2, 3: 7, 4: 1, 5: 3}
"""The sum of `_DOT_WORDS` that each numbered mode stands for."""


def _box_grammar(owner: str) -> Grammar:
    return {
        f"{owner}z": integers("behind", "before"),
        f"{owner}.position.x": integers("x"),
        f"{owner}.position.y": integers("y"),
        f"{owner}.size.x": integers("width"),
        f"{owner}.size.y": integers("height"),
        f"{owner}.size.z.1": integers("behind"),
        f"{owner}.size.z.2": integers("before"),
        f"{owner}.size.z.background": integers("behind"),
        f"{owner}.size.z.foreground": integers("before"),
    }


def _damage_type(line: Line, position: int) -> str:
    word = line.word(position).lower()
    return word if word in _NAMED_TYPES else attack_type_name(line.integer(position))


def _landing_type(line: Line, position: int) -> str:
    word = line.word(position).lower()
    return _attack_type_of(word) if is_attack(word) and word != "blast" else ""


def _dot_mode(line: Line, position: int) -> int:
    if number := line.integer(position):
        return _DOT_NUMBERS.get(number, 0)
    return sum({_DOT_WORDS.get(word.lower(), 0) for word in line.words[position:]})


def _dot_words(mode: int) -> str:
    return " ".join(word for word, bit in _DOT_WORDS.items() if mode & bit) or "none"


def _in_ticks(name: str) -> tuple[Argument, ...]:
    """Return an argument that is written in ticks, and whose value is seconds."""

    def read(line: Line, position: int) -> float:
        count = line.integer(position)
        # `ticks` cuts off as OpenBOR does, which must not lose one.
        return (count + 0.5 * (ticks(count / TICKS_A_SECOND) < count)) / TICKS_A_SECOND

    return (Argument(name, read, lambda seconds: str(ticks(seconds))),)


BODY: Grammar = _box_grammar("bbox")
PUSH_BOX: Grammar = {"ebox": integers(*RECTANGLE, "behind", "before"), **_box_grammar("ebox")}
ATTACK: Grammar = {
    **_box_grammar("attack"),
    "hitz": integers("behind", "before"),
    "dropv": decimals("lift", "push", "drift"),
    "damageonlanding": (
        *integers("landing_damage"),
        *flags("blasts"),
        *optional(
            Argument("landing_kind", _landing_type, lambda it: it.replace("normal", "attack"))
        ),
    ),
    "forcedirection": named_integer("turns", TURNS),
    "otg": integers("grounded"),
    "jugglecost": integers("juggle_cost"),
    "guardcost": integers("guard_cost"),
    "counterattack": integers("counter"),
    "staydown": (*integers("stay_down"), *optional(*integers("stay_down_attack"))),
    "noreflect": flags("painless"),
    "nokill": flags("spares"),
    "grabin": (*integers("grab"), *truncated("grab_distance")),
    "forcemap": (*named_integer("remap", _REMAPS), *decimals("remap_time")),
    "seal": (*truncated("seal_time"), *integers("seal")),
    "stun": decimals("freeze_time"),
    "fastattack": (),
    "ignoreattackid": flags("hits_again"),
    "hitfx": keys("sound"),
    "hitflash": keys("flash"),
    "blockfx": keys("block_sound"),
    "blockflash": keys("block_flash"),
    "attack.counter": integers("counter"),
    "attack.damage.force": integers("damage"),
    "attack.damage.type": (
        Argument(
            "kind",
            _damage_type,
            lambda kind: kind if kind in _NAMED_TYPES else str(attack_type_number(kind)),
        ),
    ),
    "attack.damage.steal": flags("steals"),
    "attack.damage.land.force": integers("landing_damage"),
    "attack.damage.land.mode": flags("blasts"),
    "attack.damage.lethal.disable": flags("spares"),
    "attack.damage.recursive.index": integers("dot_slot"),
    "attack.damage.recursive.time": integers("dot_time"),
    "attack.damage.recursive.mode": (Argument("dot_mode", _dot_mode, _dot_words, is_rest=True),),
    "attack.damage.recursive.force": integers("dot_damage"),
    "attack.damage.recursive.rate": integers("dot_rate"),
    "dot": integers("dot_slot", "dot_time"),
    "attack.block.cost": integers("guard_cost"),
    "attack.block.penetrate": levels("unblockable"),
    "attack.effect.hit.flash.disable": flags("no_flash"),
    "attack.effect.hit.flash.model": keys("flash"),
    "attack.effect.hit.sound.path": keys("sound"),
    "attack.effect.block.flash.model": keys("block_flash"),
    "attack.effect.block.sound.path": keys("block_sound"),
    "attack.ground.mode": integers("grounded"),
    "attack.map.index": named_integer("remap", _REMAPS),
    "attack.map.time": _in_ticks("remap_time"),
    "attack.reaction.fall.force": integers("knockdown"),
    "attack.reaction.fall.velocity.x": decimals("push"),
    "attack.reaction.fall.velocity.y": decimals("lift"),
    "attack.reaction.fall.velocity.z": decimals("drift"),
    "attack.reaction.freeze.mode": flags("freezes"),
    "attack.reaction.freeze.time": _in_ticks("freeze_time"),
    "attack.reaction.invincible.time": integers("recovery"),
    "attack.reaction.pain.disable": flags("painless"),
    "attack.reaction.pause.time": integers("pause"),
    "attack.reaction.reposition.direction": named_integer("turns", TURNS),
    "attack.reaction.reposition.distance": truncated("grab_distance"),
    "attack.reaction.reposition.mode": integers("grab"),
    "attack.seal.cost": integers("seal"),
    "attack.seal.time": _in_ticks("seal_time"),
    "attack.staydown.rise.time": integers("stay_down"),
    "attack.staydown.attack.time": integers("stay_down_attack"),
}


def read_attack_setting(attack: Values, line: Line) -> None:
    """Read a line whose command is in `ATTACK` into an attack's values."""
    command, could_hit_again = line.command, attack["hits_again"]
    read_arguments(attack, line, ATTACK[command])
    if command == "fastattack" and line.integer(1):
        attack["recovery"] = _FAST_RECOVERY
    elif command == "stun":
        attack.update(freezes=True, knockdown=0)
    elif command == "ignoreattackid":
        attack["hits_again"] |= could_hit_again
    elif command == "dot":
        # OpenBOR 4 takes the mode from the first word too.
        attack["dot_mode"] = _dot_mode(line, 1)


def is_attack(command: str) -> bool:
    """Return whether a command sets a whole attack box, as `attack2` and `burn` do."""
    return _ATTACK.fullmatch(command) is not None


def _attack_type_of(command: str) -> str:
    return "normal" if command in ("attack", "attack1") else command


@lru_cache(maxsize=1024)
def box_arguments(command: str) -> tuple[Argument, ...] | None:
    """Return the arguments of a command that sets a whole box, or None for any other."""
    if command == "bbox":
        return integers(*RECTANGLE, "behind", "before")
    if not is_attack(command):
        return None
    sixth = {"blast": (), "freeze": decimals("freeze_time")}.get(command, integers("knockdown"))
    rest = (*levels("unblockable"), *flags("no_flash"), *integers("pause", "behind"))
    return (*integers(*RECTANGLE, "damage"), *sixth, *rest)


@lru_cache(maxsize=4096)
def box_numbers(words: tuple[str, ...]) -> Values:
    """Return the values that a line such as `bbox` or `attack` sets. The others stay."""
    line, command = Line("", words), words[0].lower()
    box: Values = dict.fromkeys(RECTANGLE, 0)
    if line.word(1).lower() == "none" and command != "blast":
        return box
    read_arguments(box, line, box_arguments(command) or ())
    if command != "bbox" or not line.word(6).lstrip("+-")[:1].isdecimal():
        box["before"] = box["behind"]
    if command != "bbox":
        box["kind"] = _attack_type_of(command)
    if command == "blast":
        box.update(knockdown=1, blasts=True, lift=3, push=_BLAST_PUSH, drift=0)
    elif command == "freeze":
        box.update(knockdown=0, freezes=True, remap=_FROZEN_REMAP)
    elif command == "steal":
        box["steals"] = True
    elif command == "lose":
        box["knockdown"] = 0
    return box


def body_values(box: Box, sprite: Sprite) -> Values:
    """Return a box as the text has it: in sprite pixels from the top left."""
    return {
        "x": box.back + sprite.x,
        "y": sprite.y - box.top,
        "width": box.front - box.back,
        "height": box.top - box.bottom,
        "behind": -box.left,
        "before": box.right,
    }


def attack_values(attack: Attack, sprite: Sprite) -> Values:
    """Return an attack's values under the names that the attack commands use."""
    values: Values = asdict(attack) | {"steals": attack.does_steal, "freezes": attack.does_freeze}
    knockback, over_time = values.pop("knockback"), values.pop("over_time") or DamageOverTime()
    values.update(lift=knockback.up, push=knockback.forward, drift=knockback.right)
    values |= {name: getattr(over_time, field) for name, field in _OVER_TIME.items()}
    return body_values(values.pop("box"), sprite) | values


NO_BODY = body_values(EMPTY_BOX, Sprite(""))
NO_ATTACK = attack_values(Attack(EMPTY_BOX), Sprite(""))
_box_fields = itemgetter(*RECTANGLE, "behind", "before")
_attack_fields = itemgetter(*Attack.__struct_fields__)
_over_time_fields = itemgetter(*_OVER_TIME)


def is_box_set(box: Values) -> bool:
    """Return whether a box's values are not all zero."""
    return bool(box["x"] or box["y"] or box["width"] or box["height"])


def build_box(box: Values, sprite: Sprite) -> Box:
    """Return the Box for values such as `body_values` gives."""
    x, y, width, height, behind, before = _box_fields(box)
    back, top = x - sprite.x, sprite.y - y
    return Box(back, back + width, top - height, top, -behind, before)


def build_attack(values: Values, sprite: Sprite) -> Attack:
    """Return the Attack for values such as `attack_values` gives."""
    over_time = _over_time_fields(values)
    parts = {
        "box": build_box(values, sprite),
        "knockback": Launch(values["lift"], values["push"], values["drift"]),
        "over_time": DamageOverTime(*over_time) if any(over_time) else None,
        "steals": None,
        "freezes": None,
    }
    attack = Attack(*_attack_fields(values | parts))
    if values["steals"] != attack.does_steal:
        attack = replace(attack, steals=values["steals"])
    if values["freezes"] != attack.does_freeze:
        attack = replace(attack, freezes=values["freezes"])
    return attack
