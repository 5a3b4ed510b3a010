"""The names of OpenBOR 4.0's built-ins, which tell one that we lack from an unknown function."""

from engine.model.fighter_names import word_set

OPENBOR_BUILTINS = word_set("""
    NULL acos add adjustwalkanimation allocate_drawmethod allocate_palette allocscreen allocscript
    array asin atan bindentity changedrawmethod changeentityproperty changelayerproperty
    changelevelproperty changelight changemodelproperty changeopenborvariant changepalette
    changeplayerproperty changeshadowcolor changetextobjproperty checkbase checkbasemap
    checkbasemapindex checkhole checkholeindex checkplatformabove checkplatformbelow
    checkplatformbetween checkrange checkwall checkwallindex clearglobalvar clearlocalvar
    clearscreen clearspawnentry clearspriteq cleartextobj closefilestream compilescript
    copy_drawmethod copy_palette cos createfilestream damageentity decodeanigif delete dograb
    drawbox drawboxtoscreen drawdot drawdottoscreen drawline drawlinetoscreen drawscreen drawsprite
    drawspriteq drawspritetoscreen drawstring drawstringtoscreen executeanimation executescript
    exit fademusic fadeout filestreamappend filestreamnextline finditem findtarget finishlevel free
    gameover generatebasemap get get_animation_property get_attack_collection get_attack_instance
    get_attack_property get_axis_plane_lateral_float_property get_axis_plane_lateral_int_property
    get_axis_plane_vertical_int_property get_axis_principal_float_property
    get_axis_principal_int_property get_bind_property get_body_collision_collection
    get_body_collision_instance get_body_collision_property get_colorset_property
    get_drawmethod_property get_entity_collision_collection get_entity_collision_instance
    get_entity_collision_property get_entity_property get_faction_property get_flash_property
    get_global_config_property get_icon_property get_layer_handle get_level_property
    get_model_property get_music_channel_property get_palette_property
    get_recursive_damage_property get_set_handle get_set_property get_spawn_hud_property
    get_status_dial_property get_sub_entity_property getanigifinfo getcomputeddamage getdrawmethod
    getentity getentityproperty getentityvar getfilestreamargument getfilestreamline
    getfilestreamposition getgfxproperty getglobalvar getindexedvar getlayerproperty
    getlevelproperty getlocalvar getmodelproperty getplayerproperty getrecordingstatus getsaveinfo
    getscriptvar gettextobjproperty gotomainmenu hallfame isactivesample isarray isempty isfirst
    islast jumptobranch key killentity load_palette loadgamefile loadmodel loadsample loadscript
    loadsprite log next openanigif openborconstant openborvariant openfilestream options pausemusic
    pausesample pausesamples performattack pickup playerkeys playgame playgif playmusic playsample
    playwebm pow previous projectile querychannel rand recordinputs reset rgbcolor round sampleid
    savefilestream scos set set_animation_property set_attack_property
    set_axis_plane_lateral_float_property set_axis_plane_lateral_int_property
    set_axis_plane_vertical_int_property set_axis_principal_float_property
    set_axis_principal_int_property set_bind_property set_body_collision_property
    set_colorset_property set_drawmethod_property set_entity_collision_property set_entity_property
    set_faction_property set_flash_property set_global_config_property set_icon_property
    set_level_property set_model_property set_music_channel_property set_palette_property
    set_recursive_damage_property set_set_property set_spawn_hud_property set_status_dial_property
    set_sub_entity_property setdrawmethod setentityvar setfilestreamposition setglobalvar setidle
    setindexedvar setlocalvar setmusictempo setmusicvolume setopenborvariant setscriptvar
    setspawnentry settextobj shutdown sin size spawn sqrt srand ssin stopchannel strinfirst
    string_to_float string_to_int strinlast strleft strlength strright strwidth tossentity trunc
    typeof unload_model unloadsample update_bind updateframe value waypoints
    """)
