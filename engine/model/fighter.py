"""The row of figures that the brawler's behaviours read. Speeds are pixels in 1/100 s."""

from engine.model.base import Frozen, Id

DELAYS_A_SECOND = 100

PIXEL = 8
"""In the units of a sector room, which makes a fighter about as tall as an explorer."""

FAR_EDGE_LAYER = 46
"""The layer that lies at a stage's far edge. Each one above it is a pixel nearer."""


class Move(Frozen, frozen=True):
    """An animation that a sequence of keys starts."""

    keys: tuple[str, ...]
    """One for each press. Buttons pressed together are joined by a plus."""
    animation: Id


class Cancel(Move, frozen=True):
    """A move that cuts another short, on some of its frames, once that has hit often enough."""

    first: int = 0
    last: int = 0
    hits: int = 0


class FollowUp(Frozen, frozen=True):
    """An animation that a hit leads on to."""

    animation: Id
    condition: int = 1
    """Any hit (1), on a foe (2), who lives and did not block (3) and can be grabbed (4), or
    who blocked (5)."""


class Reach(Frozen, frozen=True):
    """Where a target must be for the computer to choose an animation. None is the usual range."""

    forward: tuple[int, int] | None = None
    depth: tuple[int, int] | None = None
    height: tuple[int, int] | None = None


class Fighter(Frozen, frozen=True):
    """Where a field is None, the behaviour has its own default."""

    variety: str = ""
    """Such as a `touch` or `weapon` item, or an `arrow` or `biker` enemy."""
    speed: float = 0
    jump_height: float = 4
    jump_speed: float | None = None
    run_speed: float = 0
    run_jump_height: float = 4
    run_jump_length: float = 1
    runs_in_depth: bool = False
    runs_on_landing: bool = False
    height: int = 0
    antigravity: float = 0
    """1 floats."""
    bounces: bool | None = None
    no_quake: bool = False
    fall_dust: Id = ""
    land_dust: Id = ""
    jump_dust: Id = ""
    lifespan: float | None = None
    """In seconds."""
    offscreen_limit: int = 0
    facing: int = 0
    """Always right (1), left (2) or the way that the stage runs (3)."""

    feels_gravity: bool | None = None
    feels_walls: bool | None = None
    feels_holes: bool | None = None
    feels_platforms: bool | None = None
    feels_obstacles: bool | None = None
    feels_screen: bool | None = None
    feels_far_limit: bool | None = None
    feels_near_limit: bool | None = None
    keeps_base: bool | None = None

    energy: int = 0
    energy_rate: int = 2
    """Gained each second."""
    score: int = 0
    chain: tuple[int, ...] = ()
    """The numbers of the attacks that follow each other while they hit."""
    moves: tuple[Move, ...] = ()
    hurts: tuple[str, ...] | None = None
    hurts_when_thrown: tuple[str, ...] | None = None
    hunts: tuple[str, ...] | None = None
    """With the two before it: the behaviours of those whom it can hit, and goes after."""
    walking: tuple[str, ...] = ()
    attacking: tuple[str, ...] = ()
    """With `walking`, the computer's habits, such as `chase`, `nomove` or `noattack`."""
    aggression: int = 0
    is_rooted: bool = False
    never_turns: bool = False
    never_falls: bool = False
    feels_no_pain: bool = False
    steadiness: float = 0
    """How much knockdown it can take within a second."""
    juggle_points: int = 0
    rise_time: int | None = None
    """Ticks taken off the second for which it lies."""
    spawn_shield: float = 0
    spawn_shield_hidden: bool = False
    rise_shield: float = 0
    rise_shield_hidden: bool = False
    """The shields are seconds of invincibility, during which it blinks unless that is hidden."""
    death: int = 0
    """It falls (0), plays its death at once (1), or falls and then plays it (2)."""
    remains: int = 0
    """It blinks out at once (0) or after its last frame (1), vanishes (2), or stays (3)."""
    holds_block: bool = False
    blocks_behind: bool = False
    block_odds: int = 0
    escapes_after: int = 0
    """So many hits in a row make the computer break out with `special2`."""
    air_control: int = 0
    """The sum of what it can do in a jump: turn (1), reverse (2), and set off from rest (4)."""

    grab_distance: float = 36
    grab_speed: float = 0
    grab_force: int = 0
    grab_resistance: int = 0
    grabbed_only_in_pain: bool = False
    cannot_be_grabbed: bool = False
    throw_damage: int = 21
    thrown_speed: float = 2.5
    thrown_toss: float = 0

    rider: Id = ""
    """Who falls off a biker that is hit, if not the usual one."""
    missile: Id = ""
    star: Id = ""
    bomb: Id = ""
    spent_on_hit: bool = True
    weapons: tuple[Id, ...] = ()
    """The objects whose animations it uses while it holds weapon 1, 2 and so on."""
    model_flag: int = 0
    """OpenBOR's `modelflag`. With 1, 3 or 4, a weapon model inherits no animations."""
    weapon_number: int = 0
    shots: int = 0

    flash: Id = "flash"
    block_flash: Id = "flash"
    keeps_own_flash: bool = False
    """Whether its flashes are shown even for an attack that names others."""
    icon: Id = ""
    death_sound: Id = ""
    shadow: int = 0
    """Its size, from 1 to 6."""
    casts_shadow: bool = False
    blend: int = 0
    layer: int = 0
    """Where it is drawn among the others, if not at its own Z. The stage's far edge is 46."""
    hides_health: bool = False

    @property
    def inherits_animations(self) -> bool:
        """Whether, as a weapon model, it has those of its holder's animations that it lacks."""
        return self.model_flag not in (1, 3, 4)
