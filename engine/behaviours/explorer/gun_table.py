"""How each of the explorer's guns aims and fires. Its damage, sound and looks are a `Mechanism`."""

from typing import Final, final

from engine.model.angles import DEGREE
from engine.model.explorer import Gun


@final
class GunType:
    """One row of the gun table. Times are in ticks, and the defaults are the pistols'."""

    def __init__(
        self,
        *,
        rounds: int = 0,
        pellets: int = 1,
        is_pair: bool = True,
        draw_time: int = 19,
        grip_time: int = 9,
        raise_time: int = 4,
        recoil_time: int = 9,
        flash_time: int = 3,
        height: int = 650,
        inaccuracy: int = 8 * DEGREE,
        scatter: int = 0,
        lock_pitch: int = 60 * DEGREE,
        reach_pitch: int = 80 * DEGREE,
        reach_in: int = 60 * DEGREE,
        reach_out: int = 170 * DEGREE,
    ) -> None:
        self.rounds: Final = rounds
        """The shots that come with the gun, and in each box of ammunition. With 0 it needs none."""
        self.pellets: Final = pellets
        self.is_pair: Final = is_pair
        """Whether each hand has one, and aims by itself."""
        self.draw_time: Final = draw_time
        self.grip_time: Final = grip_time
        """How long after the start of the draw it is in the hands."""
        self.raise_time: Final = raise_time
        self.recoil_time: Final = recoil_time
        self.flash_time: Final = flash_time
        self.height: Final = height
        """How far above the feet a shot starts."""
        self.inaccuracy: Final = inaccuracy
        """A bullet strays by up to a quarter of this angle, on each axis."""
        self.scatter: Final = scatter
        """The same for each pellet, before that."""
        self.lock_pitch: Final = lock_pitch
        """How far up or down it can lock on."""
        self.reach_pitch: Final = reach_pitch
        """How far up or down an arm that is locked on can follow."""
        self.reach_in: Final = reach_in
        """The same, across the body."""
        self.reach_out: Final = reach_out
        """The same, to the arm's own side."""


GUN_TABLE: Final[dict[Gun, GunType]] = {
    Gun.PISTOLS: GunType(),
    Gun.SHOTGUN: GunType(
        rounds=2,
        pellets=6,
        is_pair=False,
        draw_time=35,
        grip_time=11,
        raise_time=13,
        recoil_time=32,
        height=500,
        inaccuracy=0,
        scatter=20 * DEGREE,
        lock_pitch=55 * DEGREE,
        reach_pitch=65 * DEGREE,
        reach_in=80 * DEGREE,
        reach_out=80 * DEGREE,
    ),
    Gun.MAGNUMS: GunType(rounds=50),
    Gun.UZIS: GunType(rounds=100, recoil_time=3, flash_time=2),
}
