"""A fighter's OpenBOR settings, which the behaviours on a stage read."""

from engine.model.base import Frozen, Id

DELAYS_A_SECOND = 100

PIXEL = 8
"""In the units of a sector room, which makes a fighter about as tall as an explorer."""

FAR_EDGE_LAYER = 46
"""The layer that lies at a stage's far edge. Each one above it is a pixel nearer."""


class Move(Frozen, frozen=True):
    """An input sequence that starts an animation (`com`)."""

    keys: tuple[str, ...]
    """The presses in order, such as `down`. Buttons pressed together are joined by `+`."""
    animation: Id
    """The name of the animation to start."""


class Cancel(Move, frozen=True):
    """An input sequence that interrupts an animation on frames `first` to `last` (`cancel`)."""

    first: int = 0
    last: int = 0
    hits: int = 0
    """The hits that the animation must have made first."""


class FollowUp(Frozen, frozen=True):
    """The animation that starts when an attack hits (`followanim`)."""

    animation: Id
    """The name of the animation to start, such as `follow1`."""
    condition: int = 1
    """1 any hit, 2 on an enemy, 3 unblocked and not fatal, 4 also grabbable, 5 blocked."""


class Reach(Frozen, frozen=True):
    """Where a target must be for the AI to choose an attack. Null uses the default."""

    forward: tuple[int, int] | None = None
    """The least and greatest distance ahead, in pixels (`range`)."""
    depth: tuple[int, int] | None = None
    """The least and greatest difference in Z (`rangez`)."""
    height: tuple[int, int] | None = None
    """The least and greatest difference in height (`rangea`)."""


class Fighter(Frozen, frozen=True):
    """An object's settings for stages: the header of an OpenBOR model.

    Lengths are pixels, and speeds are pixels in 1/100 s. Null leaves a field to the behaviour's
    default. Names in brackets are OpenBOR's keywords.
    """

    variety: str = ""
    """Such as `touch` or `weapon` for an item, or `arrow` or `biker` for an enemy (`subtype`)."""
    speed: float = 0
    """The walking speed. OpenBOR's `speed` is ten times this."""
    jump_height: float = 4
    """The upward speed at the start of a jump (`jumpheight`)."""
    jump_speed: float | None = None
    """The forward speed of a jump. Null uses `speed`, or 1 if that is less."""
    run_speed: float = 0
    """The running speed. 0 cannot run (`running`)."""
    run_jump_height: float = 4
    """The upward speed of a running jump."""
    run_jump_length: float = 1
    """What a running jump multiplies the forward speed of a jump by."""
    runs_in_depth: bool = False
    """Whether a run goes on while moving up or down."""
    runs_on_landing: bool = False
    """Whether a run goes on after a jump."""
    height: int = 0
    """The height of its head, for collision with platforms."""
    antigravity: float = 0
    """The part of gravity that it ignores: 0 falls normally, and 1 floats."""
    bounces: bool | None = None
    """Whether it bounces on a hard landing (`bounce`)."""
    no_quake: bool = False
    """Whether its bounces leave the screen still (`noquake`)."""
    fall_dust: Id = ""
    """The id of the object shown when it lands from a knockdown (`dust`)."""
    land_dust: Id = ""
    """The id of the object shown when it lands from a jump."""
    jump_dust: Id = ""
    """The id of the object shown when it jumps."""
    lifespan: float | None = None
    """The seconds after which it dies. Null is no limit."""
    offscreen_limit: int = 0
    """How far off the screen it is removed. 0 uses the default (`offscreenkill`)."""
    facing: int = 0
    """A fixed direction: 0 none, 1 right, 2 left, 3 the way that the stage runs."""

    feels_gravity: bool | None = None
    """Whether it falls (`subject_to_gravity`)."""
    feels_walls: bool | None = None
    """Whether walls stop and carry it (`subject_to_wall`)."""
    feels_holes: bool | None = None
    """Whether it falls into holes (`subject_to_hole`)."""
    feels_platforms: bool | None = None
    """Whether platforms stop and carry it (`subject_to_platform`)."""
    feels_obstacles: bool | None = None
    """Whether obstacles stop it (`subject_to_obstacle`)."""
    feels_screen: bool | None = None
    """Whether the screen's edges stop it (`subject_to_screen`)."""
    feels_far_limit: bool | None = None
    """Whether the stage's `far` limit stops it (`subject_to_minz`)."""
    feels_near_limit: bool | None = None
    """Whether the stage's `near` limit stops it (`subject_to_maxz`)."""
    keeps_base: bool | None = None
    """Whether its base height stays the same over walls and holes (`no_adjust_base`)."""

    energy: int = 0
    """Its full energy, or the energy that an item gives (`mp`)."""
    energy_rate: int = 2
    """The energy regained each second (`mprate`)."""
    score: int = 0
    """The points for defeating or collecting it."""
    chain: tuple[int, ...] = ()
    """The numbers of the attacks that follow each other while they hit (`atchain`)."""
    moves: tuple[Move, ...] = ()
    hurts: tuple[str, ...] | None = None
    """The entity types that its attacks hit, such as `enemy` (`candamage`)."""
    hurts_when_thrown: tuple[str, ...] | None = None
    """The entity types that it hits while thrown or blasted (`projectilehit`)."""
    hunts: tuple[str, ...] | None = None
    """The entity types that it chases and grabs (`hostile`)."""
    walking: tuple[str, ...] = ()
    """How the AI moves: `chase`, `avoid`, `nomove` or `ignoreholes` (`aimove`)."""
    attacking: tuple[str, ...] = ()
    """How the AI attacks. With `noattack` it never does (`aiattack`)."""
    aggression: int = 0
    """The ticks (1/200 s) taken off the AI's waits before and between attacks."""
    is_rooted: bool = False
    """Whether the AI never moves it, and hits do not knock it down (`nomove`)."""
    never_turns: bool = False
    """Whether it never turns to face a target or an attacker."""
    never_falls: bool = False
    """Whether hits on the ground never knock it down (`nodrop`)."""
    feels_no_pain: bool = False
    """Whether it takes hits without a pain animation (`nopain`)."""
    steadiness: float = 0
    """The knockdown power that it withstands, over hits a second apart (`knockdowncount`)."""
    juggle_points: int = 0
    """What hits in the air can use up before it stops being hit (`jugglepoints`)."""
    rise_time: int | None = None
    """The ticks (1/200 s) taken off the second for which it lies (`risetime`)."""
    spawn_shield: float = 0
    """The seconds of invincibility after a respawn, or that an item gives (`makeinv`)."""
    spawn_shield_hidden: bool = False
    """Whether it does not blink during `spawn_shield`."""
    rise_shield: float = 0
    """The seconds of invincibility after getting up (`riseinv`)."""
    rise_shield_hidden: bool = False
    """Whether it does not blink during `rise_shield`."""
    death: int = 0
    """How it dies: 0 falls, 1 plays `death` at once, 2 falls and then plays it (`falldie`)."""
    remains: int = 0
    """The body: 0 blinks at once, 1 after its last frame, 2 vanishes, 3 stays (`nodieblink`)."""
    holds_block: bool = False
    """Whether a player blocks for as long as the button is held (`holdblock`)."""
    blocks_behind: bool = False
    """Whether it blocks attacks from behind too (`blockback`)."""
    block_odds: int = 0
    """The AI blocks one attack in this many. 0 never blocks (`blockodds`)."""
    escapes_after: int = 0
    """After more hits in a row than this, the AI uses `special2`. 0 never does (`escapehits`)."""
    air_control: int = 0
    """Control in a jump, as a sum: 1 turn, 2 reverse, 4 start moving (`jumpmove`)."""

    grab_distance: float = 36
    """The distance at which it grabs and picks up (`grabdistance`)."""
    grab_speed: float = 0
    """The walking speed during a grab. 0 uses `speed` (`grabwalk`)."""
    grab_force: int = 0
    """It can grab those whose `grab_resistance` is no greater than this (`grabforce`)."""
    grab_resistance: int = 0
    """The `grab_force` that is needed to grab it (`antigrab`)."""
    grabbed_only_in_pain: bool = False
    """Whether its `grab_resistance` is 1 higher unless it is in pain (`paingrab`)."""
    cannot_be_grabbed: bool = False
    throw_damage: int = 21
    """The damage that those whom it throws take on landing (`throwdamage`)."""
    thrown_speed: float = 2.5
    """Its horizontal speed when it is thrown (`throw`)."""
    thrown_toss: float = 0
    """Its upward speed when it is thrown. 0 uses `jump_height`."""

    rider: Id = ""
    """The id of the object that falls off a biker that is hit. Empty uses the default."""
    missile: Id = ""
    """The id of the object that it throws or shoots (`knife`)."""
    star: Id = ""
    """The id of the object that it throws if it has no `missile`."""
    bomb: Id = ""
    """The id of the object that it tosses."""
    spent_on_hit: bool = True
    """Whether it is removed when it hits as a projectile (`remove`)."""
    weapons: tuple[Id, ...] = ()
    """The ids of the objects whose animations it uses with weapon 1, 2 and so on."""
    model_flag: int = 0
    """OpenBOR's `modelflag`. With 1, 3 or 4, a weapon model inherits no animations."""
    weapon_number: int = 0
    """Which of its holder's `weapons` a weapon item gives, from 1 (`weapnum`)."""
    shots: int = 0
    """The shots that a weapon item has. 0 is no limit (`shootnum`)."""

    flash: Id = "flash"
    """The id of the object shown where it is hit."""
    block_flash: Id = "flash"
    """The id of the object shown where it blocks (`bflash`)."""
    keeps_own_flash: bool = False
    """Whether its flashes are shown even for an attack that names others (`noatflash`)."""
    icon: Id = ""
    """The path under `assets/` of the image beside its health bar."""
    death_sound: Id = ""
    """The id of the sound of its death (`diesound`)."""
    shadow: int = 0
    """The size of its shadow, from 1 to 6. 0 is none."""
    casts_shadow: bool = False
    """Whether its shadow is made from its sprite (`gfxshadow`)."""
    blend: int = 0
    """The blend mode: 0 opaque, 1 screen, 2 multiply, others half transparent (`alpha`)."""
    layer: int = 0
    """Its place in the drawing order, where the far edge is 46. 0 uses its Z (`setlayer`)."""
    hides_health: bool = False
    """Whether its health bar is hidden (`nolife`)."""

    @property
    def inherits_animations(self) -> bool:
        """Return whether, as a weapon model, it uses its holder's animations for those it lacks."""
        return self.model_flag not in (1, 3, 4)
