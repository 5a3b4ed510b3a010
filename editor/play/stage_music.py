"""Which music a running stage plays."""

from editor.widgets.audio import Track
from engine.game.stage import StageGame
from engine.model.cache import identity_cache
from engine.model.stage import MusicChange, Spawn, Stage


def current_track(game: StageGame) -> Track | None:
    """Return the track of the last entry that changed the music, or else the stage's own."""
    stage, fired = game.stage, game.coverage().fired
    own = Track(stage.music, stage.music_offset) if stage.music else None
    return next((track for entry, track in reversed(_changes(stage)) if entry in fired), own)


@identity_cache(keep=4)
def _changes(stage: Stage) -> list[tuple[str, Track | None]]:
    """Return the id of each entry that changes the music, with its track. A fade has none."""
    changes: list[tuple[str, Track | None]] = []
    for entry in stage.entries:
        if isinstance(entry, MusicChange) and (entry.fade or entry.music):
            changes.append(
                (entry.id, None if entry.fade else Track(entry.music, entry.music_offset))
            )
        elif isinstance(entry, Spawn) and entry.boss and stage.boss_music:
            changes.append((entry.id, Track(stage.boss_music, stage.boss_music_offset)))
    return changes
