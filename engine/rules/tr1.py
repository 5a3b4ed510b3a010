"""Tomb Raider 1."""

from typing import Final

from engine.behaviours.creature.ai import Creature
from engine.behaviours.creature.double import Double
from engine.behaviours.creature.missiles import MISSILE, move_missiles
from engine.behaviours.creature.pods import Pod, Statue
from engine.behaviours.explorer.machine import Explorer
from engine.behaviours.explorer.next_level import play_on
from engine.behaviours.mechanisms import (
    base,
    blocks,
    crushers,
    doors,
    emitters,
    floors,
    later_traps,
    machinery,
    relics,
    switches,
    traps,
)
from engine.model.features import FrameFeature
from engine.sim.hit_detection import resolve_attacks
from engine.sim.rng import TombRng
from engine.sim.rooms import combat, commands
from engine.sim.rooms.behaviour import RoomBehaviour
from engine.sim.rooms.movement import apply_velocity, launch
from engine.sim.rooms.riding import carry_rider
from engine.sim.rooms.ruleset import RoomRules
from engine.sim.rooms.steps import animate, change_room, collide, newest_first_then_hero, think
from engine.sim.rooms.triggers import check_hero_trigger
from engine.sim.rooms.world import RoomWorld

ROOM_BEHAVIOURS: Final[dict[str, RoomBehaviour]] = {
    "explorer": Explorer(),
    "creature": Creature(),
    "missile": MISSILE,
    "pod": Pod(),
    "statue": Statue(),
    "double": Double(),
    "door": doors.Door(),
    "lever": switches.Lever(),
    "underwater lever": switches.UnderwaterLever(),
    "keyhole": switches.Keyhole(),
    "puzzle slot": switches.PuzzleSlot(),
    "pick-up": switches.PickUp(),
    "push block": blocks.PushBlock(),
    "bridge": floors.Bridge(),
    "trapdoor": floors.Trapdoor(),
    "drawbridge": floors.Drawbridge(),
    "crumbling floor": floors.CrumblingFloor(),
    "lift": floors.Lift(),
    "blade": traps.Blade(),
    "teeth": traps.Teeth(),
    "spikes": traps.Spikes(),
    "boulder": traps.Boulder(),
    "dart emitter": traps.DartEmitter(),
    "dart": traps.Dart(),
    "falling ceiling": crushers.FallingCeiling(),
    "falling sword": crushers.FallingSword(),
    "hammer": crushers.Hammer(),
    "lava wedge": crushers.LavaWedge(),
    "spiked wall": later_traps.SpikedWall(),
    "spiked ceiling": later_traps.SpikedCeiling(),
    "rolling blade": later_traps.RollingBlade(),
    "flame emitter": emitters.FlameEmitter(),
    "lava fountain": emitters.LavaFountain(),
    "lightning": emitters.Lightning(),
    "mist": emitters.Mist(),
    "earthquake": emitters.Earthquake(),
    "sliding pillar": blocks.SlidingPillar(),
    "machinery": machinery.Machinery(),
    "sequence": machinery.Sequence(),
    "hand of Midas": relics.MidasHand(),
    "pedestal pick-up": relics.PedestalPickUp(),
    "final relic": relics.FinalRelic(),
    "breakable": relics.Breakable(),
    "save crystal": relics.SaveCrystal(),
    "camera target": base.CameraTarget(),
}

TR1: Final = RoomRules(
    name="tr1",
    tick_rate=30,
    features=frozenset(
        {
            FrameFeature.CORE,
            FrameFeature.SPEED,
            FrameFeature.CUES,
            FrameFeature.EFFECTS,
            FrameFeature.FREE_HANDS,
            FrameFeature.DEACTIVATE,
        }
    ),
    world=RoomWorld,
    behaviours=ROOM_BEHAVIOURS,
    rng=TombRng,
    opening=(play_on,),
    passes=(
        (
            move_missiles,
            think,
            animate,
            apply_velocity,
            collide,
            change_room,
            carry_rider,
            resolve_attacks,
            check_hero_trigger,
        ),
    ),
    closing=(),
    order=newest_first_then_hero,
    launch=launch,
    move=commands.move,
    shift=commands.shift,
    create=commands.create,
    effect=commands.start_effect,
    targets=combat.targets,
    strike=combat.strike,
)
