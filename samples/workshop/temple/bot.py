"""The bot's orders for the moves that Tomb Raider 1 does not have."""

from engine.model.angles import DEGREE, wrap
from engine.model.base import Point
from engine.model.explorer import HeroState
from samples.workshop.explorer_bot import ExplorerBot


class TempleBot(ExplorerBot):
    def until_in(self, stance: HeroState, *buttons: str) -> None:
        self.until(lambda: self._is_in(stance), *buttons)

    def until_playing(self, name: str, *buttons: str) -> None:
        self.until(lambda: self.hero.animation.name == name, *buttons)

    def go_holding(self, point: Point, *buttons: str, within: int = 200) -> None:
        """Wade, crawl, swing or sprint to a point, with these buttons held."""
        self.until(
            lambda: self._distance(point) < within,
            "forward",
            *buttons,
            steer=lambda: self._steer(point),
        )

    def turn_holding(self, yaw: int, button: str) -> None:
        """Turn on the spot, on all fours or under a ceiling."""
        side = "right" if wrap(yaw - self.hero.yaw) > 0 else "left"
        self.until(lambda: abs(wrap(yaw - self.hero.yaw)) < 3 * DEGREE, button, side)

    def catch_ceiling(self) -> None:
        self.until_in(HeroState.MONKEY_HANG, "jump", "action")
        self.until_playing("monkey idle", "action")

    def jump_from_standing(self, direction: str) -> None:
        self.until_in(HeroState.CROUCH_TO_JUMP, "jump")
        self.until(lambda: self.hero.airborne, "jump", direction)

    def roll_in_the_air(self, direction: str) -> None:
        self.jump_from_standing(direction)
        self.hold(4, "roll")
        self.wait_until_idle()
