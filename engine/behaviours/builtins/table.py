"""The table of all built-ins that scripts on a stage can call."""

from typing import Final

from engine.behaviours.builtins.drawing import DRAWING
from engine.behaviours.builtins.drawmethods import DRAWMETHODS
from engine.behaviours.builtins.game import GAME_BUILTINS
from engine.behaviours.builtins.scenery import SCENERY
from engine.behaviours.builtins.sounds import SOUNDS
from engine.behaviours.builtins.text_objects import TEXT_OBJECTS
from engine.script.builtins.standard import STANDARD

_OUTPUT: Final = DRAWING | DRAWMETHODS | TEXT_OBJECTS | SCENERY | SOUNDS

STAGE_BUILTINS: Final = STANDARD.with_added({**GAME_BUILTINS, **_OUTPUT})
