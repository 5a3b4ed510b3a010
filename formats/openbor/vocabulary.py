"""The commands and animation names that OpenBOR knows, and suggestions for misspelt ones."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache
from string import digits

from engine.model.fighter_names import word_set

MODEL_COMMANDS = word_set("""
    @cmd aggression aiattack aimove air_control aironly alpha alphamask alternatepal anim animal
    animheight antigrab antigravity atchain attack attackone attackthrottle attackz backpain
    bbox bboxz bflash blast block_config blockback blockflash blockfx blockodds blockpain bomb
    bounce bouncefactor branch burn cancel candamage cantgrab chargerate chargetime
    collision.index com combostyle counter counterattack counterrange credit custbomb custentity
    custknife custpbomb custpshot custpshotno custpshotw custstar damageonlanding death
    death_config delay diesound dive dive1 dive2 dot drawmethod dropframe dropv dust ebox edelay
    edgerange energy_cost energycost entitypushing escapehits facing falldie fastattack fireb
    flash flipframe fmap followanim followcond forcedirection forcemap frame freeze fshadow
    gfxshadow globalmap grabback grabdistance grabfinish grabflip grabforce grabin grabturn
    grabwalk guardcost guardpoints guardrate health height hitenemy hitflash hitfx hitwalltype
    hitz hmap holdblock hostile icon icondie iconget iconmphalf iconmphigh iconmplow iconmpmax
    iconmpnone iconpain iconposition iconw idle ignoreattackid instantitemdeath itembox
    jugglecost jugglepoints jump_height jump_speed jumpframe jumpheight jumpmove jumpspecial
    jumpspeed jumpspeedf knife knockdowncount komap landframe lifebarstatus lifeposition
    lifespan load loop lose makeinv modelflag move move_config movea movez mp mpcost mponly
    mprate mpset name nameposition no_adjust_base noatflash nodieblink nodrawmethod nodrop
    nograb nohithead nokill nolife nomove nopain nopassiveblock noquake noreflect notgrab
    offscreen_noatk_factor offscreenkill offset otg pain_config paingrab palette parrow parrow2
    parrow3 parrow4 pbombframe pfstep platform playbomb playshot playshotno playshotw priority
    project projectilehit pshotframe pshotframeno pshotframew pushingfactor quakeframe range
    rangea rangeb rangez reload remap remove rider riseattacktype riseinv risetime run_config
    running score scroll seal secret seta setlayer shadow shadow_config shadowcoords shock
    shootframe shootnum sleepwait smartbomb sound spawnframe speed speedf star starvelocity
    staydown steal stealth stun subclass subentity subject_to_basemap subject_to_gravity
    subject_to_hole subject_to_maxz subject_to_minz subject_to_obstacle subject_to_platform
    subject_to_screen subject_to_wall subtype summonframe summonkill sync thold throw
    throwdamage throwframe throwframewait toflip tossframe turndelay type typeshot unsummonframe
    walkoffmove weaploss weapnum weapon_loss_config weapon_loss_index weaponframe weapons
    """)
LEVEL_COMMANDS = word_set("""
    2phealth 2pitem 2pspawn 3phealth 3pitem 3pspawn 4phealth 4pitem 4pspawn aggression alias
    allowselect alpha alphamask at background basemap bglayer bgspeed blockade blocked boss
    bossmusic cameraoffset cameratype canjoin coords credit direction dying endhole facing
    fglayer flip frontpanel gravity group health hole item itemalias itemalpha itemhealth
    itemmap itemtrans layer light load loadingbg map maxfallspeed maxtossspeed mirror mp music
    musicfade nofadeout nohit nojoin nolife nopause noreset nosave noscreenshot noslow notime
    order palette panel rock score scrollspeed scrollx scrollz setpalette settime setweap
    shadowalpha shadowcolor shadowopacity spawn spawn1 spawn2 spawn3 spawn4 stagenumber type
    vbgspeed wait wall water weapon
    """)
MODEL_LIST_COMMANDS = word_set("""
    agg_noatk_factor ajspecial autoland blockratio collisions.max colourselect combodelay
    credscore dropv global_config_cheats global_config_flash_layer_adjust
    global_config_flash_layer_source global_config_flash_z_source grabdistance
    group_noatk_factor jumpheight jumpspeed know lifescore load max_noatk_chance maxattacks
    maxattacktypes maxbackwalks maxdowns maxfollows maxfreespecials maxidles maxups maxwalks
    min_noatk_chance move_noatk_factor mpblock music noaircancel noatk_duration nocheats
    nochipdeath nocost nodebug nodropen nodropspawn nolost nomaxrushreset offscreen_noatk_factor
    spdirection versusdamage
    """)
_FOR_EACH_PLAYER = word_set("""
    e#icon e#life e#name mp#icon p#icon p#iconw p#life p#lifen p#lifex p#mp p#namej p#rush
    p#score p#shoot p#smenu
    """)
LEVEL_LIST_COMMANDS = word_set("""
    bgicon blendfx branch cansave clearbonus completebg continuescore credits custfade
    disablegameover disablehof end equalairpause file gravity hiscorebg ifcomplete lbarsize
    lbartext lifebonus lives loadingbg loadingbg2 loadingmusic maxentities maxplayers
    maxwallheight mpbarsize mpbartext musicoverlap next nosame noshare noshowcomplete noslowfx
    olbarsize olicon pauseoffset rush rushbonus scbonuses scene scoreformat select set
    showcomplete showrushbonus single skipselect skiptoset spawnoverride timeicon timeloc
    totalscore typemp unlockbg z
    """) | {each.replace("#", number) for each in _FOR_EACH_PLAYER for number in "1234"}


_FAMILIES = (
    "child_",
    "projectile_",
    "faction_",
    "enhanced_delay_",
    "ebox",
    "defense",
    "offense",
    "palette.",
    "run.",
    "attack.",
    "bbox.",
)
_NEVER_RESPELT = ("name", "anim", "frame", "subclass")
"""Never suggested: one more of these would rename the model or shift its frames."""


def is_script(command: str) -> bool:
    return command.endswith("script") or command == "@cmd"


def is_known(command: str, among: Collection[str]) -> bool:
    return command in among or command.startswith(_FAMILIES) or is_script(command)


@lru_cache(maxsize=1024)
def closest_word(word: str, among: frozenset[str]) -> str:
    """Return the most similar word. `noname` is no misspelling of `name`, but its opposite."""
    others = sorted(among - {word.removeprefix("no")})
    return next(iter(get_close_matches(word, others, 1, 0.7)), "")


@lru_cache(maxsize=1024)
def corrected_command(word: str) -> str:
    """Return the only model command that is one typo away from a word, or ""."""
    is_right = (
        is_known(word, MODEL_COMMANDS) or word == "@include" or word.rstrip(digits) == "attack"
    )
    near = [] if is_right else [it for it in MODEL_COMMANDS if _is_typo(word, it)]
    return near[0] if len(near) == 1 and near[0] not in _NEVER_RESPELT else ""


def _is_typo(word: str, meant: str) -> bool:
    """Return whether one letter was added, dropped or changed, or two were swapped."""
    if word.rstrip(digits) == meant or len(word) < 3:
        return False
    same = next((at for at, it in enumerate(word) if it != meant[at : at + 1]), len(word))
    rest, wanted = word[same:], meant[same:]
    is_swap = rest[:2] == wanted[:2][::-1] and rest[2:] == wanted[2:]
    return is_swap or wanted[1:] in (rest, rest[1:]) or rest[1:] == wanted


def did_you_mean(word: str, among: frozenset[str]) -> str:
    """Return "; did you mean X?" for a misspelt word, or ""."""
    return f"; did you mean {close}?" if (close := closest_word(word, among)) else ""
