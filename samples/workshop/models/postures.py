"""Postures of a rig, and interpolation between them."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from samples.workshop.models.shapes import Vector


class Pin(NamedTuple):
    """An inverse kinematics target for a hand or a sole."""

    x: float
    y: float
    z: float
    tilt: float = 0
    """A foot's pitch in degrees, positive with the toes down."""
    splay: float = 0
    """How far the knee or the elbow's crook is turned to the right."""

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Pin":
        return self._replace(x=self.x + x, y=self.y + y, z=self.z + z)


Setting: TypeAlias = float | Vector | Pin
Posture: TypeAlias = dict[str, Setting]
"""Degrees by the name of a bone, and pins by the name of a limb.

One number turns a bone about X: a hanging one back, an upright one forward. "aside", "lift" and
"ahead" move the whole figure, and "top" or "bottom" brings its highest or lowest point to a height.
"""


class Track(NamedTuple):
    """A motion: its length in ticks, and a function that gives the posture on a tick."""

    ticks: int
    at: Callable[[int], Posture]


def pose(**settings: Setting) -> Posture:
    return settings


def right(**settings: Setting) -> Posture:
    return {f"right {part}": setting for part, setting in settings.items()}


def left(**settings: Setting) -> Posture:
    """Return a posture for the left side, from settings written as for the right."""
    return mirrored(right(**settings))


def both(**settings: Setting) -> Posture:
    return left(**settings) | right(**settings)


def mirrored(posture: Posture) -> Posture:
    def opposite(name: str) -> str:
        return " ".join({"left": "right", "right": "left"}.get(w, w) for w in name.split())

    def reflected(name: str, setting: Setting) -> Setting:
        if isinstance(setting, Pin):
            return setting._replace(x=-setting.x, splay=-setting.splay)
        if isinstance(setting, tuple):
            return setting[0], -setting[1], -setting[2]
        return -setting if name == "aside" else setting

    return {opposite(name): reflected(name, setting) for name, setting in posture.items()}


def shifted(posture: Posture, up: float = 0, ahead: float = 0) -> Posture:
    """Return the posture moved up and ahead, together with its pins."""
    pins = {name: it.moved(0, up, ahead) for name, it in posture.items() if isinstance(it, Pin)}
    body = pose(
        lift=scalar_setting(posture, "lift") + up, ahead=scalar_setting(posture, "ahead") + ahead
    )
    return posture | pins | body


def joined(*tracks: Track) -> Track:
    """Return the motions one after the other."""
    starts = [0, *accumulate(each.ticks for each in tracks)]

    def at(tick: int) -> Posture:
        number = min(bisect_right(starts, tick), len(tracks)) - 1
        return tracks[number].at(tick - starts[number])

    return Track(starts[-1], at)


def scalar_setting(posture: Posture, name: str) -> float:
    return _components(posture.get(name, 0))[0]


def smoothstep(share: float) -> float:
    """Return the smoothstep of `share`, clamped between 0 and 1."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def interpolate(postures: Mapping[int, Posture], evenly: bool = False) -> Track:
    """Interpolate postures by tick, without overshoot. Only settings in both keys are kept."""
    ticks, keys = list(postures), list(postures.values())

    def slope(key: int, name: str, part: int) -> float:
        around = keys[max(key - 1, 0) : key + 2]
        values = [_components(each[name])[part] for each in around if name in each]
        if len(values) < 3:
            return 0
        before, after = ((values[n + 1] - values[n]) / span(key - 1 + n) for n in (0, 1))
        return 2 * before * after / (before + after) if before * after > 0 else 0

    def span(key: int) -> int:
        return ticks[key + 1] - ticks[key]

    def between(key: int, name: str, share: float) -> Setting:
        first, last, values = keys[key][name], keys[key + 1][name], []
        for part, (a, b) in enumerate(zip(_components(first), _components(last), strict=True)):
            if evenly or a == b:
                values.append(a + (b - a) * share)
            else:
                lead = slope(key, name, part) * (1 - share) - slope(key + 1, name, part) * share
                values.append(
                    a + (b - a) * smoothstep(share) + lead * share * (1 - share) * span(key)
                )
        return Pin(*values) if isinstance(first, Pin) else (values[0], values[1], values[2])

    def at(tick: int) -> Posture:
        key = bisect_right(ticks, tick) - 1
        if tick == ticks[key] or key == len(keys) - 1:
            return keys[key]
        share = (tick - ticks[key]) / span(key)
        return {name: between(key, name, share) for name in keys[key] if name in keys[key + 1]}

    return Track(ticks[-1], at)


def bone_angles(posture: Posture, bone: str) -> Vector:
    x, y, z = _components(posture.get(bone, 0))
    return x, y, z


def _components(setting: Setting) -> tuple[float, ...]:
    return setting if isinstance(setting, tuple) else (setting, 0, 0)
