"""The tomb's recorded tests, as orders to the bot."""

from engine.model.explorer import Medium
from engine.model.project import Project
from engine.model.recording import Defeats, Ends, Fires, Opens, Reaches, Setup, Start, Survives
from engine.model.room import SECTOR
from samples.workshop.runs import with_test
from samples.workshop.tomb.lower_rooms import CHUTE, CISTERN, GROTTO, POOL, RAMP, SHAFT, VAULT
from samples.workshop.tomb.pilot import Pilot
from samples.workshop.tomb.style import EAST, NORTH, SOUTH
from samples.workshop.tomb.upper_rooms import COLONNADE, DEN, GALLERY, HALL, TERRACES, YARD


def with_runs(project: Project) -> Project:
    at_the_pit = Setup("tomb", start=Start(GALLERY.id, GALLERY.at(3, 2), NORTH))
    for name, setup, legs in (
        ("Over the pit", at_the_pit, [_one_jump]),
        ("Start to exit", Setup("tomb"), _LEGS),
    ):
        pilot = Pilot(project, setup)
        for leg in legs:
            leg(pilot)
        pilot.expect(Survives)
        project = with_test(project, name, setup, pilot.inputs(), *pilot.marks())
    return project


def _one_jump(pilot: Pilot) -> None:
    _jump_the_pit(pilot)
    pilot.rest()


def _jump_the_pit(pilot: Pilot) -> None:
    pilot.jump(GALLERY.at(3, 4), GALLERY.at(3, 8))
    pilot.expect(Reaches, GALLERY.at(3, 7.5), SECTOR, True)


def _hall(pilot: Pilot) -> None:
    pilot.note("The whole level, from here to the exit. Press play, or click the time bar.")
    pilot.go(HALL.at(5, 7), HALL.at(4, 11))
    pilot.use("lever-1")
    pilot.expect(Opens, "door-1")
    pilot.back_away()
    pilot.run(HALL.at(5, 11), GALLERY.at(3, 1))


def _gallery(pilot: Pilot) -> None:
    _jump_the_pit(pilot)
    pilot.go(GALLERY.at(3, 9))
    pilot.shoot("bat-1")
    pilot.climb(NORTH)
    pilot.climb(NORTH)


def _den(pilot: Pilot) -> None:
    pilot.go(DEN.at(5, 1), DEN.at(5, 2))
    pilot.note(
        "Wolves climb one click, so the ledge is not in their zone. Click one to see its mood."
    )
    pilot.hold(90)
    pilot.shoot("wolf-1")
    pilot.shoot("wolf-2", down_to=3)
    pilot.go(DEN.at(5, 3.4))
    pilot.kick("wolf-2")
    pilot.shoot("wolf-2")
    pilot.expect(Defeats, "wolf-2")
    pilot.take("small-medipack-2")
    pilot.hold(1, "heal")
    pilot.run(DEN.at(7, 7), DEN.at(8.6, 7))
    pilot.climb(EAST)


def _terraces(pilot: Pilot) -> None:
    pilot.run(DEN.at(11, 7), TERRACES.at(2, 7), TERRACES.at(2.2, 5.2), TERRACES.at(6, 4.8))
    pilot.go(TERRACES.at(7, 5))
    for _ in range(3):
        pilot.climb(NORTH)
    pilot.face(EAST)
    pilot.note("The climber gets up two clicks at a time, but not the three to the key.")
    pilot.climb(NORTH)
    pilot.take("key-1")
    pilot.expect(Fires, "key-taken")
    pilot.shoot("bat-2", "bat-3")
    pilot.go(TERRACES.at(7, 8))
    pilot.shoot("climber-1")
    pilot.expect(Defeats, "climber-1")
    pilot.go(TERRACES.at(7, 5), TERRACES.at(9, 4), TERRACES.at(12, 4))
    pilot.use("keyhole-1")
    pilot.hold(15)
    pilot.expect(Opens, "door-2")
    pilot.back_away()
    pilot.run(TERRACES.at(12, 3), YARD.at(1, 3))


def _yard(pilot: Pilot) -> None:
    pilot.go(YARD.at(3, 3))
    pilot.push("push-block-1", EAST, 2)
    pilot.expect(Fires, "weight")
    pilot.back_away()
    pilot.run(YARD.at(5.2, 2), YARD.at(6, 1.4), COLONNADE.at(3, 10.4))
    pilot.expect(Opens, "door-3")


def _colonnade(pilot: Pilot) -> None:
    pilot.go(COLONNADE.at(2, 10), COLONNADE.at(1, 9))
    pilot.use("lever-2")
    pilot.expect(Opens, "door-4")
    pilot.hold(30)
    pilot.back_away()
    pilot.run(COLONNADE.at(2.6, 9), COLONNADE.at(3, 8))
    pilot.jump(COLONNADE.at(3, 6.2), COLONNADE.at(3, 2))
    pilot.run(CHUTE.at(2, 5))


def _pool(pilot: Pilot) -> None:
    pilot.until(lambda: pilot.hero.explorer.medium is Medium.WATER, "forward")
    pilot.swim(POOL.at(6, 4.2, -5), POOL.at(9, 4, -6), GROTTO.at(2.6, 2, 2))
    pilot.take_swimming("treasure-1")
    pilot.expect(Fires, "secret")
    pilot.swim(GROTTO.at(2.6, 2, 2), POOL.at(8, 4, -6), POOL.at(3, 4, 1))
    pilot.climb_out(POOL.at(1, 4))


def _cistern(pilot: Pilot) -> None:
    pilot.go(CISTERN.at(11.2, 4), CISTERN.at(11, 5))
    pilot.use("lever-3")
    pilot.expect(Fires, "flood")
    pilot.note("The lever has flipped the map: the Basin is full.")
    pilot.hold(60)
    pilot.back_away()
    pilot.run(CISTERN.at(10, 4), CISTERN.at(9, 4))
    pilot.swim(CISTERN.at(6, 4, -3), CISTERN.at(3, 4, 1))
    pilot.expect(Reaches, CISTERN.at(3, 4), SECTOR)
    pilot.climb_out(CISTERN.at(1, 4))


def _ramp(pilot: Pilot) -> None:
    pilot.go(CISTERN.at(1.3, 5), CISTERN.at(1, 7), RAMP.at(1, 4))
    pilot.expect(Fires, "rockfall")
    pilot.hold(125)
    pilot.run(RAMP.at(2, 4.6), RAMP.at(2, 10), RAMP.at(3, 11), SHAFT.at(4, 2))


def _vault(pilot: Pilot) -> None:
    pilot.go(SHAFT.at(5, 1))
    pilot.face(SOUTH)
    pilot.until(lambda: pilot.hero.y >= VAULT.at(4, 8)[1])
    pilot.expect(Opens, "lift-1")
    pilot.run(VAULT.at(4, 7), VAULT.at(4, 1))
    pilot.expect(Ends)


_LEGS = [_hall, _gallery, _den, _terraces, _yard, _colonnade, _pool, _cistern, _ramp, _vault]
