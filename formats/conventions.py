"""A format's rules for the objects, animations, commands and sounds that are added to it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.art import Asset, Sound
from engine.model.base import Id
from engine.model.commands import Command
from engine.model.fighter_names import is_animation
from engine.model.objects import Object
from engine.model.project import Project
from formats.naming import free_id, new_asset, require_new_name, slug


class Conventions:
    """A project's rules, which other formats override. A refusal raises `Unstorable`."""

    indexes_sprites = False
    has_music_files = False
    """Whether the sound files that nothing in the model names are music."""
    has_library_slots = False
    """Whether objects have Tomb Editor's slots, where a pick-up is its inventory model."""

    def slots(self, project: Project, like: Object) -> Mapping[Id, str]:
        """Return the names of the game's slots that an object may take, the best first."""
        return {}

    def new_object(self, project: Project, obj: Object, name: str, slot: Id = "") -> Object:
        """Return an object with the id and name under which it can be added."""
        require_new_name(name, [each.name for each in project.objects], "an object")
        return replace(obj, id=free_id(slug(name), project.objects), name=name)

    def renamed_object(self, project: Project, obj: Object, name: str) -> Object:
        others = [each.name for each in project.objects if each.id != obj.id]
        require_new_name(name, others, "an object")
        return replace(obj, name=name)

    def animation_names(self, obj: Object) -> Sequence[str]:
        """Return the animation names still free, or nothing if any name is allowed."""
        return ()

    def new_animation(self, obj: Object, animation: Animation, name: str) -> Animation:
        """Return an animation with the id and name under which it can be added."""
        require_new_name(name, _names(obj), "an animation")
        return replace(animation, id=free_id(slug(name), obj.animations), name=name, role="")

    def renamed_animation(self, obj: Object, animation: Animation, name: str) -> Animation:
        """Return the animation renamed. It keeps its role, unless the new name is a role."""
        require_new_name(name, _names(obj, but=animation.id), "an animation")
        role = animation.known_as
        return replace(
            animation,
            name=name,
            role="" if role == name or (obj.fighter and is_animation(name)) else role,
        )

    def delete_disabled_reason(self, obj: Object, animation: Animation) -> str:
        """Return why an animation cannot be deleted, or ""."""
        return ""

    def command_disabled_reason(
        self, animation: Animation, frame: int | None, command: Command
    ) -> str:
        """Return why a command cannot be added to a frame, or to the end if None, or ""."""
        return ""

    def convert_object(self, obj: Object) -> Object:
        """Return an object from another document without what this format cannot store."""
        return obj

    def renamed_animations(self, obj: Object) -> Mapping[Id, Animation]:
        """Return the animations that need other ids or names here, by their current ids."""
        return {}

    def convert_animation(self, animation: Animation) -> Animation:
        """Return an animation from another document without what this format cannot store."""
        return animation

    def asset_path(self, project: Project, path: str) -> Id:
        """Return the id for a new file such as `chars/ada/idle.png`: under data/ on stages."""
        return f"data/{path}" if project.stages and not path.startswith("data/") else path

    def can_use_picture(self, project: Project, asset: Asset) -> bool:
        """Return whether the game can name and load one of the project's pictures as it is."""
        return True

    def why_not_drawn(self, picture: bytes) -> str:
        """Return the end of a sentence about a picture that we read and the game does not."""
        return ""

    def why_not_played(self, sound: bytes) -> str:
        """Return the end of a sentence about a sound file that the game does not play."""
        return ""

    def new_sound(
        self, project: Project, sound: Sound, samples: Sequence[Asset]
    ) -> tuple[Sound, list[Asset]]:
        """Prepare an imported sound for adding to `project`, without adding it.

        Returns the sound with an unused id, and its `samples` as assets at this format's paths.
        """
        files = [new_asset(project, self.asset_path(project, it.id), it.read()) for it in samples]
        name = free_id(files[0].id if project.stages else sound.id, project.sounds)
        return replace(sound, id=name, files=tuple(it.id for it in files)), files

    def with_allowed_commands(self, animation: Animation) -> Animation:
        """Return the animation without disallowed commands. The earlier of two wins."""
        frames = [replace(frame, commands=()) for frame in animation.frames]
        kept = replace(animation, frames=tuple(frames), end_commands=())
        for number, frame in enumerate(animation.frames):
            for command in frame.commands:
                if not self.command_disabled_reason(kept, number, command):
                    commands = (*frames[number].commands, command)
                    frames[number] = replace(frame, commands=commands)
                    kept = replace(kept, frames=tuple(frames))
        ends = (
            each
            for each in animation.end_commands
            if not self.command_disabled_reason(kept, None, each)
        )
        return replace(kept, end_commands=tuple(ends))


def _names(obj: Object, but: Id = "") -> list[str]:
    others = (each for each in obj.animations if each.id != but)
    return [name for each in others for name in (each.name, each.role)]
