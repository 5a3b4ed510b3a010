"""Writing objects to glTF: a skeleton and its meshes or a quad for each sprite, and animations."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from engine.model.animation import FULL_SIZE, Animation, Keyframes, Pose, Sprite, Style
from engine.model.base import Id
from engine.model.keyframes import sample_keyframes
from engine.model.objects import Object
from engine.model.posing import Floats, rotations
from formats.gltf import schema
from formats.gltf.builder import append_index, wrap_extras
from formats.gltf.extras import object_extras
from formats.gltf.names import animation_names, bone_names
from formats.gltf.space import (
    UNITS_PER_METRE,
    in_metres,
    matrices_to_quaternions,
    mirrored_rotations,
)
from formats.gltf.write_meshes import MeshWriter, rectangle, stem_of, upright
from formats.images import sprite_pixels
from formats.progress import Progress, no_progress, with_progress


class ObjectWriter:
    """Adds objects to a glTF file."""

    def __init__(self, meshes: MeshWriter) -> None:
        self._meshes, self._file = meshes, meshes.file
        self._placed: dict[Id, Object] = {}
        self._bone_mesh = cache(self._write_bone_mesh)
        self._card = cache(self._write_card)

    def write_as_scene(self, obj: Object, progress: Progress) -> None:
        """Write an object as the whole scene. A skeleton becomes a skin, for animators."""
        self._placed[obj.id] = obj
        root = self._file.node(obj.name, None)
        if obj.bones:
            joints = self._add_joints(obj, root, None)
            self._add_skin(obj, joints)
            self._animate_bones(obj, joints, "", progress)
        else:
            self._add_sprites(obj, root, "", progress)
        self.finish({"kind": "object"})

    def place(self, obj: Object, parent: int) -> None:
        """Add a copy of an object under a node. Only its first copy gets the animations."""
        is_first, prefix = obj.id not in self._placed, f"{obj.name}: "
        self._placed[obj.id] = obj
        if not obj.bones:
            self._add_sprites(obj, parent, prefix if is_first else None)
            return
        standing = _idle_animation(obj)
        joints = self._add_joints(obj, parent, standing.keyframes if standing else None)
        for bone, joint in enumerate(joints):
            self._file.gltf.nodes[joint].mesh = self._bone_mesh(obj.id, bone)
        if is_first:
            self._animate_bones(obj, joints, prefix)

    def finish(self, extras: schema.Json) -> None:
        """Write the scene's extras, with those of the objects in it."""
        objects = [object_extras(obj) for obj in self._placed.values()]
        common = {"version": 1, "units_per_metre": UNITS_PER_METRE}
        self._file.scene.extras = wrap_extras(common | extras | {"objects": objects})

    def _add_joints(self, obj: Object, root: int, keyframes: Keyframes | None) -> list[int]:
        """Add a node for each bone, posed by the first keyframe if given."""
        joints: list[int] = []
        places = in_metres([bone.offset for bone in obj.bones], obj.scale)
        turns: list[Floats | None] = [None] * len(places)
        if keyframes:
            first_places, first_turns = _poses(obj, keyframes, np.zeros(1))
            places[0], turns = first_places[0], list(first_turns[0])
        for bone, name, place, turn in zip(obj.bones, bone_names(obj), places, turns, strict=True):
            parent = joints[bone.parent] if bone.parent >= 0 else root
            joints.append(self._file.node(name, parent, translation=place, rotation=turn))
        return joints

    def _add_skin(self, obj: Object, joints: list[int]) -> None:
        places = in_metres([bone.offset for bone in obj.bones], obj.scale)
        for number, bone in enumerate(obj.bones):
            places[number] += places[bone.parent] if bone.parent >= 0 else 0
        meshes = [bone.mesh for bone in obj.bones]
        if (mesh := self._meshes.skinned(obj.name, meshes, places, obj.scale)) is not None:
            inverse_binds = np.tile(np.eye(4), (len(joints), 1, 1))
            inverse_binds[:, 3, :3] = -places
            skin = schema.Skin(joints, self._file.accessor(inverse_binds), obj.name)
            number = append_index(self._file.gltf.skins, skin)
            self._file.node(f"{obj.name} mesh", None, mesh=mesh, skin=number)

    def _animate_bones(
        self, obj: Object, joints: list[int], prefix: str, progress: Progress = no_progress
    ) -> None:
        names = animation_names(obj)
        for animation in with_progress(obj.animations, "Writing animations", progress):
            if animation.keyframes and animation.frames:
                moments = _key_ticks(animation)
                places, turns = _poses(obj, animation.keyframes, np.array([*moments.values()]))
                tracks = [(schema.Target("translation", joints[0]), places)]
                for bone, joint in enumerate(joints):
                    tracks.append((schema.Target("rotation", joint), turns[:, bone]))
                times = np.array([*moments]) / obj.tick_rate
                self._file.animation(prefix + names[animation.id], times, tracks, False)

    def _add_sprites(
        self, obj: Object, root: int, prefix: str | None, progress: Progress = no_progress
    ) -> None:
        """Add an object of sprites or billboards. A `prefix` of None leaves out animations.

        glTF cannot animate a texture, so each sprite has a quad, which is scaled to zero while
        hidden.
        """
        resting = _idle_animation(obj)
        first = resting.frames[0].picture if resting else None

        @cache
        def node_of(sprite: Sprite) -> int:
            size = None if sprite == first else (0, 0, 0)
            mesh = self._card(obj.id, sprite)
            return self._file.node(stem_of(sprite.image) or "nothing", root, mesh=mesh, scale=size)

        if isinstance(first, Sprite):
            node_of(first)
            if prefix is not None:
                names = animation_names(obj)
                for animation in with_progress(obj.animations, "Writing animations", progress):
                    name = prefix + names[animation.id]
                    self._animate_sprites(name, animation, obj.tick_rate, first, node_of)
        elif obj.billboards:
            mesh = self._meshes.billboard(obj.name, obj.billboards[0])
            self._file.node(f"{obj.name} picture", root, {"kind": "billboard"}, mesh=mesh)

    def _animate_sprites(
        self,
        name: str,
        animation: Animation,
        tick_rate: int,
        first: Sprite,
        node_of: Callable[[Sprite], int],
    ) -> None:
        """Add an animation that shows each frame's sprite and hides the others."""
        if pictures := [frame.picture for frame in animation.frames]:
            sprites = [it for it in dict.fromkeys([first, *pictures]) if isinstance(it, Sprite)]
            is_shown = np.array(
                [[it == each for it in (*pictures, pictures[-1])] for each in sprites]
            )
            tracks = [
                (schema.Target("scale", node_of(sprite)), shown[:, None].repeat(3, axis=1))
                for sprite, shown in zip(sprites, is_shown, strict=True)
            ]
            self._file.animation(name, np.array(animation.frame_starts()) / tick_rate, tracks, True)

    def _write_bone_mesh(self, identifier: Id, number: int) -> int | None:
        obj = self._placed[identifier]
        bone = obj.bones[number]
        return self._meshes.mesh(f"{obj.name} {bone.name}", bone.mesh, obj.scale)

    def _write_card(self, identifier: Id, sprite: Sprite) -> int | None:
        obj = self._placed[identifier]
        decode = partial(sprite_pixels, palette=self._meshes.project.assets.get(obj.palette))
        if (picture := self._meshes.picture(sprite.image, decode, obj.palette)) is None:
            return None
        places = rectangle(0, 0, *picture.size)
        corners = (places - (sprite.x, sprite.y)) * (1, -1) @ _style_matrix(sprite.style or Style())
        in_space = upright(corners * obj.scale / UNITS_PER_METRE)
        return self._meshes.cards(stem_of(sprite.image), picture, in_space[None], places[None])


def _idle_animation(obj: Object) -> Animation | None:
    """Return an object's `stand` or `idle` animation, or else its first."""
    roles = obj.roles
    return roles.get("stand") or roles.get("idle") or next(iter(roles.values()), None)


def _style_matrix(style: Style) -> Floats:
    """Return the 2 x 2 matrix that scales, flips and rotates a sprite."""
    wide = style.width / FULL_SIZE * (-1 if style.mirrored else 1)
    tall = style.height / FULL_SIZE * (-1 if style.upside_down else 1)
    cos, sin = math.cos(math.radians(style.turn)), math.sin(math.radians(style.turn))
    return np.array([[wide * cos, -wide * sin], [tall * sin, tall * cos]])


def _key_ticks(animation: Animation) -> dict[int, int]:
    """Return, for each tick that needs a key, the tick of the keyframes that shows then."""
    starts, moments, tick = animation.frame_starts(), dict[int, int](), 0
    for number, frame in enumerate(animation.frames):
        tick = frame.picture.tick if isinstance(frame.picture, Pose) else tick
        moments[starts[number]] = moments[starts[number + 1] - 1] = tick
    return moments | {starts[-1]: tick + 1}


def _poses(obj: Object, keyframes: Keyframes, ticks: Floats) -> tuple[Floats, Floats]:
    """Return the first bone's position and every bone's quaternion, for each tick."""
    poses = sample_keyframes(keyframes, ticks)
    quaternions = matrices_to_quaternions(mirrored_rotations(rotations(poses.angles)))
    # q and -q are one turn, but a tool that blends their parts needs neighbours to be alike.
    flips = np.where((quaternions[1:] * quaternions[:-1]).sum(axis=-1) < 0, -1, 1)
    quaternions[1:] *= flips.cumprod(axis=0)[..., None]
    return in_metres(poses.roots + obj.bones[0].offset, obj.scale), quaternions
