"""All that decides how a stage's scenery looks at one moment."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from editor.render.blending import MULTIPLY
from engine.model.hud import USUAL_SHADOW_COLOUR
from engine.model.placed_layers import LayerChanges
from engine.model.project import Project
from engine.model.stage import Entry, LightChange, PaletteChange, ShadowChange, Stage


class SceneryState(NamedTuple):
    """The camera, the clock of the scenery, and what entries and scripts have set."""

    camera_x: float = 0
    camera_y: float = 0
    """How far it has scrolled down. On a stage that runs up or down, only the layers follow."""
    shift_x: int = 0
    shift_y: int = 0
    """How far quakes and rocking move the panels and fighters down. See `vertical_shift`."""
    tick: int = 0
    """The ticks for which the stage has not been frozen. Water and neon move with it."""
    drift_x: float = 0
    drift_y: float = 0
    """How far `bgspeed` and `vbgspeed` have moved the layers."""
    palette: int = 0
    """Which of the stage's palettes the scenery is in, from 1, or 0 for each picture's own."""
    light_x: int = 128
    light_z: int = 64
    shadow_color: int = USUAL_SHADOW_COLOUR
    """The colour of `gfxshadow`s. 0 hides them, and below 0 keeps the sprite's colours."""
    shadow_alpha: int = MULTIPLY
    shadow_opacity: int = 255
    layer_changes: LayerChanges | None = None

    def corner(self, stage: Stage) -> tuple[int, int]:
        """Return the X, and the Z less the height, of what is at the screen's top left corner."""
        down = 0 if stage.direction in ("up", "down") else self.camera_y
        return int(self.camera_x) - self.shift_x, int(down) - self.shift_y

    def with_shadow(self, settings: Mapping[str, int]) -> "SceneryState":
        """Return it with these `setting`s of `ShadowChange` entries."""
        return self._replace(
            shadow_color=settings.get("color", self.shadow_color),
            shadow_alpha=settings.get("alpha", self.shadow_alpha),
            shadow_opacity=settings.get("opacity", self.shadow_opacity),
        )


def state_after(project: Project, stage: Stage, entries: Iterable[Entry]) -> SceneryState:
    """Return the light, shadows and palette once these entries have fired."""
    state = SceneryState()
    if project.hud:
        state = state._replace(
            shadow_color=project.hud.colours.get("shadowcolor", state.shadow_color)
        )
    for entry in entries:
        match entry:
            case LightChange():
                state = state._replace(light_x=entry.x, light_z=entry.z)
            case ShadowChange() if entry.value:
                state = state.with_shadow({entry.setting: entry.applied})
            case PaletteChange() if entry.number:
                is_loaded = 0 < entry.number <= len(stage.palettes)
                state = state._replace(palette=entry.number if is_loaded else 0)
    return state
