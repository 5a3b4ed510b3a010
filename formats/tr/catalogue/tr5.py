"""Tomb Raider 5's built-in objects by number."""

from engine.model.explorer import Gun
from formats.tr.catalogue import entry
from formats.tr.catalogue import later_games as later
from formats.tr.catalogue.entry import Catalogue, family, rows
from formats.tr.catalogue.later_games import enemies, hazard
from formats.tr.games import Game

_PICK_UPS = {
    **entry.locks(8, pieces=172, slots=242, filled=250, keys=196, keyholes=258),
    **family((*range(180, 196), *range(204, 220), *range(224, 232)), "Half of an item", later.HALF),
    **family(range(220, 224), "Relic", entry.PICK_UP),
    **family(range(232, 235), "Document", entry.PICK_UP),
    **rows(235, "Bottle, Cloth, Soaked cloth, Club, Hammer, Crowbar, Torch", later.TOOL),
    **rows(334, "Pistols", entry.gun(Gun.PISTOLS, 1, moves=1, sound=8)),
    **rows(335, "Pistol clips", entry.ammunition(Gun.PISTOLS)),
    **rows(336, "Uzis", entry.gun(Gun.UZIS, 1, moves=2, sound=43, ammo=337)),
    **rows(337, "Uzi clips", entry.ammunition(Gun.UZIS)),
    **rows(338, "Shotgun", entry.gun(Gun.SHOTGUN, 3, moves=3, sound=45, ammo=339)),
    **rows(339, "Shotgun shells, Wide shotgun shells", entry.ammunition(Gun.SHOTGUN)),
    **rows(341, "Grappling gun, Hooks A, Hooks B, Hooks C, Rifle, Rifle clips", later.UNUSABLE_GUN),
    **rows(347, "Revolver", entry.gun(Gun.MAGNUMS, 21, moves=6, sound=121, ammo=348)),
    **rows(348, "Revolver bullets", entry.ammunition(Gun.MAGNUMS)),
    **rows(349, "Large medipack", entry.LARGE_MEDIPACK),
    **rows(350, "Small medipack", entry.SMALL_MEDIPACK),
    **rows(351, "Laser sight, Binoculars, Silencer", later.TOOL),
    **rows(354, "Flare, Flares", later.FLARE_BOX),
}
_ENEMIES = {
    **enemies(
        later.ANIMAL, {41: ("Dog", 18), 57: ("Lion", 40), 77: ("Beast", 100), 85: ("Husky", 24)}
    ),
    **family(
        (31, 33, 35, 37, 39, 49, 51, 53, 55, 83),
        "Guard",
        later.enemy(later.like(31, later.GUNMAN), 24),
    ),
    **enemies(later.GUNMAN, {45: ("Larson", 60), 47: ("Pierre", 60), 67: ("Cyborg", 50)}),
    **enemies(later.PERSON, {59: ("Gladiator", 20), 87: ("Cook", 35), 89: ("Imp", 12)}),
    **enemies(later.GIANT, {61: ("Walking statue", 300)}),
    **enemies(later.FLYER, {43: ("Crow", 8)}),
    **enemies(later.SWIMMER, {79: ("Sea hag", 100), 81: ("Submarine", 100)}),
    **family((63, 65, 69, 71, 73, 75, 91, 97), "Special enemy", later.STILL),
    **family(range(93, 97), "Swarm", later.UNSEEN),
}
_TRAPS = {
    **later.darts(99, "Dart emitter A, Dart emitter B", 25),
    **rows(102, "Falling ceiling", entry.FALLING_CEILING),
    **family(range(103, 106), "Crumbling floor", later.FALLING_BLOCK),
    **rows(114, "Boulder, Barrel", later.ROLLING_BALL),
    **rows(116, "Spiked floor, Spikes", later.TEETH_SPIKES),
    **rows(118, "Ram, Hammer trap", hazard(50)),
    **family(range(120, 124), "Flame emitter", later.flame_emitter()),
    **family((129, 130), "Fan", hazard(200)),
}
_ENTRIES = {
    **later.heroine(Game.TR5, pistol_moves=1),
    **later.HEROINE_PARTS,
    **family(range(106, 109), "Trapdoor", entry.TRAPDOOR),
    **family(range(109, 114), "Hatch", later.HAND_TRAPDOOR),
    **rows(126, "Rope, Burning rope, Pole", later.ROPE),
    **family(range(132, 135), "Moving platform", later.STILL),
    **family(range(137, 142), "Push block", entry.PUSH_BLOCK),
    **rows(143, "Zip line", later.ZIP_HANDLE),
    **rows(154, "Tightrope, Parallel bars", later.ROPE),
    **family(range(164, 171, 2), "Cupboard", later.STILL),
    **family(range(266, 272), "Lever", entry.LEVER),
    **family((272, 273), "Shootable switch", later.OTHER_SWITCH),
    **rows(274, "Wheel", later.OTHER_SWITCH),
    **family((275, 276), "Underwater lever", entry.UNDERWATER_LEVER),
    **rows(
        277,
        "Turning switch, Cog switch, Floor lever, Jump switch, Crowbar switch, Pulley, Dove switch",
        later.OTHER_SWITCH,
    ),
    **family(range(284, 316, 2), "Door", entry.DOOR),
    **family((*range(316, 329, 2), 332), "Hand door", later.HAND_DOOR),
    **family(range(329, 332), "Sequence switch", later.OTHER_SWITCH),
    **family((*range(363, 366), 367, 368, *range(372, 378)), "Effect", later.UNSEEN_EFFECT),
    **rows(366, "Earthquake", later.EARTHQUAKE),
    **later.ai_markers(378),
    **rows(386, "Start position, Teleporter, Lift teleporter", later.UNSEEN),
    **family(range(390, 393), "Lasers", later.UNSEEN),
    **rows(393, "Trigger killer, Trigger triggerer", later.UNSEEN),
    **family(range(397, 405), "Breakable", later.STILL),
    **rows(409, "Camera target", entry.CAMERA_TARGET),
    **family(range(410, 416), "Waterfall", later.ANIMATED),
    **family(range(416, 448, 2), "Animating", later.ANIMATING),
    **family(range(417, 448, 2), "Distant animating", later.ANIMATING),
    **entry.bridges((448, 450, 452)),
    **rows(454, "Sky"),
    **_PICK_UPS,
    **_ENEMIES,
    **_TRAPS,
}
CATALOGUE = Catalogue(_ENTRIES, object_count=460, inert=tuple(range(416, 448, 2)))
