"""The table of all built-ins that scripts on a stage can call."""

from typing import Final

from engine.behaviours.builtins.binding import BINDING
from engine.behaviours.builtins.drawing import DRAWING
from engine.behaviours.builtins.drawmethods import DRAWMETHODS
from engine.behaviours.builtins.entities import ENTITIES
from engine.behaviours.builtins.entity_properties import ENTITY_PROPERTIES
from engine.behaviours.builtins.game import GAME_BUILTINS
from engine.behaviours.builtins.level import LEVEL
from engine.behaviours.builtins.players import PLAYERS
from engine.behaviours.builtins.scenery import SCENERY
from engine.behaviours.builtins.sounds import SOUNDS
from engine.behaviours.builtins.spawning import SPAWNING
from engine.behaviours.builtins.text_objects import TEXT_OBJECTS
from engine.behaviours.builtins.variants import SYSTEM
from engine.script.builtins.standard import STANDARD

_WORLD: Final = ENTITIES | ENTITY_PROPERTIES | BINDING | SPAWNING | PLAYERS | LEVEL | SYSTEM
_OUTPUT: Final = DRAWING | DRAWMETHODS | TEXT_OBJECTS | SCENERY | SOUNDS

STAGE_BUILTINS: Final = STANDARD.with_added(_WORLD | GAME_BUILTINS | _OUTPUT)
