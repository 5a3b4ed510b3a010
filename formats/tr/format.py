"""Tomb Raider's level files and built-in objects, as the registry sees them."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.incremental import Steps
from engine.model.level import Level
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.trigger import ActionKind, TriggerKind
from formats.exporter import Exporter
from formats.format import LimitUsage, RoomFormat
from formats.progress import Progress, no_progress
from formats.real_game import RealGame
from formats.source import Source
from formats.tr import catalogue
from formats.tr.counters import limit_usage
from formats.tr.cues import MovedCue, moved_cues
from formats.tr.game_objects import is_never_placed, why_unsimulated
from formats.tr.games import Game, game_of
from formats.tr.heroine import roles_of
from formats.tr.ids import id_of, number_of, origin_of, stand_ins
from formats.tr.other_games import for_game
from formats.tr.packing import tile_areas
from formats.tr.placeholders import is_placeholder
from formats.tr.slots import likeliest_numbers
from formats.tr.source import LevelSource, exporter_id, open_level
from formats.tr.trigger_kinds import why_lacking
from formats.tr.upgrading import with_built_in_rules

# Other games' levels go to the reader too, which can say what they are.
_OTHER_ENDINGS = (".tr4", ".trc", ".ten", ".tom", ".psx", ".sat")


class LevelFormat(RoomFormat):
    """Opens the levels of all three games, and answers for the built-in objects of one."""

    title = "Tomb Raider 1, 2 and 3 levels"
    description = "a Tomb Raider level (.phd, .tub or .tr2)"
    endings = (".phd", ".tub", ".tr2")
    has_room_objects = True
    hero_roles = frozenset(roles_of(Game.TR3).values())

    def __init__(self, game: Game) -> None:
        self._game = game
        self.is_compiled = game is game.compiled_as
        self.knows_frames = game.original is Game.TR1

    def for_project(self, project: Project) -> "LevelFormat":
        return _FORMATS[game_of(project)]

    def with_rules(self, project: Project, rules: str) -> Project:
        game, changed = game_of(project), replace(project, rules=rules)
        has_numbers = any(number_of("object", it.id) is not None for it in project.objects)
        return replace(changed, game=game.name) if has_numbers else changed

    def with_its_numbers(self, project: Project, for_library: bool = False) -> Project:
        is_own = game_of(project).original is self._game.original
        return project if is_own and for_library else for_game(project, self._game)

    def recognizes(self, path: Path) -> bool:
        return path.is_file() and path.suffix.lower() in (*self.endings, *_OTHER_ENDINGS)

    def open(self, path: Path, progress: Progress = no_progress) -> Source:
        return open_level(path, progress)

    def exporters(self) -> Sequence[Exporter]:
        from formats.tr.export import LEVEL_EXPORTERS

        return list(LEVEL_EXPORTERS.values())

    def suggested_exporter(self, project: Project) -> str:
        return exporter_id(game_of(project).compiled_as) if project.levels else ""

    def real_game(self, project: Project, level: Id) -> RealGame | None:
        from formats.tr.launch import TR1X

        return TR1X if level in project.levels else None

    def count(
        self, project: Project, level: Level, source: Source | None
    ) -> Steps[list[LimitUsage]]:
        return limit_usage(
            source.project if isinstance(source, LevelSource) else None, project, level
        )

    def game_number(self, kind: str, identifier: Id) -> int | None:
        return origin_of(kind, identifier)

    def moved_cues(self, obj: Object) -> Iterable[MovedCue]:
        number = origin_of("object", obj.id)
        return () if number is None else moved_cues(obj, catalogue.entry_for(number))

    def stand_ins(self, project: Project) -> list[Object]:
        return stand_ins(project)

    def counterparts(self, obj: Object) -> list[Id]:
        best, *others = likeliest_numbers(obj, self._game)
        return [
            id_of("object", n)
            for n in (best, *others)
            if catalogue.is_same_family(n, best, self._game)
        ]

    def usual_mechanism(self, obj: Object) -> Mechanism | None:
        entry = catalogue.entry_for(likeliest_numbers(obj, self._game)[0], self._game)
        row = entry.mechanism if entry.behaviour == obj.behaviour else None
        if row is None or number_of("object", obj.id) is not None:
            return row
        # One of the project's own has none of the game's objects and sounds to go with it.
        return replace(row, partner="", becomes="", sound="", flame="", extra_moves="", arms=())

    def with_built_in_rules(self, project: Project, obj: Object) -> Object:
        return with_built_in_rules(project, obj)

    def companions(self, identifier: Id) -> list[Id]:
        number = number_of("object", identifier)
        return (
            []
            if number is None
            else [id_of("object", n) for n in catalogue.required_objects(number, self._game)]
        )

    def is_placeholder(self, obj: Object) -> bool:
        return is_placeholder(obj, self._game)

    def why_unsimulated(self, project: Project, obj: Object) -> str:
        return why_unsimulated(obj, game_of(project))

    def is_never_placed(self, project: Project, obj: Object) -> bool:
        return is_never_placed(obj, game_of(project))

    def why_lacking(self, project: Project, kind: TriggerKind | ActionKind) -> str:
        return why_lacking(kind, game_of(project))

    def tile_areas(self, level: Project) -> Mapping[Id, tuple[int, int, int, int]]:
        return tile_areas(level)


_FORMATS = {game: LevelFormat(game) for game in Game}
FORMAT = _FORMATS[Game.TR1]
