"""The deterministic random number generators (RNGs) of the two games."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Final, final

from engine.snapshots.journal import Stateful
from engine.terrain.float32 import f32

if TYPE_CHECKING:
    from mypy_extensions import i64

RANGE: Final = 32768
"""How many numbers `TombRng` has."""

_LOW: Final = 0xFFFFFFFF
_MULTIPLIER: Final = 1103515245
_INCREMENT: Final = 12345


class Rng(Stateful):
    """A generator. Its numbers are the real game's, so one draw too many changes a whole fight."""

    @abstractmethod
    def reseed(self, seed: int) -> None:
        """Start the sequence that a seed stands for. The seed may be negative."""

    @abstractmethod
    def roll(self) -> int:
        """Return the next number, which is 0 or more."""

    @abstractmethod
    def below(self, limit: int) -> int:
        """Return a random number from 0 to `limit - 1`."""

    def skip(self, count: int) -> None:
        """Draw numbers that the real game uses only for what is seen."""
        for _ in range(count):
            self.roll()

    def fraction(self, most: float) -> float:
        """Return one of 10,000 even steps from 0 up to `most`. For 0, nothing is drawn."""
        return f32(self.below(10000) / f32(10000 / most)) if most else 0.0


@final
class TombRng(Rng):
    """Tomb Raider's linear congruential generator."""

    def __init__(self) -> None:
        super().__init__()
        self.seed = 0xD371F947

    def reseed(self, seed: int) -> None:
        self.seed = seed & _LOW

    def roll(self) -> int:
        seed: i64 = self.seed  # The product fits in 64 bits.
        self.seed = (seed * _MULTIPLIER + _INCREMENT) & _LOW
        return self.seed >> 10 & RANGE - 1

    def below(self, limit: int) -> int:
        return self.roll() * limit // RANGE


@final
class OpenborRng(Rng):
    """OpenBOR 4's generator. Its 64 bits are kept in halves, so that no product overflows."""

    def __init__(self) -> None:
        super().__init__()
        self.high = 0
        self.low = 1234567890

    def reseed(self, seed: int) -> None:
        self.high, self.low = seed >> 32 & _LOW, seed & _LOW

    def roll(self) -> int:
        high: i64 = self.high
        low: i64 = self.low
        low = low * _MULTIPLIER + _INCREMENT
        high, low = (high * _MULTIPLIER + (low >> 32)) & _LOW, low & _LOW
        mixed: i64 = (~low >> 16 & 0xFFFF) ^ 0xAC05
        factor: i64 = (mixed & 0x1234) << 16 | mixed
        # Rotate right by four bits, multiply, and shift left by eight.
        high, low = high >> 4 | (low & 15) << 28, low >> 4 | (high & 15) << 28
        low *= factor
        high, low = (high * factor + (low >> 32)) & _LOW, low & _LOW
        high, low = (high << 8 | low >> 24) & _LOW, low << 8 & _LOW
        self.high, self.low = high, low
        return (high & 0xFFFF) << 16 | low >> 16

    def below(self, limit: int) -> int:
        return self.roll() % limit
