"""What a stage's entries, its fighters and scripts change about its look and its music."""

from typing import ClassVar, Final, final

from engine.model.animation import Animation
from engine.model.audio import Track
from engine.model.base import Id
from engine.model.commands import Quake
from engine.model.drawing import DrawText
from engine.model.stage import Stage
from engine.sim.stage.output import TextObject
from engine.snapshots.journal import Stateful
from engine.terrain.float32 import f32

_QUAKE_TICKS: Final = 8
_DRIFT_TICKS: Final = 7.5
_ROCK_DRIFT: Final = 0.15


@final
class Scenery(Stateful):
    """The light, the palette, the quake, the layers, the text objects and the music."""

    unkeyed: ClassVar[tuple[str, ...]] = (
        "quake",
        "quake_until",
        "shown_quake",
        "shown_texts",
        "drift_x",
        "drift_y",
        "music",
    )

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.light = (128, 64)
        self.shadow: dict[str, int] = {}
        """The `setting`s of the `ShadowChange` entries that have fired."""
        self.palette = 0
        self.quake = 0
        self.quake_until = 0
        """When the quake is next halved."""
        self.shown_quake = 0
        self.shift_x = 0
        """How far a script has moved the picture to the right (`gfx_x_offset`)."""
        self.shift_y = 0
        """How far a script has moved it down (`gfx_y_offset_adj`)."""
        self.paused_ticks = 0
        """For how long `type text` actors have held the water and the layers still."""
        self.drift_x = 0.0
        self.drift_y = 0.0
        """How far `bgspeed` and `vbgspeed` have moved the layers."""
        self.layer_changes: dict[tuple[str, int, str], float] = {}
        self.texts: dict[int, TextObject] = {}
        self.shown_texts: list[DrawText] = []
        """The text objects as they were before the last tick's `updated` scripts."""
        self.music = Track(stage.music, stage.music_offset)
        self.music_fade = 0.0
        self.is_music_paused = False
        self._speed_x = 0.0
        self._speed_y = 0.0
        self.take_speeds(stage)

    def take_speeds(self, stage: Stage) -> None:
        """Have the layers drift at a stage's speeds from now on."""
        across: float = stage.background_speed
        rocking = (_ROCK_DRIFT if across >= 0 else -_ROCK_DRIFT) if stage.rock else 0.0
        self._speed_x = f32(f32(f32(across) / _DRIFT_TICKS) + f32(rocking))
        self._speed_y = f32(f32(stage.background_rise) / _DRIFT_TICKS)

    def play_music(self, file: Id, offset: int, loops: bool = True) -> None:
        self.music = Track(file, offset, loops, self.music.starts + 1)
        self.music_fade, self.is_music_paused = 0.0, False

    def begin_animation(self, animation: Animation) -> None:
        """End the quake. To OpenBOR, no `quakeframe` is one of strength 0 on the first frame."""
        commands = [command for frame in animation.frames for command in frame.commands]
        if not any(isinstance(it, Quake) for it in commands):
            self.quake = 0

    def show_texts(self, now: int) -> None:
        """Drop the text objects whose time has come, and show the others."""
        if self.texts or self.shown_texts:
            self.texts = {n: it for n, it in self.texts.items() if not it.is_over(now)}
            texts = self.texts.values()
            self.shown_texts = [DrawText(it.text, it.x, it.y, it.font, it.layer) for it in texts]

    def update(self, now: int, is_paused: bool) -> None:
        """Move the layers, show the quake that the last tick left, and let that die down."""
        if is_paused:
            self.paused_ticks += min(now, 1)
        elif now and (self._speed_x or self._speed_y):
            self.drift_x = f32(self.drift_x + self._speed_x)
            self.drift_y = f32(self.drift_y + self._speed_y)
        self.shown_quake = self.quake
        if now >= self.quake_until:
            self.quake, self.quake_until = int(self.quake / 2), now + _QUAKE_TICKS
