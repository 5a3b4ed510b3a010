"""The tomb's recorded tests, as orders to the bot."""

from engine.model.explorer import Medium
from engine.model.heights import SECTOR
from engine.model.project import Project
from engine.model.recording import Defeats, Ends, Fires, Opens, Reaches, Setup, Start, Survives
from samples.workshop.explorer_bot import ExplorerBot
from samples.workshop.recordings import with_recording
from samples.workshop.room_builder import EAST, NORTH, SOUTH
from samples.workshop.tomb.lower_rooms import CHUTE, CISTERN, GROTTO, POOL, RAMP, SHAFT, VAULT
from samples.workshop.tomb.upper_rooms import COLONNADE, DEN, GALLERY, HALL, TERRACES, YARD


def with_recordings(project: Project) -> Project:
    at_the_pit = Setup("tomb", start=Start(GALLERY.id, GALLERY.at(3, 2), NORTH))
    for name, setup, legs in (
        ("Over the pit", at_the_pit, [_one_jump]),
        ("Start to exit", Setup("tomb"), _LEGS),
    ):
        bot = ExplorerBot(project, setup)
        for leg in legs:
            leg(bot)
        bot.expect(Survives)
        project = with_recording(project, name, setup, bot.inputs(), *bot.marks())
    return project


def _one_jump(bot: ExplorerBot) -> None:
    _jump_the_pit(bot)
    bot.wait_until_idle()


def _jump_the_pit(bot: ExplorerBot) -> None:
    bot.jump(GALLERY.at(3, 4), GALLERY.at(3, 8))
    bot.expect(Reaches, GALLERY.at(3, 7.5), SECTOR, True)


def _hall(bot: ExplorerBot) -> None:
    bot.note("The whole level, from here to the exit. Press play, or click the time bar.")
    bot.go(HALL.at(5, 7), HALL.at(4, 11))
    bot.use("lever-1")
    bot.expect(Opens, "door-1")
    bot.back_away()
    bot.run(HALL.at(5, 11), GALLERY.at(3, 1))


def _gallery(bot: ExplorerBot) -> None:
    _jump_the_pit(bot)
    bot.go(GALLERY.at(3, 9))
    bot.shoot("bat-1")
    bot.climb(NORTH)
    bot.climb(NORTH)


def _den(bot: ExplorerBot) -> None:
    bot.go(DEN.at(5, 1), DEN.at(5, 2))
    bot.note(
        "Wolves climb one click, so the ledge is not in their zone. Click one to see its mood."
    )
    bot.hold(90)
    bot.shoot("wolf-1")
    bot.shoot("wolf-2", down_to=3)
    bot.run(DEN.at(5, 3.4))
    bot.kick("wolf-2")
    bot.shoot("wolf-2")
    bot.expect(Defeats, "wolf-2")
    bot.take("small-medipack-2")
    bot.hold(1, "heal")
    bot.run(DEN.at(7, 7), DEN.at(8.6, 7))
    bot.climb(EAST)


def _terraces(bot: ExplorerBot) -> None:
    bot.run(DEN.at(11, 7), TERRACES.at(2, 7), TERRACES.at(2.2, 5.2), TERRACES.at(6, 4.8))
    bot.go(TERRACES.at(7, 5))
    for _ in range(3):
        bot.climb(NORTH)
    bot.face(EAST)
    bot.note("The climber gets up two clicks at a time, but not the three to the key.")
    bot.climb(NORTH)
    bot.take("key-1")
    bot.expect(Fires, "key-taken")
    bot.shoot("bat-2", "bat-3")
    bot.go(TERRACES.at(7, 8))
    bot.shoot("climber-1")
    bot.expect(Defeats, "climber-1")
    bot.go(TERRACES.at(7, 5), TERRACES.at(9, 4), TERRACES.at(12, 4))
    bot.use("keyhole-1")
    bot.hold(15)
    bot.expect(Opens, "door-2")
    bot.back_away()
    bot.run(TERRACES.at(12, 3), YARD.at(1, 3))


def _yard(bot: ExplorerBot) -> None:
    bot.go(YARD.at(3, 3))
    bot.push("push-block-1", EAST, 2)
    bot.expect(Fires, "weight")
    bot.back_away()
    bot.run(YARD.at(5.2, 2), YARD.at(6, 1.4), COLONNADE.at(3, 10.4))
    bot.expect(Opens, "door-3")


def _colonnade(bot: ExplorerBot) -> None:
    bot.go(COLONNADE.at(2, 10), COLONNADE.at(1, 9))
    bot.use("lever-2")
    bot.expect(Opens, "door-4")
    bot.hold(30)
    bot.back_away()
    bot.run(COLONNADE.at(2.6, 9), COLONNADE.at(3, 8))
    bot.jump(COLONNADE.at(3, 6.2), COLONNADE.at(3, 2))
    bot.run(CHUTE.at(2, 5))


def _pool(bot: ExplorerBot) -> None:
    bot.until(lambda: bot.hero.explorer.medium is Medium.WATER, "forward")
    bot.swim(POOL.at(6, 4.2, -5), POOL.at(9, 4, -6), GROTTO.at(2.6, 2, 2))
    bot.take_swimming("treasure-1")
    bot.expect(Fires, "secret")
    bot.swim(GROTTO.at(2.6, 2, 2), POOL.at(8, 4, -6), POOL.at(3, 4, 1))
    bot.climb_out(POOL.at(1, 4))


def _cistern(bot: ExplorerBot) -> None:
    bot.go(CISTERN.at(11.2, 4), CISTERN.at(11, 5))
    bot.use("lever-3")
    bot.expect(Fires, "flood")
    bot.note("The lever has flipped the map: the Basin is full.")
    bot.hold(60)
    bot.back_away()
    bot.run(CISTERN.at(10, 4), CISTERN.at(9, 4))
    bot.swim(CISTERN.at(6, 4, -3), CISTERN.at(3, 4, 1))
    bot.expect(Reaches, CISTERN.at(3, 4), SECTOR)
    bot.climb_out(CISTERN.at(1, 4))


def _ramp(bot: ExplorerBot) -> None:
    bot.go(CISTERN.at(1.3, 5), CISTERN.at(1, 7), RAMP.at(1, 4))
    bot.expect(Fires, "rockfall")
    bot.hold(125)
    bot.run(RAMP.at(2, 4.6), RAMP.at(2, 10), RAMP.at(3, 11), SHAFT.at(4, 2))


def _vault(bot: ExplorerBot) -> None:
    bot.go(SHAFT.at(5, 1))
    bot.face(SOUTH)
    bot.until(lambda: bot.hero.y >= VAULT.at(4, 8)[1])
    bot.expect(Opens, "lift-1")
    bot.run(VAULT.at(4, 7), VAULT.at(4, 1))
    bot.expect(Ends)


_LEGS = [_hall, _gallery, _den, _terraces, _yard, _colonnade, _pool, _cistern, _ramp, _vault]
