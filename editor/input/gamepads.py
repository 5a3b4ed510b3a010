"""Gamepads, through pygame-ce if it is installed. Without it there are none."""

import functools
import importlib
import importlib.util
import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

PYGAME_MISSING = "Gamepads need pygame-ce: install Sectorsmith with its gamepad extra."

_AXIS_THRESHOLD = 0.5
_SDL_ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
}


class Gamepads:
    def __init__(self) -> None:
        self.is_available = importlib.util.find_spec("pygame") is not None
        self._loading: Future[Any] | None = None
        self._pads: list[Any] = []

    def names(self) -> list[str]:
        return [pad.get_name() for pad in self._pads]

    def held(self) -> list[set[str]]:
        """Return the names of the inputs that are down, for each gamepad now plugged in."""
        pygame = self._pygame()
        if pygame is None:
            return []
        changes = (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED)
        try:
            if any(event.type in changes for event in pygame.event.get()):
                numbers = range(pygame.joystick.get_count())
                self._pads = [pygame.joystick.Joystick(number) for number in numbers]
            return [set(_held_inputs(pad)) for pad in self._pads]
        except pygame.error:
            return []

    def _pygame(self) -> Any:
        """Return pygame, or None until a background thread has finished importing it."""
        if self.is_available and self._loading is None:
            os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
            loader = ThreadPoolExecutor(1)
            self._loading = loader.submit(importlib.import_module, "pygame")
            loader.shutdown(wait=False)
        if not (self.is_available and self._loading and self._loading.done()):
            return None
        try:
            pygame = self._loading.result()
            if not pygame.joystick.get_init():
                with _environment(_SDL_ENVIRONMENT):
                    pygame.display.init()  # SDL has no events without it, but opens no window.
                    pygame.joystick.init()
        except (ImportError, RuntimeError):
            self.is_available = False
            return None
        return pygame


@functools.cache
def gamepads() -> Gamepads:
    """Return the shared gamepad reader. SDL has only one event queue."""
    return Gamepads()


def _held_inputs(pad: Any) -> Iterator[str]:
    """Yield the names of the buttons, axes and hat directions that are pressed."""
    yield from (f"Button {n + 1}" for n in range(pad.get_numbuttons()) if pad.get_button(n))
    for number in range(pad.get_numaxes()):
        if abs(tilt := pad.get_axis(number)) > _AXIS_THRESHOLD:
            yield f"Axis {number + 1}{'+' if tilt > 0 else '-'}"
    x, y = pad.get_hat(0) if pad.get_numhats() else (0, 0)
    directions = {"left": x < 0, "right": x > 0, "up": y > 0, "down": y < 0}
    yield from (f"Hat {direction}" for direction, is_down in directions.items() if is_down)


@contextmanager
def _environment(settings: dict[str, str]) -> Iterator[None]:
    """Set environment variables temporarily, so that a game started later does not inherit them."""
    before = {name: os.environ.get(name) for name in settings}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
