"""The OpenBOR keyword of each model field, which the inspector shows under the field's label."""

from engine.model.animation import Animation, Attack, Frame, Motion, Sprite
from engine.model.animation_settings import Projectile
from engine.model.commands import Create, Summon
from engine.model.fighter import Fighter
from engine.model.fighter_display import Display
from engine.model.objects import Object


def _by_field(text: str) -> dict[str, str]:
    """Parse `keyword=field,field` words. A word without `=` is both keyword and field."""
    words = (word.split("=") for word in text.split())
    return {field: word[0] for word in words for field in word[-1].split(",")}


KEYWORDS: dict[type, dict[str, str]] = {
    Object: _by_field("health"),
    Fighter: _by_field("""
        subtype=variety lifespan score speed jumpheight=jump_height jumpspeed=jump_speed
        jumpmove=air_control antigravity bounce=bounces noquake=no_quake height facing
        running=run_speed,run_jump_height,run_jump_length,runs_in_depth,runs_on_landing
        nomove=is_rooted,never_turns dust=fall_dust,land_dust,jump_dust mp=energy
        mprate=energy_rate aggression candamage=hurts projectilehit=hurts_when_thrown
        hostile=hunts aimove=walking aiattack=attacking blockodds=block_odds holdblock=holds_block
        blockback=blocks_behind escapehits=escapes_after knockdowncount=steadiness
        nodrop=never_falls nopain=feels_no_pain jugglepoints=juggle_points risetime=rise_time
        makeinv=spawn_shield,spawn_shield_hidden riseinv=rise_shield,rise_shield_hidden
        falldie=death nodieblink=remains diesound=death_sound grabdistance=grab_distance
        grabwalk=grab_speed grabforce=grab_force antigrab=grab_resistance
        paingrab=grabbed_only_in_pain cantgrab=cannot_be_grabbed throwdamage=throw_damage
        throw=thrown_speed,thrown_toss knife=missile star bomb rider weapons weapnum=weapon_number
        modelflag=model_flag shootnum=shots remove=spent_on_hit flash bflash=block_flash
        noatflash=keeps_own_flash shadow gfxshadow=casts_shadow alpha=blend setlayer=layer
        nolife=hides_health subject_to_gravity=feels_gravity subject_to_wall=feels_walls
        subject_to_hole=feels_holes subject_to_platform=feels_platforms
        subject_to_obstacle=feels_obstacles subject_to_screen=feels_screen
        subject_to_minz=feels_far_limit subject_to_maxz=feels_near_limit no_adjust_base=keeps_base
        offscreenkill=offscreen_limit subject_to_basemap=feels_base_maps score=score_multiplier
        credit=credits branch secret=is_secret,secret_clears jumpmove=air_control_z scroll
        walkoffmove=walkoff_control,walkoff_control_z jumpspecial=jump_special turndelay=turn_delay
        sleepwait=sleep_wait noquake=feels_no_quake nohithead=no_head_bump edgerange=edge_range
        entitypushing=pushes pushingfactor=push_factor edelay=delay_change combostyle=combo_style
        hitenemy=misses_in_air chargerate=charge_rate stealth=stealth,detection pfstep=path_step
        mpset=energy_mode,energy_target,energy_drop_rate offscreen_noatk_factor=offscreen_restraint
        attackthrottle=attack_throttle,attack_throttle_time nopassiveblock=blocks_actively
        thold=block_limit blockpain=block_pain guardpoints=guard_points guardrate=guard_rate
        backpain=has_back_pain risetime=rise_attack_time riseattacktype=rise_attack_type
        hitwalltype=wall_damage_kind summonkill=summon_kill grabback=grabs_from_behind
        grabfinish=finishes_grab grabturn=turns_in_grab grabflip=grab_flip
        throwframewait=throw_frame playshotno=ground_shot project=carried_projectile
        typeshot=counts_shots reload counter=weapon_drops animal=is_animal
        weaploss=weapon_loss,weapon_after_loss instantitemdeath=vanishes_when_taken
        toflip=flips_as_flash aironly=shadow_only_in_air shadow=shadow_base fmap=frozen_remap
        komap=death_remap,death_remap_waits hmap=hidden_remaps
        """),
    Display: _by_field("""
        icon=icon_uses_remap parrow=arrow1 parrow2=arrow2 parrow3=arrow3 parrow4=arrow4
        lifebarstatus=life_bar lifeposition=bar_place nameposition=name_place
        iconposition=icon_place
        """),
    Animation: _by_field("""
        loop jumpframe dropframe landframe bouncefactor=bounce animheight=height
        attackone=hits_one energycost=cost mponly=paid_in energycost=barred_for
        chargetime=charge_time sync=syncs_with counterrange=counter
        """),
    Attack: _by_field("""
        attack=damage,knockdown,pause,unblockable,no_flash dropv=knockback
        damageonlanding=landing_damage,blasts hitflash=flash hitfx=sound otg=grounded
        forcedirection=turns noreflect=painless nokill=spares jugglecost=juggle_cost
        blockflash=block_flash blockfx=block_sound freeze=freeze_time grabin=grab,grab_distance
        forcemap=remap,remap_time seal=seal,seal_time guardcost=guard_cost dot=over_time
        damageonlanding=landing_kind staydown=stay_down,stay_down_attack counterattack=counter
        ignoreattackid=hits_again
        """),
    Frame: _by_field("delay idle=is_idle fshadow=shadow shadowcoords=shadow_place ebox=push_box"),
    Projectile: _by_field("custstar=star custpshotno=ground_shot starvelocity=star_speeds"),
    Sprite: _by_field("drawmethod=style"),
    Motion: _by_field("move=forward movez=right movea=up seta=hover"),
    Create: _by_field("subentity=object"),
    Summon: _by_field("subentity=object"),
}
"""By model class and field name. The fields of a part, such as `knockback`, share its keyword."""
