"""OpenBOR's rules for naming and adding models, animations, commands and sounds."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from engine.model.animation import Animation, Loop
from engine.model.art import Asset, Sound
from engine.model.base import Id
from engine.model.commands import (
    Command,
    Create,
    Effect,
    PlaySound,
    Quake,
    Script,
    Shoot,
    Summon,
    Unsummon,
    Wield,
)
from engine.model.fighter import DELAYS_A_SECOND, PIXEL, Fighter
from engine.model.fighter_names import (
    animation_id,
    free_animation_names,
    is_animation,
)
from engine.model.objects import Object
from engine.model.project import Project
from formats.conventions import Conventions
from formats.errors import Unstorable
from formats.naming import new_asset, require_new_name
from formats.openbor.animation_commands import default_events
from formats.openbor.asset_checks import (
    CHECKED_ENDINGS,
    HEAD_SIZE,
    has_local_palette,
    load_error_of,
)
from formats.openbor.header import TYPES
from formats.openbor.text import split_lines
from formats.openbor.vocabulary import did_you_mean
from formats.paths import fold_path
from formats.sprites.sounds import is_playable_wav, plain_wav

_MODEL_NAME = re.compile(r"""(?![.'@])[^\s#"/\\:*?<>|]{1,47}""")
_ONCE = {
    Effect: "flipframe",
    Create: "spawnframe",
    Summon: "summonframe",
    Unsummon: "unsummonframe",
    Wield: "weaponframe",
}


class ModuleConventions(Conventions):
    """The `Conventions` of an OpenBOR module."""

    indexes_sprites = True
    has_music_files = True

    def new_object(self, project: Project, obj: Object, name: str, slot: Id = "") -> Object:
        return self.renamed_object(project, replace(obj, id=""), name)

    def renamed_object(self, project: Project, obj: Object, name: str) -> Object:
        others = [each for each in project.objects if each.id != obj.id]
        require_new_name(name, [it for each in others for it in (each.id, each.name)], "a model")
        if not _MODEL_NAME.fullmatch(name) or not name.isprintable() or name.lower() == "none":
            raise Unstorable(
                "A model's name is one word of at most 47 letters, digits and the like, not none."
            )
        return replace(obj, id=name.lower(), name=name)

    def animation_names(self, obj: Object) -> Sequence[str]:
        return free_animation_names({each.id for each in obj.animations})

    def new_animation(self, obj: Object, animation: Animation, name: str) -> Animation:
        return self.renamed_animation(obj, replace(animation, id=""), name)

    def renamed_animation(self, obj: Object, animation: Animation, name: str) -> Animation:
        name = animation_id(name)
        others = [each.id for each in obj.animations if each.id != animation.id]
        require_new_name(name, others, "an animation")
        if not is_animation(name):
            guess = did_you_mean(name, frozenset(self.animation_names(obj))) or "."
            raise Unstorable(f"OpenBOR has no animation called {name}, and would not start{guess}")
        follow_ups = (each.follow_up and each.follow_up.animation for each in obj.animations)
        if animation.id and animation.id in follow_ups and not name.startswith("follow"):
            raise Unstorable("A followanim names this animation, so it must be follow1, follow2...")
        was, now = default_events(animation.id), default_events(name)
        defaults = {field: now[field] for field in now if getattr(animation, field) == was[field]}
        return replace(animation, id=name, name=name, role="", **defaults)

    def command_disabled_reason(
        self, animation: Animation, frame: int | None, command: Command
    ) -> str:
        if frame is None:
            return "OpenBOR has no commands for the end of an animation."
        same_type = [
            (number, each)
            for number, shown in enumerate(animation.frames)
            for each in shown.commands
            if type(each) is type(command)
        ]
        match command:
            case Script(text):
                words = split_lines(f"@cmd {text}".encode(errors="replace"))[0].words[1:]
                is_one_line = " ".join(words) == text != "" and "@script" not in text.lower()
                return "" if is_one_line else "A @cmd is a function and its arguments, without #."
            case PlaySound():
                return "An OpenBOR frame has at most one sound." if frame in dict(same_type) else ""
            case Effect(number) if number:
                return "OpenBOR has no numbered effects."
            case Create(child) if not same_type and _children_of(animation) - {child}:
                return "An OpenBOR animation spawns and summons the same model."
            case Effect() | Create() | Unsummon() | Wield():
                return f"An OpenBOR animation has one {_ONCE[type(command)]}." if same_type else ""
            case Quake():
                joins = same_type and frame in (same_type[0][0] - 1, same_type[-1][0] + 1)
                is_one = not same_type or (joins and same_type[0][1] == command)
                return "" if is_one else "An OpenBOR animation has one quake, on frames in a row."
            case Shoot():
                return _shot_disabled_reason(
                    command, [it for _, it in same_type if isinstance(it, Shoot)]
                )
        return "OpenBOR has no such command. Use move or jumpframe to move a model."

    def convert_object(self, obj: Object) -> Object:
        if obj.bones or obj.billboards:
            raise Unstorable(f"{obj.name} is not made of sprites, which is all that OpenBOR draws.")
        return replace(
            obj,
            behaviour=obj.behaviour if obj.behaviour in TYPES else "none",
            scale=PIXEL,
            tick_rate=DELAYS_A_SECOND,
            species=None,
            mechanism=None,
            fighter=obj.fighter or Fighter(),
            states={},
            unsimulated=obj.unsimulated if obj.source else (),
        )

    def renamed_animations(self, obj: Object) -> Mapping[Id, Animation]:
        names = {each.id: animation_id(each.known_as) for each in obj.animations}
        if unknown := [name for name in names.values() if not is_animation(name)]:
            raise Unstorable(f"OpenBOR has no animation called {unknown[0]}, as {obj.name} has.")
        if len(set(names.values())) < len(names):
            raise Unstorable(f"Two of {obj.name}'s animations are the same one to OpenBOR.")
        return {
            it.id: replace(it, id=names[it.id], name=names[it.id], role="") for it in obj.animations
        }

    def convert_animation(self, animation: Animation) -> Animation:
        following = animation.next
        again = Loop(following.frame) if following and following.animation == animation.id else None
        stateless = replace(animation, state=0, speed=0, acceleration=0, transitions=(), next=None)
        return self.with_allowed_commands(replace(stateless, loop=animation.loop or again))

    def asset_path(self, project: Project, path: str) -> Id:
        return "data/" + re.sub(r"[\s#]", "-", fold_path(path)).removeprefix("data/")

    def can_use_picture(self, project: Project, asset: Asset) -> bool:
        key = asset.id.lower()
        is_loadable = key.endswith(CHECKED_ENDINGS) and not load_error_of(
            key, asset.read()[:HEAD_SIZE]
        )
        return is_loadable and self.asset_path(project, asset.id) == asset.id

    def why_not_drawn(self, picture: bytes) -> str:
        is_refused = picture.startswith(b"GIF") and has_local_palette(picture)
        return "is a GIF with a local colour table, which OpenBOR refuses" if is_refused else ""

    def why_not_played(self, sound: bytes) -> str:
        why = "is not a whole PCM WAV of 8 or 16 bits, so OpenBOR does not play it"
        return "" if is_playable_wav(sound) else why

    def new_sound(
        self, project: Project, sound: Sound, samples: Sequence[Asset]
    ) -> tuple[Sound, list[Asset]]:
        """Return a sound of one WAV file, since OpenBOR plays Ogg only as music."""
        path = str(PurePosixPath(self.asset_path(project, samples[0].id)).with_suffix(".wav"))
        file = new_asset(project, path, plain_wav(samples[0]))
        return Sound(file.id, PurePosixPath(file.id).stem, (file.id,)), [file]


def _children_of(animation: Animation) -> set[Id]:
    commands = (it for frame in animation.frames for it in frame.commands)
    return {it.object for it in commands if isinstance(it, Create)}


def _shot_disabled_reason(shot: Shoot, others: Sequence[Shoot]) -> str:
    """Return why an animation that has the `others` cannot also have this shot, or ""."""
    if any(each.style == shot.style for each in others):
        return f"An OpenBOR animation has one {shot.style}frame."
    if any("toss" not in (it.style, shot.style) and it.object != shot.object for it in others):
        return "An OpenBOR animation throws and shoots the same missile."
    return ""
