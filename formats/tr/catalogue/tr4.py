"""Tomb Raider 4's built-in objects by number."""

from engine.model.explorer import Gun
from formats.tr.catalogue import entry
from formats.tr.catalogue import later_games as later
from formats.tr.catalogue.entry import Catalogue, family, rows
from formats.tr.catalogue.later_games import enemies, hazard
from formats.tr.games import Game

_PICK_UPS = {
    **entry.locks(12, pieces=175, slots=260, filled=272, keys=203, keyholes=284),
    **family(
        (*range(187, 203), *range(215, 231), *range(235, 243), 249, 250),
        "Half of an item",
        later.HALF,
    ),
    **family((*range(231, 235), *range(252, 258)), "Relic", entry.PICK_UP),
    **family(range(243, 246), "Document", entry.PICK_UP),
    **rows(246, "Crowbar, Torch, Clockwork beetle", later.TOOL),
    **family(range(296, 306), "Waterskin", later.TOOL),
    **rows(349, "Pistols", entry.gun(Gun.PISTOLS, 1, moves=1, sound=8)),
    **rows(350, "Pistol clips", entry.ammunition(Gun.PISTOLS)),
    **rows(351, "Uzis", entry.gun(Gun.UZIS, 1, moves=2, sound=43, ammo=352)),
    **rows(352, "Uzi clips", entry.ammunition(Gun.UZIS)),
    **rows(353, "Shotgun", entry.gun(Gun.SHOTGUN, 3, moves=3, sound=45, ammo=354)),
    **rows(354, "Shotgun shells, Wide shotgun shells", entry.ammunition(Gun.SHOTGUN)),
    **rows(356, "Crossbow, Bolts, Poison bolts, Explosive bolts", later.UNUSABLE_GUN),
    **rows(361, "Grenade launcher, Grenades, Super grenades, Flash grenades", later.UNUSABLE_GUN),
    **rows(366, "Revolver", entry.gun(Gun.MAGNUMS, 21, moves=6, sound=121, ammo=367)),
    **rows(367, "Revolver bullets", entry.ammunition(Gun.MAGNUMS)),
    **rows(368, "Large medipack", entry.LARGE_MEDIPACK),
    **rows(369, "Small medipack", entry.SMALL_MEDIPACK),
    **rows(370, "Laser sight, Binoculars", later.TOOL),
    **rows(372, "Flare, Flares", later.FLARE_BOX),
}
_ENEMIES = {
    **enemies(
        later.ANIMAL, {51: ("Crocodile", 36), 73: ("Boar", 40), 91: ("Dog", 16), 102: ("Beast", 80)}
    ),
    **enemies(later.SMALL_ANIMAL, {106: ("Small scorpion", 8)}),
    **enemies(
        later.PERSON,
        {35: ("Skeleton", 15), 47: ("Mummy", 15), 53: ("Horseman", 25), 61: ("Knight", 15)},
    ),
    **family((77, 79, 81), "Demigod", later.enemy(later.PERSON, 200)),
    **family((59, 95), "Soldier", later.enemy(later.GUNMAN, 40)),
    **enemies(
        later.CLIMBER,
        {
            41: ("Assassin A", 25),
            43: ("Assassin B", 35),
            67: ("Baboon A", 30),
            69: ("Baboon B", 30),
            71: ("Baboon C", 30),
        },
    ),
    **enemies(later.GIANT, {45: ("Seth", 500), 49: ("Bull", 1000), 55: ("Giant scorpion", 80)}),
    **enemies(later.FLYER, {75: ("Harpy", 60), 84: ("Giant beetle", 30), 90: ("Bat", 5)}),
    **enemies(later.SWIMMER, {93: ("Shark", 30), 489: ("Diver", 20)}),
    **family((37, 39, 57, 97, 99, 101), "Companion", later.STILL),
    **family((34, 63, 65, 104, 162, 481, 484, 486), "Special enemy", later.STILL),
    **family((83, *range(86, 90), 107, 491), "Swarm", later.UNSEEN),
}
_TRAPS = {
    **later.darts(114, "Dart emitter A, Dart emitter B", 25),
    **rows(117, "Falling ceiling", entry.FALLING_CEILING),
    **family((118, 119), "Crumbling floor", later.FALLING_BLOCK),
    **family((130, 506), "Boulder", later.ROLLING_BALL),
    **rows(131, "Spiked floor, Spikes", later.TEETH_SPIKES),
    **rows(133, "Spiked pole, Circling blade, Chain, Plough, Ring of blades, Hammer", hazard(50)),
    **rows(139, "Burning floor", later.STILL),
    **rows(140, "Cog, Spiked ball", hazard(20)),
    **family(range(142, 146), "Flame emitter", later.flame_emitter()),
    **family((154, 155), "Crushing block", hazard(1000)),
    **family(range(166, 173), "Blade", hazard(100)),
}
_ENTRIES = {
    **later.heroine(Game.TR4, pistol_moves=1),
    **later.HEROINE_PARTS,
    **family((31, 32, 465, 467, 492, 500, 502, 504), "Vehicle", later.RIDDEN),
    **family(
        (*range(108, 114), 161, *range(163, 166), 173, 174, 339, *range(344, 349)),
        "Puzzle device",
        later.STILL,
    ),
    **family(range(122, 125), "Trapdoor", entry.TRAPDOOR),
    **family(range(125, 130), "Hatch", later.HAND_TRAPDOOR),
    **rows(146, "Rope, Burning rope, Pole", later.ROPE),
    **family(range(149, 154), "Moving platform", later.STILL),
    **family(range(156, 161), "Push block", entry.PUSH_BLOCK),
    **family(range(306, 314), "Lever", entry.LEVER),
    **family((314, 315), "Underwater lever", entry.UNDERWATER_LEVER),
    **rows(
        316,
        "Turning switch, Cog switch, Floor lever, Jump switch, Crowbar switch, Pulley",
        later.OTHER_SWITCH,
    ),
    **family(range(322, 330), "Door", entry.DOOR),
    **family((*range(330, 336), 340), "Hand door", later.HAND_DOOR),
    **entry.bridges((336, 337, 338, 495, 496)),
    **family(range(341, 344), "Sequence switch", later.OTHER_SWITCH),
    **family((*range(380, 383), 384, 385, *range(389, 398)), "Effect", later.UNSEEN_EFFECT),
    **rows(383, "Earthquake", later.EARTHQUAKE),
    **later.ai_markers(398),
    **rows(406, "Start position, Trigger killer, Trigger triggerer", later.UNSEEN),
    **family((120, 121, *range(409, 417)), "Breakable", later.STILL),
    **rows(420, "Zip line", later.ZIP_HANDLE),
    **rows(422, "Camera target", entry.CAMERA_TARGET),
    **family(range(423, 426), "Waterfall", later.ANIMATED),
    **family(range(427, 459, 2), "Animating", later.ANIMATING),
    **family(range(428, 459, 2), "Distant animating", later.ANIMATING),
    **rows(459, "Sky"),
    **rows(471, "Parallel bars", later.ROPE),
    **family(range(472, 480), "Collision panel", later.UNSEEN),
    **rows(480, "Tightrope", later.ROPE),
    **_PICK_UPS,
    **_ENEMIES,
    **_TRAPS,
}
CATALOGUE = Catalogue(_ENTRIES, object_count=520, inert=tuple(range(427, 459, 2)))
