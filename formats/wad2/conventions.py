"""A library's rules for adding objects and sounds, where they differ from a level's."""

from collections.abc import Sequence

from engine.model.art import Asset, Sound
from engine.model.project import Project
from formats.errors import Unstorable
from formats.tr.catalogue import CatalogueEntry, library_entry_for
from formats.tr.conventions import LevelConventions
from formats.tr.games import Game
from formats.tr.ids import number_of


class LibraryConventions(LevelConventions):
    """The `Conventions` of a .wad2."""

    has_library_slots = True

    def __init__(self) -> None:
        super().__init__(Game.TR1)  # Only a level's own `new_sound` asks for this game.

    def entry(self, number: int, game: Game) -> CatalogueEntry:
        return library_entry_for(number, game)

    def new_sound(
        self, project: Project, sound: Sound, samples: Sequence[Asset]
    ) -> tuple[Sound, list[Asset]]:
        """Keep only the number of a game's sound, and refuse any other."""
        if number_of("sound", sound.id) is None:
            raise Unstorable(
                "A library holds no sound files. It names the game's sounds by their numbers."
            )
        return project.sounds.get(sound.id) or Sound(sound.id, sound.name, ()), []
