"""The renderer's GLSL 3.3 shaders."""

from engine.model.base import NEUTRAL_LIGHT

MAX_BONES = 256
"""The number of matrices that fit in the smallest uniform block that OpenGL allows."""

MESH_VERTEX = f"""
#version 330 core
uniform mat4 camera;
uniform bool posed;
layout(std140) uniform Pose {{ mat4 bones[{MAX_BONES}]; }};
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 colour;
in float light;
in float bone;
// For each instance: the rows of its placement, and its lighting.
in vec4 to_x;
in vec4 to_y;
in vec4 to_z;
in float figure_light;
in vec3 tint;
out vec2 texel_at;
out vec4 shade;

const float NEUTRAL = {NEUTRAL_LIGHT}.0;
const vec3 KEY_LIGHT = vec3(0.37, 0.84, -0.4);

void main() {{
    vec4 point = vec4(position, 1.0);
    vec3 outward = normal;
    if (posed) {{
        mat4 joint = bones[int(bone)];
        point = joint * point;
        outward = mat3(joint) * outward;
    }}
    mat3x4 placement = mat3x4(to_x, to_y, to_z);
    gl_Position = camera * vec4(point * placement, 1.0);
    vec3 facing = vec4(outward, 0.0) * placement;
    float level = light >= 0.0
        ? light + figure_light - NEUTRAL
        : figure_light * (0.85 + 0.3 * dot(facing, KEY_LIGHT) / max(length(facing), 0.001));
    texel_at = uv;
    // The curve lifts the shadows, so that a dark room can still be worked in.
    shade = vec4(colour.rgb * tint * pow(max(level, 1.0) / NEUTRAL, 0.7), colour.a);
}}
"""

MESH_FRAGMENT = """
#version 330 core
uniform sampler2D atlas;
in vec2 texel_at;
in vec4 shade;
out vec4 pixel;

const float SHARPER = -0.5;

void main() {
    vec4 texel = texture(atlas, texel_at, SHARPER);
    bool is_cutout = shade.a > 0.5;
    if (is_cutout && texel.a < 0.5) discard;
    pixel = vec4(texel.rgb * shade.rgb, 1.0);
}
"""

MARK_VERTEX = """
#version 330 core
uniform mat4 camera;
in vec3 position;

void main() { gl_Position = camera * vec4(position, 1.0); }
"""

MARK_FRAGMENT = """
#version 330 core
uniform vec4 colour;
out vec4 pixel;

void main() { pixel = colour; }
"""
