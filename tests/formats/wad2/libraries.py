"""A small library with every version of every chunk, and some that no Tomb Editor knows yet."""

import struct

from msgspec.structs import replace

from engine.model.base import Table, frozen
from formats.chunks import chunk, floats, leb, lebs, new_file, parent, sized_text

UNKNOWN = chunk(b"W2Future", b"kept", width=3)
BLUE, MAGENTA = bytes([255, 0, 0, 255]), bytes([255, 0, 255, 255])


def number(name, value):
    return chunk(name, leb(value))


def vector(name, *values):
    return chunk(name, floats(*values))


def box(name, first, second):
    return parent(name, [vector(b"W2BBMin", *first), vector(b"W2BBMax", *second)])


def mesh(size, *more):
    corners = [(0, 0, 0), (0, size + 0.5, 0), (size, size, 0), (size, 0, 0)]
    uvs = (0, 0, 2, 0, 2, 1, 0, 1)
    polygons = [
        chunk(b"W2Uq", lebs(0, 1, 2, 3, 0, 0), floats(*uvs), lebs(0, 0, 0)),
        chunk(b"W2Tr2", lebs(0, 1, 2, 70, 5), floats(0, 0, 2, 1, *uvs[:6]), lebs(2, 1, 0)),
    ]
    sphere = [vector(b"W2SphC", 1, 2, 3), chunk(b"W2SphR", struct.pack("<d", size))]
    parts = [
        chunk(b"W2MeshName", b"board"),
        parent(b"W2MeshSphere", sphere),
        parent(b"W2VrtPos", [vector(b"W2Pos", *it) for it in corners]),
        parent(b"W2Polys", polygons),
    ]
    return parent(b"W2Mesh", [*parts, *more])


def keyframe(turn, *more):
    angles = [vector(b"W2KfA", 0, turn, 0), vector(b"W2KfA", 270, 0, 0.001)]
    bounds = box(b"W2KfBB", (-10, 90, -20), (10, 0, 20))
    return parent(b"W2Kf", [vector(b"W2KfOffs", 0, turn + 0.25, 0), bounds, *angles, *more])


def bone(operation, name, mesh_number):
    parts = [vector(b"W2BoneTrans", 0, 100, 0), number(b"W2BoneMesh", mesh_number)]
    return parent(b"W2Bone2", parts, leb(operation) + sized_text(name))


def old_bone(name, *children):
    parts = [chunk(b"W2BoneName", name), vector(b"W2BoneTrans", 5, 0, 0), number(b"W2BoneMesh", 0)]
    return parent(b"W2Bone", [*parts, *children])


def old_and_new_library(game=1, linked=b""):
    keys = [keyframe(0), keyframe(45), keyframe(90)]
    newest = parent(
        b"W2Ani3",
        [
            chunk(b"W2AnmName", b"SWING"),
            keys[0],
            keyframe(45, UNKNOWN),
            keys[2],
            parent(b"W2StCh", [parent(b"W2Disp2", [UNKNOWN], lebs(0, 2, 2, 1, 3, 9))], leb(1)),
            parent(b"W2Cmd2", [], lebs(5, 1, 64, 3)),
            parent(b"W2Cmd2", [], lebs(7, 2, 0, 0)),
            parent(b"W2Cmd2", [], lebs(1, 10, -256, 30)),
            vector(b"W2AniV", 8, 16, 3, 5),
            UNKNOWN,
        ],
        lebs(0, 4, 2, 2, 1, 6),
    )
    second = parent(b"W2Ani2", [chunk(b"W2AnmName", b"Animation 1"), *keys], lebs(1, 99, 1, 7, 0))
    old_parts = [
        *keys,
        parent(b"W2StCh", [chunk(b"W2Disp", lebs(0, 1, 0, 0))], leb(0)),
        parent(b"W2Cmd", [], lebs(5, 0, 12 - 0x8000, 0)),
    ]
    old = parent(b"W2Ani", old_parts, lebs(1, 3, 1, 2 << 16, 1 << 16, 0, 0, 2, 0))
    oldest = parent(b"W2Anm", keys, lebs(2, 2, 1, 0, 2, 0, 0, 0, 0, 3, 1))
    bones = [bone(0, "bone_0_root", 1), bone(2, "lid", 0)]
    door = [mesh(10), mesh(20, UNKNOWN), *bones, newest, second, old, oldest]
    tree = old_bone(b"hub", old_bone(b"arm", old_bone(b"hand")), old_bone(b"leg"))
    shades = parent(b"W2VrtShd", [number(b"W2Shd", it) for it in (0, 8191, 4096, 0)])
    solid = box(b"W2StaticCB", (-1, 30, -2), (1, 0, 2))
    texture = [chunk(b"W2TxtRelPath", linked), chunk(b"W2TxtData", BLUE + MAGENTA)]
    numbered = [number(b"W2Index", 5), chunk(b"W2TxtData", BLUE * 2)]
    sprite = [chunk(b"W2TxtData", BLUE), chunk(b"W2SprSides", struct.pack("<4i", -8, -16, 8, 0))]
    moveables = [
        parent(b"W2Moveable", door, leb(57)),
        parent(b"W2Moveable", [mesh(5), tree], leb(74)),
    ]
    return new_file(
        b"WAD2",
        [
            number(b"W2SuggestedGameVersion", game),
            number(b"W2SoundSystem", 1),
            parent(b"W2Textures", [parent(b"W2Txt", it, lebs(2, 1)) for it in (texture, numbered)]),
            parent(b"W2Sprites", [parent(b"W2Spr", sprite, lebs(1, 1))]),
            parent(
                b"W2SpriteSequences", [parent(b"W2SpriteSeq", [number(b"W2SpritePtr", 0)], leb(93))]
            ),
            parent(b"W2Moveables", moveables),
            parent(b"W2Statics", [parent(b"W2Static", [mesh(30, shades), solid], lebs(3, 0, 1))]),
            UNKNOWN,
        ],
    )


def reworked(obj):
    """Return an object with every mesh, sprite, pose, speed, link and command changed."""

    def animation(old):
        keys = old.keyframes and replace(old.keyframes, roots=frozen(old.keyframes.roots + 1))
        commands = [frame.commands for frame in old.frames]
        frames = zip(old.frames, commands[::-1], strict=True)
        return replace(
            old,
            speed=old.speed + 1,
            keyframes=keys,
            frames=tuple(replace(frame, commands=moved) for frame, moved in frames),
            transitions=tuple(replace(it, first=it.first + 1) for it in old.transitions),
        )

    def grown(old):
        return replace(old, mesh=replace(old.mesh, vertices=frozen(old.mesh.vertices * 2)))

    return replace(
        obj,
        bones=tuple(map(grown, obj.bones)),
        billboards=tuple(replace(it, top=it.top + 1) for it in obj.billboards),
        animations=Table(map(animation, reversed([*obj.animations]))),
    )
