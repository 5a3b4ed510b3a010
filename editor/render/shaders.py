"""The renderer's GLSL 3.3 shaders."""

from engine.model.base import NEUTRAL_LIGHT

MAX_BONES = 256
"""The number of matrices that fit in the smallest uniform block that OpenGL allows."""
WATER_TINT = (0.5, 0.85, 1.0)
WATER_COLOUR = (0.05, 0.3, 0.38)
"""What distant things fade to under water."""
LIGHT_CURVE = 0.7
"""The exponent that lifts the shadows, so that a dark room can still be worked in."""
WET_ROOM = -1
"""The `bone` of a water room's vertices. All rooms share one instance, and so one `tint`."""

MESH_VERTEX = f"""
#version 330 core
uniform mat4 camera;
uniform bool posed;
// The faces of this pass: their blend mode, and whether only double-sided ones.
uniform int blend;
uniform bool backs;
uniform bool is_eye_under_water;
uniform float seconds;
layout(std140) uniform Pose {{ mat4 bones[{MAX_BONES}]; }};
in vec3 position;
in vec3 normal;
in vec2 uv;
// The fourth number is a sum: 1 for a cutout, 2 for double-sided, and 4 times the blend mode.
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
out float haze;

const float NEUTRAL = {NEUTRAL_LIGHT}.0;
const vec3 WATER_TINT = vec3{WATER_TINT};
const float CLEAR_WATER = 14000.0;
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
    vec3 place = point * placement;
    gl_Position = camera * vec4(place, 1.0);
    vec3 facing = vec4(outward, 0.0) * placement;
    float level = light >= 0.0
        ? light + figure_light - NEUTRAL
        : figure_light * (0.85 + 0.3 * dot(facing, KEY_LIGHT) / max(length(facing), 0.001));
    bool is_wet = bone == {WET_ROOM}.0 || tint == WATER_TINT;
    if (is_wet) {{
        float shimmer = sin(2.3 * seconds + dot(place, vec3(0.0041, 0.0023, 0.0017)))
            + sin(1.7 * seconds - dot(place, vec3(0.0013, 0.0031, 0.0047)));
        level *= 1.0 + 0.13 * shimmer;
    }}
    vec3 filtered = is_wet || is_eye_under_water ? WATER_TINT : tint;
    // Not clamped here: a corner behind the camera must interpolate as a depth below 0.
    haze = is_eye_under_water ? gl_Position.w / CLEAR_WATER : 0.0;
    texel_at = uv;
    int look = int(colour.a);
    shade = vec4(colour.rgb * filtered * pow(max(level, 1.0) / NEUTRAL, {LIGHT_CURVE}), look & 1);
    // Faces that another pass draws are put outside the view.
    if (look >> 2 != blend || (backs && (look & 2) == 0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}}
"""

MESH_FRAGMENT = f"""
#version 330 core
uniform sampler2D atlas;
uniform int blend;
in vec2 texel_at;
in vec4 shade;
in float haze;
out vec4 pixel;

const float SHARPER = -0.5;
const vec3 WATER_COLOUR = vec3{WATER_COLOUR};

void main() {{
    vec4 texel = texture(atlas, texel_at, SHARPER);
    bool is_cutout = shade.a > 0.5;
    if (is_cutout && texel.a < 0.5) discard;
    pixel = vec4(mix(texel.rgb * shade.rgb, WATER_COLOUR, min(haze, 0.8)), 1.0);
    if (blend != 0) pixel = vec4(texel.rgb * shade.rgb * (1.0 - min(haze, 0.8)), 1.0) * texel.a;
}}
"""

WATER_VERTEX = """
#version 330 core
uniform mat4 camera;
in vec3 position;
out vec3 place;

void main() {
    place = position;
    gl_Position = camera * vec4(position, 1.0);
}
"""

WATER_FRAGMENT = """
#version 330 core
uniform vec3 eye;
uniform float seconds;
in vec3 place;
out vec4 pixel;

const vec3 DEEP = vec3(0.06, 0.42, 0.52);
const vec3 SKY = vec3(0.42, 0.76, 0.84);
const vec3 CREST = vec3(0.86, 0.97, 1.0);

void main() {
    vec2 at = place.xz / 150.0;
    vec2 bent = at + 0.9 * sin(at.yx * vec2(0.53, 0.61) + seconds * vec2(1.1, -0.9));
    float wave = 0.5 * (sin(bent.x + 0.4 * bent.y + 1.3 * seconds)
        + sin(1.2 * bent.y - 0.5 * bent.x - seconds));
    vec3 to_eye = eye - place;
    float reach = length(to_eye);
    // Distant ripples are smoothed away, or they would flicker.
    wave *= clamp(1.25 - reach / 40000.0, 0.0, 1.0);
    float glancing = 1.0 - abs(to_eye.y) / reach;
    float mirrored = clamp(0.55 * glancing * glancing + 0.2 * wave + 0.15, 0.0, 1.0);
    if (to_eye.y < 0.0) mirrored = 0.35 + 0.65 * mirrored;
    float crest = smoothstep(0.72, 0.98, wave);
    pixel = vec4(mix(mix(DEEP, SKY, mirrored), CREST, 0.5 * crest),
        0.32 + 0.3 * mirrored + 0.12 * crest);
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
