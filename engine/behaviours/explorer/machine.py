"""The explorer's tick, as the row for its state has it."""

from engine.behaviours.explorer.hero import HEIGHT, TURN_DRAG, Mind, force
from engine.behaviours.explorer.moves import MOVES, UNLISTED
from engine.behaviours.explorer.senses import sense
from engine.behaviours.explorer.states import Stance
from engine.sim.angles import wrap
from engine.sim.behaviour import Behaviour
from engine.sim.entity import Entity
from engine.sim.room_site import rooms_of
from engine.sim.world import World


class Explorer(Behaviour):
    is_player = True
    keeps_goal = True
    steers_in_air = True

    def begin(self, world: World, entity: Entity) -> None:
        entity.mind = Mind()
        entity.heading = 0
        force(world, entity, Stance.STAND, "stand")

    def think(self, world: World, entity: Entity) -> None:
        mind: Mind = entity.mind
        mind.came_from = (int(entity.x), int(entity.y), int(entity.z))
        move = MOVES.get(entity.state, UNLISTED)
        if entity.health <= 0:
            entity.health = -1
        if entity.health < 0 and move.when_dead is not None:
            entity.goal = move.when_dead
        else:
            move.control(world, entity)
        mind.turn_rate -= max(-TURN_DRAG, min(TURN_DRAG, mind.turn_rate))
        entity.yaw = wrap(entity.yaw + mind.turn_rate)

    def settle(self, world: World, entity: Entity) -> None:
        terrain = rooms_of(world).terrain
        move = MOVES.get(entity.state, UNLISTED)
        if move.direction is not None:
            entity.heading = entity.yaw + move.direction
        if move.grounded:
            entity.airborne, entity.toss = False, 0
        found = sense(terrain, entity, move.limits)
        for react in move.reactions:
            if react(world, entity, found):
                break
        waist = entity.y + HEIGHT // 2
        entity.room, _ = terrain.locate(entity.x, waist, entity.z, entity.room)
        entity.floor = terrain.floor_at(entity.x, waist, entity.z, entity.room)
