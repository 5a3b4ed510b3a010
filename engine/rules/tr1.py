"""Tomb Raider 1."""

from engine.behaviours.in_rooms import ROOM_BEHAVIOURS
from engine.sim.animation import animate
from engine.sim.attack import attack
from engine.sim.rng import Rng
from engine.sim.rooms import combat, commands
from engine.sim.rooms.movement import launch, travel
from engine.sim.rooms.riding import carry_rider
from engine.sim.rooms.steps import change_room, newest_first_then_hero, settle, think
from engine.sim.rooms.triggers import press_triggers
from engine.sim.rooms.world import RoomRules, RoomWorld

TR1 = RoomRules(
    name="tr1",
    tick_rate=30,
    world=RoomWorld,
    behaviours=ROOM_BEHAVIOURS,
    rng=Rng,
    opening=(),
    passes=((think, animate, travel, settle, change_room, carry_rider, attack, press_triggers),),
    closing=(),
    order=newest_first_then_hero,
    launch=launch,
    move=commands.move,
    shift=commands.shift,
    create=commands.create,
    targets=combat.targets,
    strike=combat.strike,
)
