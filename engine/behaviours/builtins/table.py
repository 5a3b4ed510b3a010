"""The table of all built-ins that scripts on a stage can call."""

from typing import Final

from engine.behaviours.builtins.game import GAME_BUILTINS
from engine.script.builtins.standard import STANDARD

STAGE_BUILTINS: Final = STANDARD.with_added({**GAME_BUILTINS})
