"""Giving an object of format version 1 the fields that only its text held then.

Its own fields may have been edited since the text was read, and count more than the text. To tell
which were, the text is also read without the commands that version 1 listed as not simulated.
"""

import re
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.model.animation import Animation, Attack, Frame, Sprite, Style
from engine.model.base import Frozen, Table
from engine.model.commands import Command, Create, Shoot, Wield
from engine.model.fighter import Fighter, Reach
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.remap_numbers import with_remaps_renumbered
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.project_files import ProjectFiles
from formats.openbor.read_model import read_model
from formats.openbor.source_text import model_lines
from formats.openbor.text import Line
from formats.openbor.write_frames import frame_origins

Part = TypeVar("Part", bound=Frozen)

_IN_VERSION_1: dict[type, str] = {
    Fighter: """variety speed jump_height jump_speed run_speed run_jump_height run_jump_length
        runs_in_depth runs_on_landing height antigravity bounces no_quake fall_dust land_dust
        jump_dust lifespan offscreen_limit facing feels_gravity feels_walls feels_holes
        feels_platforms feels_obstacles feels_screen feels_far_limit feels_near_limit keeps_base
        energy energy_rate score chain moves hurts hurts_when_thrown hunts walking attacking
        aggression is_rooted never_turns never_falls feels_no_pain steadiness juggle_points
        rise_time spawn_shield spawn_shield_hidden rise_shield rise_shield_hidden death remains
        holds_block blocks_behind block_odds escapes_after air_control grab_distance grab_speed
        grab_force grab_resistance grabbed_only_in_pain cannot_be_grabbed throw_damage thrown_speed
        thrown_toss rider missile star bomb spent_on_hit weapons model_flag weapon_number shots
        flash block_flash keeps_own_flash icon death_sound shadow casts_shadow blend layer
        hides_health""",
    Animation: """id name role state speed acceleration jumpframe dropframe landframe loop bounce
        height hits_one cost paid_in reach follow_up cancels next end_commands transitions cues
        frames keyframes source""",
    Reach: "forward depth height",
    Frame: "picture delay bodies attacks platform motion commands",
    Style: "width height mirrored upside_down turn blend remap",
    Attack: """box damage kind knockdown unblockable no_flash pause knockback landing_damage blasts
        recovery turns grounded juggle_cost painless spares grab grab_distance freeze_time remap
        remap_time seal seal_time sound flash block_sound block_flash""",
}
_SIZES = ("jumpheight", "grabdistance")
_PAST_NINE_DIGITS = re.compile(r"(?<=^[0-9]{9})[0-9]+$|(?<=^-[0-9]{9})[0-9]+$")
_ONCE_FLAGS = ("holds_block", "never_falls", "grabbed_only_in_pain", "unblockable")
"""The levels of which version 1 kept only whether they were 0."""


def with_newer_fields(project: Project, obj: Object) -> Object:
    """Return the object with its own edits, and the text's values for all that version 1 lacked."""
    files = ProjectFiles(project)
    lines = model_lines(obj, files)
    known = _as_version_1_took([line for line in lines if line.command not in obj.unsimulated])
    base, read = (read_model(obj.id, it, WarningCollector(files)) for it in (known, lines))
    animations = Table(
        _animation(each, base.animations[each.id], read.animations[each.id])
        if each.source and each.id in read.animations
        else each
        for each in obj.animations
    )
    fighter = obj.fighter
    if fighter and base.fighter and read.fighter and obj.source:
        fighter = _merged(fighter, _as_misread(base.fighter, known), read.fighter)
        numbers = {
            n: obj.remaps.index(it) + 1 for n, it in enumerate(read.remaps, 1) if it in obj.remaps
        }
        if len(obj.remaps) < len(read.remaps):
            fighter = with_remaps_renumbered(fighter, numbers, len(read.remaps))
    return replace(obj, fighter=fighter, animations=animations, unsimulated=read.unsimulated)


def _as_version_1_took(lines: list[Line]) -> list[Line]:
    """Return the lines changed so that they now read as they did in version 1."""
    # It worked the default ranges and depths out from the last of these, wherever it was.
    sizes = [line for line in lines if line.command in _SIZES]
    changed, paid_in = list(sizes), "0"
    for line in lines:
        words = [_PAST_NINE_DIGITS.sub("", word) for word in line.words]
        if line.command in ("anim", "mponly"):
            paid_in = line.word(1) if line.command == "mponly" else "0"
        elif line.command in ("energycost", "mpcost"):
            paid_in = line.word(2) or paid_in
            words = [line.command, line.word(1) or "0", paid_in]
        if line.command not in _SIZES:
            changed.append(
                line if tuple(words) == line.words else replace(line, words=tuple(words))
            )
    return changed


def _merged(own: Part, base: Part, read: Part) -> Part:
    """Return `read` with the fields in which `own` was edited."""

    def is_edited(name: str) -> bool:
        mine, before = getattr(own, name), getattr(base, name)
        return bool(mine) != bool(before) if name in _ONCE_FLAGS else mine != before

    edited = filter(is_edited, _IN_VERSION_1[type(own)].split())
    return replace(read, **{name: getattr(own, name) for name in edited})


def _as_misread(base: Fighter, lines: list[Line]) -> Fighter:
    """Return a fighter with the values that version 1 took from the last line of a command."""
    misread: dict[str, Any] = {"antigravity": 0}
    for line in lines:
        words = tuple(word.lower() for word in line.words[1:])
        match line.command:
            case "aiattack" | "aimove":
                misread["attacking" if line.command == "aiattack" else "walking"] = words
            case "cantgrab" | "notgrab":
                misread["cannot_be_grabbed"] = line.integer(1) != 0
                misread.setdefault("grab_force", 0)
            case "antigrab" | "grabforce":
                name = "grab_force" if line.command == "grabforce" else "grab_resistance"
                misread[name] = line.integer(1)
            case "atchain":
                misread["chain"] = tuple(map(line.integer, range(1, len(line.words))))
            case "modelflag":
                misread["model_flag"] = 1 if words[:1] == ("no_basic",) else line.integer(1)
            case "antigravity":
                misread["antigravity"] = base.antigravity
    return replace(base, **misread)


def _animation(own: Animation, base: Animation, read: Animation) -> Animation:
    origins = frame_origins(*([*map(_outline, it.frames)] for it in (base, own)))
    frames, origin = [], 0
    has_typed_box = any("attack.damage.type" in line.lower() for line in own.source)
    for number, frame in enumerate(own.frames):
        # A frame that was added has the settings in force at the one before it.
        origin = origins.get(number, origin)
        if origin < len(read.frames):
            before, now = base.frames[origin], read.frames[origin]
            commands = _commands(frame, before, now, read) if number in origins else frame.commands
            frame = replace(_frame(frame, before, now, has_typed_box), commands=commands)
        frames.append(frame)
    moved, counter = {was: now for now, was in origins.items()}, read.counter
    if counter:
        first, last = (moved.get(it, it) for it in (counter.first, counter.last))
        counter = replace(counter, first=first, last=last)
    reach = _merged(own.reach, base.reach, read.reach)
    return replace(_merged(own, base, read), frames=tuple(frames), reach=reach, counter=counter)


def _outline(frame: Frame) -> Frame:
    """Return the parts of a frame that both versions read alike."""
    picture = frame.picture
    if isinstance(picture, Sprite):
        picture = Sprite(picture.image, picture.x, picture.y)
    attacks = tuple(Attack(it.box, it.damage) for it in frame.attacks)
    return Frame(picture, frame.delay, frame.bodies, attacks, frame.platform, frame.motion)


def _frame(own: Frame, base: Frame, read: Frame, has_typed_box: bool) -> Frame:
    attacks, picture = list(own.attacks), own.picture
    for number, (mine, before, now) in enumerate(
        zip(attacks, base.attacks, read.attacks, strict=False)
    ):
        # Version 1 knew no named remaps, and numbered the dotted types otherwise.
        kind = mine.kind if has_typed_box else before.kind
        remap = mine.remap if before.remap < 0 and mine.remap <= 0 else before.remap
        attacks[number] = _merged(mine, replace(before, kind=kind, remap=remap), now)
    if isinstance(picture, Sprite) and isinstance(read.picture, Sprite):
        written = read.picture.style or Style()
        style = _merged(picture.style or Style(), written, written)
        picture = replace(
            picture, style=None if style == Style() else style, mask=read.picture.mask
        )
    return replace(_merged(own, base, read), picture=picture, attacks=tuple(attacks))


def _commands(own: Frame, base: Frame, read: Frame, animation: Animation) -> tuple[Command, ...]:
    def as_in_version_1(command: Command) -> Command:
        match command:
            case Create():
                return replace(command, placement=0)
            case Wield():
                return Wield(command.weapon)
            case Shoot(object="") if command.style != "toss":
                return replace(command, object=animation.projectile.star)
        return command

    if own.commands == tuple(map(as_in_version_1, base.commands)):
        return read.commands
    newer = {as_in_version_1(it): it for it in read.commands}
    kinds = {(type(it), getattr(it, "style", "")) for it in (*base.commands, *own.commands)}
    added = (it for it in read.commands if (type(it), getattr(it, "style", "")) not in kinds)
    return (*(newer.get(it, it) for it in own.commands), *added)
