"""The options that hold for a whole OpenBOR game."""

from engine.model.base import Frozen, Id


class GameOptions(Frozen, frozen=True):
    """What a module's models.txt, script.txt, video.txt and levels.txt set for every stage.

    `screen`, `drops_enemies_in`, `respawn_fells_enemies` and `autoland` are on each stage too, and
    the stage's value counts. `options_for` in `engine.model.project` puts the two together.
    """

    models: tuple[Id, ...] = ()
    """The objects in the order of models.txt, by the ids that they had when it was read."""
    on_demand: tuple[Id, ...] = ()
    """Those of `models` that are loaded only once something names them (`know`)."""
    screen: tuple[int, int] = (320, 240)
    """The screen's width and height (`video`)."""
    drops_enemies_in: bool = True
    """Whether enemies that spawn on the screen fall from above (no `nodropspawn`)."""
    respawn_fells_enemies: bool = True
    """Whether a player's respawn knocks the enemies down (no `nodropen`)."""
    autoland: int = 0
    """How a thrown player lands: 0 with Up and Jump, 1 always, 2 never."""
    keeps_weapon: bool = False
    """Whether a player who grabs keeps the weapon (`nolost`)."""
    free_misses: bool = False
    """Whether a special costs health only if it hits (`nocost`)."""
    air_cancel: int = 0
    """When a jump attack can follow another: 0 at once, 1 after it, 2 never (`noaircancel`)."""
    special_key: int = 0
    """The special's key: 0 Special, 1 Attack with Jump, 2 to 4 that attack key (`ajspecial`)."""
    block_ratio: int = 0
    """Unless it is 0, a blocked hit does a quarter of its damage (`blockratio`)."""
    block_type: int = 0
    """What a blocked hit takes first: 0 health, 1 MP (`mpblock`)."""
    bars_chip_death: bool = False
    """Whether a blocked hit always leaves 1 health (`nochipdeath`)."""
    versus_damage: int = 2
    """Whether players hurt each other: 0 no, 1 yes, 2 as the player chose (`versusdamage`)."""
    life_score: int = 50000
    """The points for an extra life (`lifescore`)."""
    credit_score: int = 0
    """The points for an extra credit, or 0 for never (`credscore`)."""
    combo_delay: int = 100
    """The ticks for which a chain of attacks can go on (`combodelay`)."""
    keeps_best_rush: bool = False
    """Whether a player's best rush count lasts over lives and stages (`nomaxrushreset`)."""
    colour_select: bool = False
    """Whether players choose a remap with their fighter (`colourselect`)."""
    knockback_y: float = 3
    """The upward speed of a knockdown whose attack has no `dropv`."""
    knockback_x: float = 1.2
    knockback_z: float = 0
    jump_speed: float = -1
    """The `jumpspeed` of a model that has none. Below 0 uses the model's speed."""
    jump_height: float = 4
    """The `jumpheight` of a model that has none."""
    grab_distance: float = 36
    """The `grabdistance` of a model that has none."""
    move_noatk_factor: float = 3
    """What scales an enemy's chance not to attack a target that moves."""
    group_noatk_factor: float = 0.01
    """What each enemy in the group adds to the chance not to attack."""
    agg_noatk_factor: float = 0
    """What scales `aggression` in the chance not to attack."""
    min_noatk_chance: float = 0
    max_noatk_chance: float = 0.6
    offscreen_noatk_factor: float = 0.5
    """The `offscreen_noatk_factor` of a model that has none."""
    noatk_duration: float = 0.75
    """The seconds for which an enemy's choice not to attack holds."""
    flash_layer_adjust: int = 1
    """What is added to a hit flash's layer (`global_config_flash_layer_adjust`)."""
    flash_layer_source: int = 255
    """Whose layer a hit flash takes (`global_config_flash_layer_source`)."""
    flash_z_source: int = 0
    """Whose Z a hit flash takes (`global_config_flash_z_source`)."""
    max_idles: int = 1
    max_walks: int = 1
    max_backwalks: int = 1
    max_ups: int = 1
    max_downs: int = 1
    max_attacks: int = 4
    max_follows: int = 4
    max_freespecials: int = 8
    max_attack_types: int = 1
    """Its `maxattacktypes`. OpenBOR makes room for one fewer than this beyond its own types."""
    max_collisions: int = 2
    """How many boxes of a kind a frame may have (`collisions.max`)."""
    max_script_vars: int = 0
    max_entity_vars: int = 0
    max_indexed_vars: int = 0
    key_script_rate: int = 0
    """Unless it is 0, key scripts run while a key is held too (`keyscriptrate`)."""
    always_update: bool = False
    """Whether the update scripts run outside stages too (`alwaysupdate`)."""
    bars_nested_scripts: bool = False
    """Whether a script that is running is not started again (`nonestedscript`)."""
    merges_calls: bool = False
    """Whether the `@cmd` calls of a frame share one test, and then return (`nocmdcompatible`)."""
    keeps_sound_speed: bool = False
    """Whether a hit's sound is not slower for more damage (`noslowfx`)."""
    equal_air_pause: bool = False
    """Whether an attacker in the air is paused only once for several hits (`equalairpause`)."""
    own_credits: bool = False
    """Whether each player has credits of their own (`noshare`)."""
    has_rush_bonus: bool = False
    """Whether a stage's best rush count gives points (`showrushbonus`)."""
    clear_bonus: int = 10000
    """The points for a stage (the first number of `scbonuses`)."""
    life_bonus: int = 1000
    """The points for each life that is left after a stage."""
    rush_bonus: int = 100
    """The points for each hit of the best rush."""
    scales_clear_bonus: bool = False
    """Whether `clear_bonus` is multiplied by the stage's number."""
    rush: int = 0
    """Whether rush counts are shown: 0 no, 1 during a rush, 2 the best one always."""
    rush_seconds: int = 2
    """How long after a hit the next one still counts for the rush."""
    max_wall_height: int = 1000
    """The tallest wall that something can spawn on (`maxwallheight`)."""
    max_entities: int = 999999
    spawn_override: int = 999999
    """From how many entities a spawn replaces one of lower priority (`spawnoverride`)."""
    first_set: int = -1
    """The set that starts without a menu, from 0, or -1 for none (`skiptoset`)."""
