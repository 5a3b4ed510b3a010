"""The deterministic random number generator (RNG) of the simulation."""

from typing import TYPE_CHECKING, Final, final

from engine.snapshots.journal import Stateful

if TYPE_CHECKING:
    from mypy_extensions import i64

RANGE: Final = 32768
_DEFAULT_SEED: Final = 0xD371F947


@final
class Rng(Stateful):
    """Tomb Raider's linear congruential random number generator."""

    def __init__(self, seed: int = _DEFAULT_SEED) -> None:
        super().__init__()
        self.seed = seed

    def roll(self) -> int:
        """Return a number from 0 to 32767."""
        seed: i64 = self.seed & 0xFFFFFFFF  # The product fits in 64 bits.
        self.seed = (seed * 0x41C64E6D + 12345) & 0xFFFFFFFF
        return self.seed >> 10 & RANGE - 1

    def below(self, limit: int) -> int:
        """Return a random number from 0 to `limit - 1`."""
        return self.roll() * limit // RANGE
