"""The deterministic random number generator (RNG) of the simulation."""

from dataclasses import dataclass

RANGE = 32768
_DEFAULT_SEED = 0xD371F947


@dataclass(slots=True)
class Rng:
    """Tomb Raider's linear congruential random number generator."""

    seed: int = _DEFAULT_SEED

    def roll(self) -> int:
        """Return a number from 0 to 32767."""
        self.seed = (self.seed * 0x41C64E6D + 12345) & 0xFFFFFFFF
        return self.seed >> 10 & RANGE - 1

    def below(self, limit: int) -> int:
        """Return a random number from 0 to `limit - 1`."""
        return self.roll() * limit // RANGE
