"""The temple's recorded tests, as orders to the bot. Together they show every later move."""

from engine.model.base import Point
from engine.model.explorer import HeroState, Medium
from engine.model.heights import CLICK
from engine.model.project import Project
from engine.model.recording import Ends, Fires, Opens, Reaches, Setup, Start, Survives
from samples.workshop.recordings import with_recording
from samples.workshop.room_builder import EAST, NORTH, SOUTH, WEST, RoomSpec
from samples.workshop.temple.bot import TempleBot
from samples.workshop.temple.rooms import (
    BOG,
    CLEARING,
    CRAWLWAY,
    GALLERY,
    QUICKSAND,
    SANCTUM,
    STREAM,
    WELL,
)


def with_recordings(project: Project) -> Project:
    for name, setup, legs in (
        ("Start to exit", Setup("temple"), [_ford, _ladder, _well, _bog, _crawlway, _gallery]),
        ("Somersaults", _starting(CLEARING, 3, 10, SOUTH), [_air_rolls, _pool]),
        ("Off the ladder", _starting(CLEARING, 4.2, 11, NORTH), [_ladder_jump]),
        ("Through the quicksand", _starting(BOG, 3, 4.6, NORTH), [_quicksand]),
        ("Under the beam", _starting(BOG, 3, 3, NORTH), [_beam]),
    ):
        bot = TempleBot(project, setup)
        for leg in legs:
            leg(bot)
        bot.expect(Survives)
        project = with_recording(project, name, setup, bot.inputs(), *bot.marks())
    return project


def _starting(room: RoomSpec, x: float, z: float, yaw: int) -> Setup:
    return Setup("temple", start=Start(room.id, room.at(x, z), yaw))


def _expect_at(bot: TempleBot, point: Point, is_standing: bool = True) -> None:
    bot.expect(Reaches, point, 2 * CLICK, is_standing)


def _ford(bot: TempleBot) -> None:
    bot.note("The whole level, from here to the exit. The stream is shallow enough to wade.")
    bot.run(CLEARING.at(5, 2.8), CLEARING.at(3.3, 3.4), CLEARING.at(3, 5.5))
    _expect_at(bot, STREAM.at(3, 2.5))
    bot.run(CLEARING.at(3, 9.4))
    bot.go(CLEARING.at(4, 10.2), CLEARING.at(4.1, 11))


def _ladder(bot: TempleBot) -> None:
    bot.face(NORTH)
    bot.until(lambda: bot.hero.y >= 5 * CLICK, "forward", "action")
    bot.until_playing("ladder idle", "action")
    bot.note("The top is blocked here, so go sideways first.")
    bot.until(lambda: bot.hero.x >= CLEARING.at(4.7, 11)[0], "right", "action")
    bot.until_playing("ladder idle", "action")
    bot.until_in(HeroState.CLIMB_UP, "forward", "action")
    bot.wait_until_idle()
    _expect_at(bot, CLEARING.at(4.8, 11.7))


def _well(bot: TempleBot) -> None:
    bot.run(CLEARING.at(5.8, 12.1), CLEARING.at(6, 13), within=250)
    bot.go(WELL.at(2, 1.4))
    bot.face(NORTH)
    bot.note("Jump for the ladder. Where it ends, go down by the hands, and drop.")
    bot.jump_from_standing("forward")
    bot.until_playing("ladder idle", "action")
    for animation, button in (("hang down", "back"), ("hang up", "forward"), ("hang down", "back")):
        bot.until_playing(animation, button, "action")
        bot.until_playing("hang", "action")
    bot.wait_until_idle()
    _expect_at(bot, WELL.at(2, 3.4))


def _bog(bot: TempleBot) -> None:
    bot.run(WELL.at(3, 3), BOG.at(1, 3))
    bot.go(BOG.at(3.2, 3))
    bot.face(EAST)
    bot.note("The quicksand is too wide to jump. Jump up, and hold Action.")
    bot.catch_ceiling()
    bot.go_holding(BOG.at(7.8, 3), "action")
    bot.until_playing("monkey idle", "action")
    bot.wait_until_idle()
    _expect_at(bot, BOG.at(8, 3))


def _crawlway(bot: TempleBot) -> None:
    bot.go(BOG.at(9, 2.4), BOG.at(9, 1))
    bot.face(SOUTH)
    bot.until_in(HeroState.HANG, "forward", "action")
    bot.until_in(HeroState.CROUCH, "forward", "action")
    bot.go_holding(CRAWLWAY.at(1, 1), "crouch")
    bot.until_in(HeroState.PICK_UP, "crouch", "action")
    bot.until_in(HeroState.CRAWL_IDLE, "crouch", "forward")
    bot.turn_holding(EAST, "crouch")
    bot.go_holding(CRAWLWAY.at(2, 1), "crouch", within=250)
    _expect_at(bot, CRAWLWAY.at(2, 1))
    bot.note("Turn round, crawl back to the edge, and hold Action to hang from it.")
    bot.until_in(HeroState.CRAWL_IDLE, "crouch")
    bot.turn_holding(NORTH, "crouch")
    bot.until_in(HeroState.HANG, "crouch", "back", "action")
    bot.hold(15, "action")
    bot.wait_until_idle()


def _gallery(bot: TempleBot) -> None:
    bot.note("The sun stone opens the door for too short a time to run. Sprint.")
    bot.face(SOUTH)
    bot.run(GALLERY.at(3, 13))
    bot.go_holding(GALLERY.at(3, 5), "sprint")
    bot.expect(Opens, "door-1")
    bot.until_in(HeroState.SPRINT_DIVE, "forward", "sprint", "jump")
    bot.run(SANCTUM.at(4, 7), SANCTUM.at(4, 4), within=250)
    bot.expect(Ends)


def _air_rolls(bot: TempleBot) -> None:
    bot.roll_in_the_air("forward")
    _expect_at(bot, CLEARING.at(3, 8.2))
    bot.roll_in_the_air("back")
    _expect_at(bot, STREAM.at(3, 3.1))


def _pool(bot: TempleBot) -> None:
    bot.go(CLEARING.at(3.6, 10))
    bot.face(EAST)
    bot.until(lambda: bot.hero.explorer.medium is not Medium.AIR, "forward")
    bot.swim(STREAM.at(6.2, 7, 2))
    bot.take_swimming("treasure-1")
    bot.expect(Fires, "secret")
    bot.until_in(HeroState.WATER_ROLL, "roll")
    bot.until_in(HeroState.FLOAT)
    bot.swim(STREAM.at(6, 5.5, 4), CLEARING.at(6, 7.4, 2))
    bot.until_in(HeroState.TREAD_WATER)
    bot.go_holding(CLEARING.at(6, 5.4))
    bot.wait_until_idle()
    _expect_at(bot, STREAM.at(6, 2.4))


def _ladder_jump(bot: TempleBot) -> None:
    bot.until_playing("ladder mount", "forward", "action")
    bot.until_in(HeroState.LADDER_LEFT, "left", "action")
    bot.until_in(HeroState.JUMP_BACK, "jump", "action")
    bot.wait_until_idle()
    _expect_at(bot, CLEARING.at(4, 9.2))


def _quicksand(bot: TempleBot) -> None:
    bot.note("Along the north wall it is shallow enough to wade.")
    bot.run(BOG.at(3, 6), BOG.at(4, 6.1), within=250)
    bot.go_holding(BOG.at(4.9, 6.1))
    _expect_at(bot, QUICKSAND.at(3, 5), is_standing=False)
    bot.wait_until_idle()
    bot.climb(NORTH)
    bot.take("large-medipack-1")
    _expect_at(bot, BOG.at(5, 7))


def _beam(bot: TempleBot) -> None:
    bot.catch_ceiling()
    bot.until(lambda: bot.hero.x >= BOG.at(4, 3)[0], "step_right", "action")
    _expect_at(bot, BOG.at(4, 3, 4), is_standing=False)
    bot.until_playing("monkey idle", "action")
    bot.until(lambda: bot.hero.x <= BOG.at(3.6, 3)[0], "step_left", "action")
    bot.until_playing("monkey idle", "action")
    bot.turn_holding(EAST // 2, "action")
    bot.until_playing("monkey idle", "action")
    bot.turn_holding(WEST, "action")
    bot.go_holding(BOG.at(3, 3), "action")
    bot.wait_until_idle()
    bot.until_in(HeroState.CRAWL_IDLE, "crouch", "forward")
    bot.turn_holding(NORTH, "crouch")
    bot.wait_until_idle()
    _expect_at(bot, BOG.at(3, 3))
