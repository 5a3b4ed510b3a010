"""Small fights among the street sample's figures, with only what a test needs changed."""

from functools import cache

from msgspec.structs import replace

from engine.model.animation import Box
from engine.model.base import Table
from engine.model.stage import Entrance, Spawn, Stage
from engine.play import play_stage
from engine.sim.stage.state import Party
from tests.small import small

RULES = ("openbor-2011", "openbor-4")
DUMMY = {"walking": ("nomove",), "attacking": ("noattack",)}


@cache
def street():
    return small("street")


def figure(name, *animations, **changes):
    """One of the sample's objects with other animations, or other figures."""
    kind = street().objects[name]
    own = {key: changes.pop(key) for key in ("id", "health", "behaviour") if key in changes}
    fighter = replace(kind.fighter, **changes)
    return replace(kind, fighter=fighter, animations=kind.animations.put(*animations), **own)


def animation(name, role, /, **changes):
    return replace(street().objects[name].animations[role], **changes)


def jab(**changes):
    """Ada's first attack, with another blow."""
    wind_up, hit, recover = animation("ada", "attack1").frames
    hit = replace(hit, attacks=(replace(hit.attacks[0], **changes),))
    return animation("ada", "attack1", frames=(wind_up, hit, recover))


def blocker():
    """A thug that stands, has no attack, and blocks whenever it sees one coming."""
    thug = figure("thug", animation("ada", "block"), block_odds=0, walking=("nomove",))
    return replace(thug, animations=thug.animations.without("attack1", "attack2"))


def telegraphed_jab():
    """A jab whose first box falls short, so that the AI sees it before it lands."""
    wind_up, hit, recover = jab().frames
    return replace(jab(), frames=(wind_up, jab(box=Box(0, 1, 0, 1)).frames[1], hit, recover))


def spawn(name, x=135, z=200, **fields):
    return Spawn(fields.get("alias", name), object=name, x=x, z=z, **fields)


class Arena:
    """Ada stands at x 100. Thugs are dummies unless another thug is given."""

    def __init__(self, rules, *parts, players=("ada",), **fields):
        objects = [part for part in parts if hasattr(part, "animations")]
        usual = {"goal": 2, "time": 0, "drops_enemies_in": False, "order": (0, 0, 0)}
        stage = Stage(
            "arena",
            "Arena",
            entrances=(Entrance(100, 40), Entrance(40, 10)),
            entries=tuple(part for part in parts if not hasattr(part, "animations")),
            **usual | fields,
        )
        objects = street().objects.put(figure("thug", **DUMMY)).put(*objects)
        project = replace(street(), objects=objects, stages=Table([stage]))
        self.world = play_stage(project, "arena", rules, Party(players))
        self.events = []

    def __getitem__(self, name):
        return next(iter(self.all(name)), None)

    def all(self, name):
        return [it for it in self.world.actors() if it.name.lower() == name]

    @property
    def pad(self):
        return self.world.pads[0]

    def hold(self, ticks, *buttons):
        for _ in range(ticks):
            self.events += self.world.step(set(buttons))
        return self

    def tap(self, *buttons):
        return self.hold(4, *buttons).hold(4)

    def until(self, condition, *buttons, limit=3000):
        for ticks in range(limit):
            if condition():
                return ticks
            self.hold(1, *buttons)
        raise AssertionError(f"it did not happen within {limit} ticks")

    def count(self, kind):
        return sum(event.kind == kind for event in self.events)
