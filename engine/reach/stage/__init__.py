"""The reach search on a stage: a bot that plays to the end, or says what stops it."""

from engine.reach.stage.search import search_stage

__all__ = ["search_stage"]
