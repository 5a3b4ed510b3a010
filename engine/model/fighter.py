"""A fighter's OpenBOR settings, which the behaviours on a stage read."""

from engine.model.base import Frozen, Id
from engine.model.damage import Defense, Offense
from engine.model.fighter_display import Display
from engine.model.scripts import Hook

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
    """2 a hit on a foe, 3 also unblocked and not fatal, 4 also grabbable, 5 blocked and not fatal.
    Any other number is any hit (`followcond`)."""


class Reach(Frozen, frozen=True):
    """Where a target must be for the AI to choose an attack. Null uses the default."""

    forward: tuple[int, int] | None = None
    """The least and greatest distance ahead, in pixels (`range`)."""
    depth: tuple[int, int] | None = None
    """The least and greatest difference in Z (`rangez`)."""
    height: tuple[int, int] | None = None
    """The least and greatest difference in height (`rangea`)."""
    base: tuple[int, int] | None = None
    """The least and greatest difference in the height of the ground (`rangeb`)."""


class DelayChange(Frozen, frozen=True):
    """A change to the delay of every frame (`edelay`). Times are ticks (1/200 s)."""

    multiplies: bool = False
    """Whether a delay is multiplied by `amount`. If not, its whole part is added."""
    amount: float = 0
    least: int = 0
    """The least delay that can result."""
    most: int = 0
    """The greatest delay that can result."""
    shortest: int = 0
    """The shortest delay that is changed."""
    longest: int = 0
    """The longest delay that is changed."""


class Fighter(Frozen, frozen=True):
    """An object's settings for stages: the header of an OpenBOR model.

    Lengths are pixels, and speeds are pixels in 1/100 s. Null leaves a field to the default for
    the object's behaviour. Names in brackets are OpenBOR's keywords.
    """

    variety: str = ""
    """Such as `touch` or `weapon` for an item, or `arrow` or `biker` for an enemy (`subtype`)."""
    has_no_type: bool = False
    """Whether a model of the behaviour `none` lacks its `type` line, and so has no gravity."""
    speed: float = 0
    """The walking speed. OpenBOR's `speed` is ten times this."""
    jump_height: float = 4
    """The upward speed at the start of a jump (`jumpheight`)."""
    jump_speed: float | None = None
    """The forward speed of a jump. Null uses `speed`, or 1 if that is less."""
    run_speed: float = 0
    """The running speed. 0 cannot run (`running`)."""
    run_disabled: bool = False
    """Whether it cannot run in spite of `run_speed`: `run.speed.x` without a `running` line."""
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
    feels_no_quake: bool = False
    """Whether it is drawn still while the screen shakes."""
    turn_delay: int = 0
    """The ticks (1/200 s) for which a player holds back before turning (`turndelay`)."""
    scroll: float = 0
    """How fast a panel moves with the screen, where 1 keeps its place on it."""
    edge_range: tuple[float, float] = (0, 0)
    """How near to an edge, in X and Z, it plays `edge` (`edgerange`)."""
    path_step: float = 0
    """The length of a step when the AI looks for a way round. 0 never looks (`pfstep`)."""
    pushes: bool = False
    """Whether it pushes others whose `push_box` meets its own (`entitypushing`)."""
    push_factor: float = 0
    """How hard it pushes (`pushingfactor`)."""
    sleep_wait: int = 1000
    """The ticks (1/200 s) of standing idle before it plays `sleep` (`sleepwait`)."""
    delay_change: DelayChange | None = None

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
    feels_base_maps: bool | None = None
    """Whether the stage's base maps carry it (`subject_to_basemap`)."""
    no_head_bump: bool = False
    """Whether it rises through platforms (`nohithead`)."""
    keeps_base: bool | None = None
    """Whether its base height stays the same over walls and holes (`no_adjust_base`)."""

    energy: int = 0
    """Its full energy, or the energy that an item gives (`mp`)."""
    energy_rate: int = 2
    """The energy regained each second (`mprate`)."""
    charge_rate: int = 2
    """The energy gained at each step of charging (`chargerate`)."""
    energy_mode: int = 0
    """How energy changes by itself: 0 rises, 1 rises to `energy_target`, 2 falls to it, 3 moves
    to it either way, 4 rises until it is full and then falls to it (`mpset`)."""
    energy_target: int = 0
    """The energy at which it stops changing by itself."""
    energy_drop_rate: int = 0
    """The energy lost each second."""
    score: int = 0
    """The points for defeating or collecting it."""
    score_multiplier: int = 0
    """The points for each point of damage to it. 0 uses the default, and below 0 is none."""
    credits: int = 0
    """The credits that an item gives (`credit`)."""
    branch: str = ""
    """The branch of the level list that touching an `endlevel` leads to."""
    is_secret: bool = False
    """Whether a player can be chosen only after the game has been finished (`secret`)."""
    secret_clears: int = 0
    """How many sets must be finished for that."""
    chain: tuple[int, ...] = ()
    """The numbers of the attacks that follow each other while they hit (`atchain`)."""
    combo_style: int = 0
    """How `chain` goes on, as a sum: 1 skips attacks that are out of range, 2 goes on after a
    miss (`combostyle`)."""
    jump_special: int = 0
    """With 1, a player's special move in a jump keeps the jump's speed (`jumpspecial`)."""
    moves: tuple[Move, ...] = ()
    hurts: tuple[str, ...] | None = None
    """The types that its attacks hit, such as `enemy`, or `shot` for a pshot (`candamage`)."""
    hurts_when_thrown: tuple[str, ...] | None = None
    """The entity types that it hits while thrown or blasted (`projectilehit`)."""
    hunts: tuple[str, ...] | None = None
    """The entity types that it chases and grabs (`hostile`)."""
    walking: tuple[str, ...] = ()
    """How the AI moves, such as `chase`, `avoidz`, `wander` or `ignoreholes` (`aimove`)."""
    attacking: tuple[str, ...] = ()
    """How the AI attacks: `normal`, `always` or `noattack` (`aiattack`)."""
    aggression: int = 0
    """The ticks (1/200 s) taken off the AI's waits before and between attacks."""
    attack_throttle: float = 0
    """The chance, from 0 to 1, that the AI holds an attack back (`attackthrottle`)."""
    attack_throttle_time: float = 0
    """The longest time in seconds for which it does."""
    offscreen_restraint: float = 0
    """How much less the AI attacks from off the screen. 0 uses the module's
    (`offscreen_noatk_factor`)."""
    stealth: int = 0
    """The AI of those whose `detection` is less than this does not see it."""
    detection: int = 0
    """The greatest `stealth` that its AI sees."""
    offenses: tuple[Offense, ...] = ()
    """What changes the damage that it deals. Later ones override earlier ones (`offense`)."""
    defenses: tuple[Defense, ...] = ()
    """What changes the damage that it takes. Later ones override earlier ones (`defense`)."""
    wall_damage_kind: int = -1
    """OpenBOR's number for the attack type of a wall that it is knocked into (`hitwalltype`)."""
    is_rooted: bool = False
    """Whether the AI never moves it, and hits do not knock it down (`nomove`)."""
    never_turns: bool = False
    """Whether it never turns to face a target or an attacker."""
    never_falls: bool | int | None = None
    """1 hits on the ground never knock it down, 2 nor do those in the air. Null is 1 if it
    `is_rooted`, and else 0 (`nodrop`)."""
    feels_no_pain: bool = False
    """Whether it takes hits without a pain animation (`nopain`)."""
    has_back_pain: bool = False
    """Whether a hit from behind leaves it facing away, in `backpain` or `backfall` (`backpain`)."""
    steadiness: float = 0
    """The knockdown power that it withstands, over hits a second apart (`knockdowncount`)."""
    juggle_points: int = 0
    """What hits in the air can use up before it stops being hit (`jugglepoints`)."""
    rise_time: int | None = None
    """The ticks (1/200 s) taken off the second for which it lies (`risetime`)."""
    rise_attack_time: int = 0
    """The ticks taken off the wait before it can use `riseattack`."""
    rise_attack_type: int = 0
    """Its `riseattack`: 0 the first, 1 that of the attack's type or else the first, 2 only that of
    the type (`riseattacktype`)."""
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
    remains_last: bool | None = None
    """Whether `nodieblink` comes after `falldie`. The later one decides whether it falls. Null is
    true unless `remains` is 0."""
    holds_block: bool | int = 0
    """1 a player blocks while the button is held, until a hit, 2 also after hits (`holdblock`)."""
    blocks_actively: bool | None = None
    """Whether it must be blocking before a hit comes. Null is true for a player
    (`nopassiveblock`)."""
    block_limit: int = 0
    """The damage from which it cannot block. 0 is no limit (`thold`)."""
    block_pain: int = 0
    """The damage from which a block plays `blockpain`. 0 never does (`blockpain`)."""
    guard_points: int = 0
    """What blocked hits can use up before its guard breaks. 0 is no limit (`guardpoints`)."""
    guard_rate: int = 2
    """The guard points regained each second (`guardrate`)."""
    blocks_behind: bool = False
    """Whether it blocks attacks from behind too (`blockback`)."""
    block_odds: int = 0
    """The AI blocks one attack in this many. 0 never blocks (`blockodds`)."""
    escapes_after: int = 0
    """After more hits in a row than this, the AI uses `special2`. 0 never does (`escapehits`)."""
    air_control: int = 0
    """Control in a jump, as a sum: 1 turn, 2 reverse, 4 start moving (`jumpmove`)."""
    air_control_z: int = 0
    """Control of Z in a jump: 0 none, 1 keeps its speed, 2 or 3 also changes it, 4 moves freely.
    OpenBOR 4 lets it turn only if this is not 0."""
    walkoff_control: int = 0
    """Control after walking off an edge, numbered as `air_control` is (`walkoffmove`)."""
    walkoff_control_z: int = 0
    """With any number but 0, it can change its Z after walking off an edge."""

    grab_distance: float = 36
    """The distance at which it grabs and picks up (`grabdistance`)."""
    grab_speed: float = 0
    """The walking speed during a grab. 0 uses `speed` (`grabwalk`)."""
    grab_force: int = 0
    """It can grab those whose `grab_resistance` is no greater than this (`grabforce`)."""
    grab_resistance: int = 0
    """The `grab_force` that is needed to grab it (`antigrab`)."""
    grabbed_only_in_pain: bool | int = 0
    """What is added to its `grab_resistance` unless it is in pain (`paingrab`)."""
    cannot_be_grabbed: bool = False
    """Whether its `grab_resistance` counts as 1 (`cantgrab`)."""
    grabs_from_behind: bool = False
    """Whether it is drawn behind the one whom it holds (`grabback`)."""
    finishes_grab: bool = False
    """Whether `grab` plays to its end before anything else can be done (`grabfinish`)."""
    turns_in_grab: bool = False
    """Whether a player can turn round while holding someone (`grabturn`)."""
    grab_flip: int = 3
    """Who turns as a grab begins, as a sum: 1 the holder, 2 the one who is held (`grabflip`)."""
    throw_frame: int = -1
    """The frame of `throw` on which it lets go. -1 lets go at once (`throwframewait`)."""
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
    ground_shot: Id = ""
    """The id of the object that it shoots along the ground (`playshotno`)."""
    carried_projectile: Id = ""
    """The id of the object that a weapon item lets its holder throw (`project`)."""
    misses_in_air: bool = False
    """Whether its attacks miss while it is in the air: the second number of `hitenemy`."""
    summon_kill: int = 1
    """Who dies with it: 0 nobody, 1 the one that it summoned, 2 all that it made (`summonkill`)."""
    spent_on_hit: bool = True
    """Whether it is removed when it hits as a projectile (`remove`)."""
    weapons: tuple[Id, ...] = ()
    """The ids of the objects whose animations it uses with weapon 1, 2 and so on."""
    model_flag: int = 0
    """What a weapon model does not inherit: 1 animations, 3 also weapons, 4 also scripts.
    OpenBOR 4 reads every other number in a `modelflag` line as 1, even 0."""
    weapon_number: int = 0
    """Which of its holder's `weapons` a weapon item gives, from 1 (`weapnum`)."""
    shots: int = 0
    """The shots that a weapon item has. 0 is no limit (`shootnum`)."""
    counts_shots: bool = False
    """Whether a weapon item is lost when its `shots` run out (`typeshot`)."""
    reload: int = 0
    """The shots that an item adds to its holder's weapon."""
    weapon_drops: int = 3
    """How many times a weapon item can be dropped before it is gone (`counter`)."""
    is_animal: bool = False
    """Whether a weapon item is something to ride (`animal`)."""
    weapon_loss: int = 0
    """When it drops its weapon: 0 on any hit, 1 on a fall, 2 on pain, 3 never during a stage
    (`weaploss`)."""
    weapon_after_loss: int = -1
    """The weapon that it then has. -1 leaves that to the stage. A `weaploss` line makes it 0."""
    vanishes_when_taken: bool = False
    """Whether an item is removed at once when it is picked up (`instantitemdeath`)."""

    flash: Id = "flash"
    """The id of the object shown where it is hit."""
    block_flash: Id = "flash"
    """The id of the object shown where it blocks (`bflash`)."""
    keeps_own_flash: bool = False
    """Whether its flashes are shown even for an attack that names others (`noatflash`)."""
    flips_as_flash: bool = False
    """Whether, as a flash, it faces the way that the hit came from (`toflip`)."""
    icon: Id = ""
    """The path under `assets/` of the image beside its health bar."""
    death_sound: Id = ""
    """The id of the sound of its death (`diesound`)."""
    shadow: int = 0
    """The size of its shadow, from 1 to 6. 0 is none."""
    casts_shadow: bool = False
    """Whether its shadow is made from its sprite (`gfxshadow`)."""
    shadow_base: int = 0
    """Where its shadow lies, as a sum: 1 always on the ground, 2 on platforms too."""
    shadow_only_in_air: bool = False
    """Whether it has no shadow on the ground (`aironly`)."""
    frozen_remap: int = -1
    """The remap that it is drawn in while frozen, or -1 for none (`fmap`)."""
    burn_remap: int = -1
    """The remap that an attack can give it as burnt, or -1 for none."""
    shock_remap: int = -1
    """The remap that an attack can give it as shocked, or -1 for none."""
    death_remap: int = -1
    """The remap that it is drawn in once dead, or -1 for none (`komap`)."""
    death_remap_waits: bool = False
    """Whether `death_remap` comes only after the last frame of its fall or death."""
    hidden_remaps: tuple[int, int] | None = None
    """The first and last of the remaps that a player cannot choose (`hmap`)."""
    blend: int = 0
    """The blend mode: 0 opaque, 1 screen, 2 multiply, others half transparent (`alpha`)."""
    layer: int = 0
    """Its place in the drawing order, where the far edge is 46. 0 uses its Z (`setlayer`)."""
    hides_health: bool = False
    """Whether its health bar is hidden (`nolife`)."""
    display: Display = Display()
    scripts: tuple[Hook, ...] = ()
    """Its scripts, in the file's order. Of two for one event, the later counts. The event
    `@script` is a block above the first animation, which runs on every frame of all of them."""

    @property
    def inherits_animations(self) -> bool:
        """Return whether, as a weapon model, it uses its holder's animations for those it lacks."""
        return self.model_flag not in (1, 3, 4)
