"""An enemy's animations: one for each of its states, joined as its species' rules need."""

from collections.abc import Iterator

from engine.behaviours.creature.deaths import DEATH_ROLES
from engine.model.animation import Animation, Link, Transition
from engine.model.commands import Deactivate, Shift
from engine.model.creature_rules import Act, Phase, Rule
from engine.model.heights import CLICK
from engine.model.species import Species
from formats.tr.catalogue import CatalogueEntry
from samples.workshop.models.enemies.builds import Build, Stance
from samples.workshop.models.foot_placement import Pace, wave
from samples.workshop.models.postures import Posture, Track, both, left, pose, right
from samples.workshop.models.rig import Rig, held, id_of

_CYCLE = 16
_PACES = {
    **dict.fromkeys(("walk", "stroll", "walk upright", "crawl", "swim"), 1 / 3),
    **dict.fromkeys(("skate", "push", "drive by", "fly"), 1 / 2),
    **dict.fromkeys(("run", "charge", "leap"), 1.0),
    "pounce": 1 / 2,
}
"""The part of its full speed at which it moves in the states with these names."""
_AIMING = ("aim", "aim left", "brace", "shoot", "drive by")
_RESTS = ("stand", "pose", "sit up", "hatch", "wake", "lie", "fall", "spin")
"""The states that it can leave on any frame."""
_TURNS = {"left turn": "turn left", "right turn": "turn right"}


def animations_of(rig: Rig, build: Build, entry: CatalogueEntry) -> Iterator[Animation]:
    """Yield the animation that an enemy starts in, and then its others."""
    species, states = entry.species, entry.states or {}
    assert species is not None
    roles = list((entry.roles or {}).values())
    # An animation that is called "death" would be played as soon as the creature is killed.
    names = {n: _TURNS.get(it, "collapse" if it == "death" else it) for n, it in states.items()}
    by_name = {name: state for state, name in states.items()}
    rest = by_name.get("stand", min(states))
    first = by_name.get("hatch", rest if species.first_state is None else species.first_state)
    for state in sorted(states, key=lambda it: it != first):
        if states[state] == "death":
            deaths = [it for it in roles if it in DEATH_ROLES] or ["collapse"] * (not species.burst)
            yield from (_death(rig, it, state, (-1) ** n) for n, it in enumerate(deaths))
        elif states[state] == "climb":
            yield _climb(rig, state)
        elif state == first or state in _asked_for(species.rules, Act.GOAL, Act.QUEUE):
            yield _move(rig, build, species, names, state, rest)
    if "emerge" in roles:
        rearing = _posture("rear", build)
        yield rig.animate("emerge", by_name["rear"], {0: {}, 36: rearing, 48: {}}, "stand")


def _asked_for(rules: tuple[Rule, ...] | list[Rule], *acts: Act) -> set[int]:
    return {it.value for rule in rules for it in rule.actions if it.act in acts}


def _move(
    rig: Rig, build: Build, species: Species, names: dict[int, str], state: int, rest: int
) -> Animation:
    """Return a state's animation. It loops if rules lead out of it, and is else played once."""
    name = names[state]
    own = [it for it in species.rules if state in it.states and it.phase is not Phase.EARLY]
    goals = _asked_for([*own, *(it for it in species.rules if not it.states)], Act.GOAL)
    if _asked_for(own, Act.TAKE_QUEUED):
        goals |= _asked_for(species.rules, Act.QUEUE)
    goals |= _asked_for(own, Act.DROP_IN)
    is_attack = state in species.attack_states and name not in (
        *_RESTS,
        "run",
        "walk",
        "fly",
        "brace",
    )
    loops = (bool(_asked_for(own, Act.GOAL, Act.DROP_IN)) and not is_attack) or name == "fly"
    after = state if loops else min(_asked_for(own, Act.QUEUE), default=rest)
    if name == "shoot" and "aim" in names.values() and not species.weapons[0].speed:
        after = next(n for n, it in names.items() if it == "aim")
    ticks = 24 if name in _TURNS.values() or (is_attack and name not in _PACES) else _CYCLE
    middle = [(7, 8)] if loops and name in _PACES else []
    windows = [(0, ticks)] if name in _RESTS else [*middle, (ticks, ticks)]
    transitions = tuple(
        Transition(goal, first, last, Link(id_of(names[goal])))
        for goal in sorted(goals & names.keys() - {state})
        for first, last in windows
    )
    sounds = {2: "shot" if name in _AIMING else "snarl"} if is_attack or name == "roar" else {}
    return rig.animate(
        name,
        state,
        _track(rig, build, name, ticks, is_attack, loops),
        names[after],
        transitions=transitions,
        pace=Pace(round(build.speed * _PACES.get(name, 0))),
        sounds=sounds,
    )


def _track(rig: Rig, build: Build, name: str, ticks: int, is_attack: bool, loops: bool) -> Track:
    posture = _posture(name, build)
    if name in _AIMING:
        return (
            held(posture, ticks)
            if loops
            else rig.interpolate({0: posture, 4: posture | pose(body=-8), ticks: posture})
        )
    if is_attack:
        reach = build.length * (0.5 if build.stance in (Stance.FOUR_LEGS, Stance.CENTAUR) else 0.9)
        lunge = both(arm=-75, leg=25) | pose(ahead=reach, body=12, head=10)
        blow = {12: lunge}
        if build.stance is Stance.UPRIGHT:
            # It sweeps its arms round, since it may start with the hero well to one side.
            blow = {
                tick: lunge | pose(body=(40, yaw, 0)) for tick, yaw in ((8, -45), (ticks - 4, 45))
            }
        return rig.interpolate({0: {}, 4: pose(body=-14) | both(arm=-110), **blow, ticks: {}})
    if name in _PACES:
        swing = 0 if "board" in build.extras and name != "push" else 20 + 25 * _PACES[name]
        return Track(ticks, lambda tick: _stride(name, swing * wave(tick / _CYCLE)) | posture)
    return held(posture, ticks) if loops else rig.interpolate({0: {}, 8: posture, ticks: {}})


def _stride(name: str, angle: float) -> Posture:
    if name == "fly":
        return both(wing=(0, angle, angle), leg=20) | right(arm=-80)
    steps = left(leg=angle, arm=-angle) | right(leg=-angle, arm=angle)
    return steps | pose(tail=(0, angle / 2, 0))


def _posture(name: str, build: Build) -> Posture:
    """Return the posture that a state holds, or rises to."""
    if name in _AIMING:
        return left(arm=-90) if name == "aim left" else both(arm=-90)
    if name in ("rear", "walk upright", "sit up", "drum", "jump"):
        return pose(body=-50, head=45, bottom=0) | both(leg=50)
    if name == "lie":
        return pose(body=88, bottom=0)
    if name in ("roar", "pose", "eat", "devour", "throw"):
        return pose(head=30 if name == "eat" else -30, body=-6)
    return {}


def _death(rig: Rig, name: str, state: int, side: int) -> Animation:
    down = pose(body=(0, 0, 86 * side), head=15, bottom=0) | both(arm=-25, leg=20)
    postures = {0: {}, 4: pose(body=-12, head=-25), 12: down, _CYCLE: down}
    return rig.animate(
        name, state, postures, next=Link(id_of(name), _CYCLE - 1), end_commands=(Deactivate(),)
    )


def _climb(rig: Rig, state: int) -> Animation:
    up, ahead = 2 * CLICK, 200
    hauling = pose(body=-45, lift=up / 2) | both(arm=-70)
    postures = {0: {}, 8: hauling, _CYCLE: pose(lift=up, ahead=ahead)}
    return rig.animate(
        "climb", state, postures, "stand", end_commands=(Shift(up=up, forward=ahead),)
    )
