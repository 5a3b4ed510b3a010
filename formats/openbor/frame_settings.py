"""The per-frame commands (`delay`, `offset`, `bbox`, `attack`...) that each `frame` line uses."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Self, TypeVar

from msgspec.structs import asdict, replace

from engine.model.animation import (
    EMPTY_BOX,
    FULL_SIZE,
    Attack,
    Box,
    Frame,
    Motion,
    Platform,
    Sprite,
    Style,
)
from engine.model.base import Id
from engine.model.commands import Command, Launch, PlaySound, Script
from formats.openbor.grammar import (
    Argument,
    Grammar,
    Values,
    decimals,
    flags,
    integers,
    keys,
    named_integer,
    read_arguments,
)
from formats.openbor.text import Line

Shape = TypeVar("Shape", Box, Attack)

STYLE_COMMANDS = ("drawmethod", "nodrawmethod")

_SCALES = {"scale": ("width", "height"), "scalex": ("width",), "scaley": ("height",)}
_NUMBERS = {"rotate": "turn", "alpha": "blend", "remap": "remap"}
_FLAGS = {"flipx": "mirrored", "flipy": "upside_down"}


def apply_drawmethod(style: Style | None, line: Line) -> Style | None:
    """Return the style after a `drawmethod` or `nodrawmethod` line, or None for the default."""
    name, style = line.word(1).lower(), style or Style()
    if line.command == "nodrawmethod" or name in ("off", "reset"):
        return None
    if name in _SCALES:
        sizes = (line.decimal(2), line.decimal(3 if line.word(3) else 2))
        pairs = zip(_SCALES[name], sizes, strict=False)
        style = replace(style, **{field: int(size * FULL_SIZE) for field, size in pairs})
    elif name in _NUMBERS:
        style = replace(style, **{_NUMBERS[name]: line.integer(2)})
    elif name in _FLAGS:
        style = replace(style, **{_FLAGS[name]: line.integer(2) != 0})
    elif not name[:1].isalpha():
        width, height, mirrored, upside_down, _, blend, remap, _, turn = map(
            line.integer, range(1, 10)
        )
        style = Style(width, height, mirrored != 0, upside_down != 0, turn, blend, remap)
    return None if style == Style() else style


def ignored_property(line: Line) -> str:
    """Return the name of the unsimulated property that a line sets, or ""."""
    name = line.word(1).lower()
    is_followed = name in (*_SCALES, *_NUMBERS, *_FLAGS, "off", "reset") or not name[:1].isalpha()
    return "" if is_followed else f"drawmethod {name}"


def style_words(style: Style | None) -> list[str]:
    """Return the words of the line that sets a whole style."""
    if style is None:
        return ["nodrawmethod"]
    shape = (style.width, style.height, int(style.mirrored), int(style.upside_down))
    return ["drawmethod", *map(str, (*shape, 0, style.blend, style.remap, 0, style.turn))]


def sets_whole_style(line: Line) -> bool:
    """Return whether a line is exactly what `style_words` writes, and sets nothing else."""
    return list(line.words) == style_words(apply_drawmethod(None, line))


_FOREVER = -1
"""The delay that `infinite` stands for."""

_ATTACK = re.compile(r"attack[0-9]*|burn|shock|steal|itembox|freeze|blast")
_FAST_RECOVERY = 10
_BLAST_PUSH = 2.4996
_TURNS = {"same": 1, "opposite": -1, "right": 2, "left": -2, "toward": 3, "away": 4}

RECTANGLE = ("x", "y", "width", "height")
PLATFORM = decimals(*Platform.__struct_fields__)

FRAME: Grammar = {
    "delay": named_integer("delay", {"infinite": _FOREVER}),
    "offset": integers("offset_x", "offset_y"),
    "move": integers("forward"),
    "movez": integers("right"),
    "movea": integers("up"),
    "seta": integers("hover"),
    "sound": keys("sound"),
}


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
    return _attack_type_of(
        f"attack{word}" if word.isdecimal() else word.replace("normal", "attack")
    )


BODY: Grammar = _box_grammar("bbox")
ATTACK: Grammar = {
    **_box_grammar("attack"),
    "hitz": integers("behind", "before"),
    "dropv": decimals("lift", "push", "drift"),
    "damageonlanding": (*integers("landing_damage"), *flags("blasts")),
    "forcedirection": named_integer("turns", _TURNS),
    "otg": integers("grounded"),
    "jugglecost": integers("juggle_cost"),
    "noreflect": flags("painless"),
    "nokill": flags("spares"),
    "grabin": (*integers("grab"), *decimals("grab_distance")),
    "forcemap": (*integers("remap"), *decimals("remap_time")),
    "seal": (*decimals("seal_time"), *integers("seal")),
    "hitfx": keys("sound"),
    "hitflash": keys("flash"),
    "blockfx": keys("block_sound"),
    "blockflash": keys("block_flash"),
    "attack.damage.force": integers("damage"),
    "attack.damage.type": (Argument("kind", _damage_type),),
    "attack.damage.land.force": integers("landing_damage"),
    "attack.damage.land.mode": flags("blasts"),
    "attack.damage.lethal.disable": flags("spares"),
    "attack.block.penetrate": flags("unblockable"),
    "attack.effect.hit.flash.disable": flags("no_flash"),
    "attack.effect.hit.flash.model": keys("flash"),
    "attack.effect.hit.sound.path": keys("sound"),
    "attack.effect.block.flash.model": keys("block_flash"),
    "attack.effect.block.sound.path": keys("block_sound"),
    "attack.ground.mode": integers("grounded"),
    "attack.map.index": integers("remap"),
    "attack.reaction.fall.force": integers("knockdown"),
    "attack.reaction.fall.velocity.x": decimals("push"),
    "attack.reaction.fall.velocity.y": decimals("lift"),
    "attack.reaction.fall.velocity.z": decimals("drift"),
    "attack.reaction.invincible.time": integers("recovery"),
    "attack.reaction.pain.disable": flags("painless"),
    "attack.reaction.pause.time": integers("pause"),
    "attack.reaction.reposition.direction": named_integer("turns", _TURNS),
    "attack.reaction.reposition.distance": decimals("grab_distance"),
    "attack.reaction.reposition.mode": integers("grab"),
}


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
    rest = (*flags("unblockable", "no_flash"), *integers("pause", "behind"))
    return (*integers(*RECTANGLE, "damage"), *sixth, *rest)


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
    values = asdict(attack)
    knockback_speeds = values.pop("knockback")
    speeds = {
        "lift": knockback_speeds.up,
        "push": knockback_speeds.forward,
        "drift": knockback_speeds.right,
    }
    return body_values(values.pop("box"), sprite) | values | speeds


def frame_values(frame: Frame, sprite: Sprite) -> Values:
    """Return a frame's values under the names that `FRAME` uses."""
    motion = frame.motion or Motion()
    sound = next((each.sound for each in frame.commands if isinstance(each, PlaySound)), None)
    return {
        "delay": frame.delay,
        "offset_x": sprite.x,
        "offset_y": sprite.y,
        **asdict(motion),
        "hover": -1 if motion.hover is None else motion.hover,
        "sound": sound,
    }


_BLANK = Sprite("")
NO_BODY = body_values(EMPTY_BOX, _BLANK)
NO_ATTACK = attack_values(Attack(EMPTY_BOX), _BLANK)
_DEFAULTS = frame_values(Frame(_BLANK), _BLANK)
_frame_fields = itemgetter(
    "offset_x", "offset_y", "delay", "forward", "right", "up", "hover", "sound"
)
_box_fields = itemgetter(*RECTANGLE, "behind", "before")
_attack_fields = itemgetter(*Attack.__struct_fields__)


def is_box_set(box: Values) -> bool:
    """Return whether a box's values are not all zero."""
    return bool(box["x"] or box["y"] or box["width"] or box["height"])


class FrameSettings:
    """The frame commands in force within one animation. Only `delay` carries to the next."""

    def __init__(self, delay: int = 0) -> None:
        self.values: Values = _DEFAULTS | {"delay": delay}
        self.index = 0
        """Which of a frame's several boxes the box commands set."""
        self.bodies: dict[int, Values] = {}
        self.attacks: dict[int, Values] = {}
        self.platform: Line | None = None
        self.style: Style | None = None
        self.scripts: list[Command] = []
        # Most frames share their boxes with the frame before, which saves time and memory.
        self._bodies: tuple[Box, ...] | None = ()
        self._attacks: tuple[Attack, ...] | None = ()

    def copy(self) -> Self:
        twin = type(self)()
        twin.values, twin.index, twin.platform = dict(self.values), self.index, self.platform
        twin.bodies = {index: dict(box) for index, box in self.bodies.items()}
        twin.attacks = {index: dict(box) for index, box in self.attacks.items()}
        twin.scripts, twin._bodies, twin._attacks = list(self.scripts), None, None
        twin.style = self.style
        return twin

    def apply(self, line: Line) -> bool:
        """Apply a line. Return False if it is not a frame command."""
        command = line.command
        if command == "sound":
            read_arguments(self.values, line, FRAME[command])
        elif command in FRAME:
            self.values |= _frame_numbers(line.words)
            if command == "offset":
                self._bodies = self._attacks = None
        elif box_arguments(command):
            box = self._current_body() if command == "bbox" else self._current_attack()
            box |= _box_numbers(line.words)
        elif arguments := ATTACK.get(command):
            read_arguments(self._current_attack(), line, arguments)
        elif arguments := BODY.get(command):
            read_arguments(self._current_body(), line, arguments)
        elif command == "@cmd":
            self.scripts.append(Script(" ".join(line.words[1:])))
        elif command == "collision.index":
            self.index = line.integer(1)
        elif command in STYLE_COMMANDS:
            self.style = apply_drawmethod(self.style, line)
        elif command == "platform":
            self.platform = line
        elif command == "fastattack":
            if line.integer(1):
                self._current_attack()["recovery"] = _FAST_RECOVERY
        elif command == "stun":
            self._current_attack().update(freeze_time=line.decimal(1), knockdown=0)
        else:
            return False
        return True

    def frame(self, image: Id) -> Frame:
        """Return the Frame that a `frame` line with this image would make now."""
        x, y, delay, forward, right, up, hover, sound = _frame_fields(self.values)
        sprite = Sprite(image, x, y, self.style)
        moves = forward or right or up or hover >= 0
        if self._bodies is None:
            self._bodies = _in_use(self.bodies, _box, sprite)
        if self._attacks is None:
            self._attacks = _in_use(self.attacks, _attack, sprite)
        return Frame(
            sprite,
            delay,
            self._bodies,
            self._attacks,
            _platform(self.platform, sprite) if self.platform else None,
            Motion(forward, right, up, hover if hover >= 0 else None) if moves else None,
            (PlaySound(sound), *self.scripts) if sound else tuple(self.scripts),
        )

    def end_frame(self) -> None:
        """Reset the settings that last for only one frame."""
        self.index, self.values["sound"], self.scripts = 0, None, []

    def _current_body(self) -> Values:
        """Return the current bbox's values, for changing."""
        self._bodies = None
        return self.bodies.get(self.index) or self.bodies.setdefault(self.index, dict(NO_BODY))

    def _current_attack(self) -> Values:
        """Return the current attack box's values, for changing."""
        self._attacks = None
        return self.attacks.get(self.index) or self.attacks.setdefault(self.index, dict(NO_ATTACK))


@lru_cache(maxsize=4096)
def _frame_numbers(words: tuple[str, ...]) -> Values:
    """Return the values that a line such as `delay` or `offset` sets."""
    values: Values = {}
    read_arguments(values, Line("", words), FRAME[words[0].lower()])
    return values


@lru_cache(maxsize=4096)
def _box_numbers(words: tuple[str, ...]) -> Values:
    """Return the values that a line such as `bbox` or `attack` sets in its box."""
    line, command = Line("", words), words[0].lower()
    box: Values = dict.fromkeys(RECTANGLE, 0)
    if line.word(1).lower() == "none":
        return box
    read_arguments(box, line, box_arguments(command) or ())
    if command != "bbox" or not line.word(6):
        box["before"] = box["behind"]
    if command != "bbox":
        box["kind"] = _attack_type_of(command)
    if command == "blast":
        box.update(knockdown=1, blasts=True, lift=3, push=_BLAST_PUSH, drift=0)
    elif command == "freeze":
        box["knockdown"] = 0
    return box


def _in_use(
    boxes: dict[int, Values], build: Callable[[Values, Sprite], Shape], sprite: Sprite
) -> tuple[Shape, ...]:
    """Return the boxes that are set, in the order of their indexes."""
    found = []
    for index in sorted(boxes) if len(boxes) > 1 else boxes:
        if is_box_set(box := boxes[index]):
            found.append(build(box, sprite))
    return tuple(found)


def _box(box: Values, sprite: Sprite) -> Box:
    x, y, width, height, behind, before = _box_fields(box)
    back, top = x - sprite.x, sprite.y - y
    return Box(back, back + width, top - height, top, -behind, before)


def _attack(blow: Values, sprite: Sprite) -> Attack:
    knockback = Launch(blow["lift"], blow["push"], blow["drift"])
    return Attack(*_attack_fields(blow | {"box": _box(blow, sprite), "knockback": knockback}))


def _platform(line: Line, sprite: Sprite) -> Platform | None:
    """Return the platform that a `platform` line sets, or None if it has no height."""
    numbers = [line.decimal(position) for position in range(1, 9)]
    if len(line.words) > 7:
        platform = Platform(numbers[0] - sprite.x, numbers[1] - sprite.y, *numbers[2:])
    else:
        edges = [edge - sprite.x for edge in numbers[:4]]
        platform = Platform(0, 3, *[*edges, numbers[4] + 3, numbers[5]])
    return platform if platform.height else None
