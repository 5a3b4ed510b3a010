"""The fields of stages, sets and options that name objects, for `engine.model.references`."""

from engine.model.options import GameOptions
from engine.model.sets import SelectStep, SkipSelectStep
from engine.model.stage import Stage

OBJECTS_OF_STAGES: dict[type, str] = {
    GameOptions: "models on_demand",
    SelectStep: "allowed_players loads",
    SkipSelectStep: "players",
    Stage: "allowed_players loads",
}
