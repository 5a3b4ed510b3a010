"""Converting an object to the form that a level needs, and listing the losses."""

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Link, Pose, Sprite
from engine.model.base import Point, Table, frozen
from engine.model.commands import Command, FreeHands, Shift
from engine.model.objects import Bone, Object
from formats.errors import Unstorable
from formats.tr.animations import why_unstorable
from formats.tr.catalogue import CatalogueEntry, entry_for
from formats.tr.games import Game
from formats.tr.ids import origin_of
from formats.tr.jumps import with_game_jumps
from formats.tr.layout import TICK_RATE
from formats.tr.placeholders import placeholder_animation
from formats.tr.skeletons import with_game_skeleton

_STILL = Animation("still", "still", frames=(Frame(Pose(0)),))


def convert_object(obj: Object, number: int, game: Game) -> Object:
    """Return the object with the game's units, bone order and animation order."""
    if any(isinstance(f.picture, Sprite) for each in obj.animations for f in each.frames):
        raise Unstorable(f"{obj.name} is drawn with sprites, which the game cannot animate")
    if obj.bones and not obj.animations and origin_of("object", obj.id) is None:
        obj = replace(obj, animations=Table([_STILL]))
    shaped = _in_the_games_units(with_game_skeleton(obj, number, game))
    return _in_the_games_order(shaped, entry_for(number, game))


def without_unsupported(obj: Object) -> Object:
    """Return the object without the features that `unsupported_features` lists."""
    obj = with_game_jumps(obj)
    if not unsupported_features(obj) and not any(each.jumpframe for each in obj.animations):
        return obj
    return replace(obj, animations=Table(map(_stripped, obj.animations)))


def unsupported_features(obj: Object) -> list[str]:
    """Return the features of an object's animations that a level has no place for."""
    animations = list(map(_with_jump_as_end_command, with_game_jumps(obj).animations))
    frames = [frame for each in animations for frame in each.frames]
    found = {
        "attack boxes": any(frame.attacks for frame in frames),
        "body boxes": any(frame.bodies for frame in frames),
        "platform data": any(frame.platform for frame in frames),
        "root motion": any(frame.motion for frame in frames),
        "jumpframes": any(each.jumpframe for each in animations),
        "dropframes": any(each.dropframe for each in animations),
        "landframes": any(each.landframe for each in animations),
        "loops that end early": any(each.loop and each.loop.end is not None for each in animations),
    }
    for commands, is_on_frame, where in (
        ((it for frame in frames for it in frame.commands), True, "on a frame"),
        ((it for each in animations for it in each.end_commands), False, "at an animation's end"),
    ):
        verbs = (it.__struct_config__.tag for it in commands if why_unstorable(it, is_on_frame))
        found |= {f'"{verb}" {where}': True for verb in verbs}
    return [name for name, is_there in found.items() if is_there]


def _stripped(animation: Animation) -> Animation:
    def storable(commands: tuple[Command, ...], is_on_frame: bool) -> tuple[Command, ...]:
        return tuple(each for each in commands if not why_unstorable(each, is_on_frame))

    frames = tuple(
        Frame(it.picture, it.delay, commands=storable(it.commands, True)) for it in animation.frames
    )
    at_end = storable(_with_jump_as_end_command(animation).end_commands, False)
    if FreeHands() not in at_end and any(FreeHands() in it.commands for it in animation.frames):
        at_end += (FreeHands(),)  # Without it the hands would stay busy for good.
    markers = dict.fromkeys(("jumpframe", "dropframe", "landframe"))
    return _looped_by_link(replace(animation, frames=frames, end_commands=at_end, **markers))


def _with_jump_as_end_command(animation: Animation) -> Animation:
    """Turn a jumpframe on the last frame into an end command, as the game has it."""
    jump, then = animation.jumpframe, animation.next
    leads_on = then and then.animation != animation.id and not animation.loop
    if not (jump and leads_on and jump.frame == len(animation.frames) - 1) or jump.launch.right:
        return animation
    return replace(animation, jumpframe=None, end_commands=(*animation.end_commands, jump.launch))


def _looped_by_link(animation: Animation) -> Animation:
    """Turn a loop into a `next` link to the same animation."""
    if animation.loop is None:
        return animation
    return replace(animation, loop=None, next=Link(animation.id, animation.loop.start))


def _in_the_games_units(obj: Object) -> Object:
    """Return the object at scale 1 and 30 ticks a second, its first bone at the origin."""
    scale, pace = obj.scale, TICK_RATE / obj.tick_rate
    root = obj.bones[0].offset if obj.bones else (0, 0, 0)
    if (scale, pace, root) == (1, 1, (0, 0, 0)) and not any(a.loop for a in obj.animations):
        return obj

    def point(values: tuple[int, ...]) -> Point:
        x, y, z = (round(value * scale) for value in values)
        return x, y, z

    def bone(old: Bone) -> Bone:
        ball = old.mesh.ball and (*point(old.mesh.ball[:3]), round(old.mesh.ball[3] * scale))
        mesh = replace(old.mesh, vertices=frozen((old.mesh.vertices * scale).round()), ball=ball)
        return replace(old, offset=point(old.offset) if old.parent >= 0 else (0, 0, 0), mesh=mesh)

    def animation(old: Animation) -> Animation:
        keys = old.keyframes and replace(
            old.keyframes,
            roots=frozen(((old.keyframes.roots + root) * scale).round()),
            bounds=frozen((old.keyframes.bounds * scale).round()),
        )
        frames = tuple(replace(frame, delay=round(frame.delay * pace)) for frame in old.frames)
        at_end = tuple(
            Shift(*point((it.right, it.up, it.forward))) if isinstance(it, Shift) else it
            for it in old.end_commands
        )
        return _looped_by_link(replace(old, keyframes=keys, frames=frames, end_commands=at_end))

    bones, animations = tuple(map(bone, obj.bones)), Table(map(animation, obj.animations))
    return replace(obj, scale=1, tick_rate=TICK_RATE, bones=bones, animations=animations)


def _in_the_games_order(obj: Object, entry: CatalogueEntry) -> Object:
    """Move each animation with a role to the number that the game uses for it."""
    roles, animations = entry.roles or {}, list(obj.animations)
    wanted = {n: obj.roles[role] for n, role in roles.items() if role in obj.roles}
    is_in_order = all(animations[n : n + 1] == [each] for n, each in wanted.items())
    if not animations or (is_in_order and len(animations) > max(roles, default=0)):
        return obj
    if origin_of("object", obj.id) is not None and is_in_order:
        wanted = dict(enumerate(animations))  # What came from a level keeps its numbers.
    if animations[0] not in wanted.values():
        wanted.setdefault(0, animations[0])
    placed = {each.id for each in wanted.values()}
    rest = iter([each for each in animations if each.id not in placed])
    ordered = [
        wanted.get(number)
        or (None if number in roles else next(rest, None))
        or placeholder_animation(obj, number, roles.get(number, ""))
        for number in range(max(roles) + 1)
    ]
    return replace(obj, animations=Table([*ordered, *rest]))
