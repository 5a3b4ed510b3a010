"""Choosing a flip effect, setting up a sound source and naming the music folder, in the window."""

import numpy as np
import pytest

from editor.widgets import preferences
from engine.model.level import SoundSource
from formats.project.source import ProjectSource
from tests.builders import item, project, room, trigger
from tests.editor.widgets.test_room_sounds import TICK, peak, pitch, tone, with_sound
from tests.engine.rigs import action, changed, level_with
from tests.journeys.test_live_play import readout

PAD = trigger("pad", (1, 1), action("flip map"), action("music", number=7))


@pytest.fixture
def user(launch, tmp_path):
    hum = level_with(sound_sources=[SoundSource("source", "hum", (1536, 600, 1536))])
    ready = changed(project(room(". . . ."), item("hero", (1, 1)), PAD), [with_sound(), hum])
    ProjectSource.create(ready, tmp_path / "level")
    return launch(tmp_path / "level")


def mixed(user):
    """Play for a few ticks, and return what the window's mixer gives next."""
    user.press("F5")
    user.wait_until(lambda: user.game.tick > 3)
    mixer = user.window.audio.mix()
    next(mixer)
    return np.frombuffer(mixer.send(30 * TICK), np.float32)


def test_an_effect_is_chosen_by_name_and_shown_as_it_runs(user):
    user.document.select(room="room", trigger=PAD.id)
    user.choose("Add action", "Flip effect")
    user.choose("Flip effect 3", "Flicker")
    assert user.project.levels.first().triggers[PAD.id].actions[-1].number == 16
    mixed(user)
    user.press("F6")
    user.wait_until(lambda: readout(user).get("Flip effect", "").startswith("Flicker, tick"))


def test_a_sound_source_is_made_to_loop_more_quietly(user):
    user.document.select(room="room", things=frozenset({"source"}))
    user.choose("Play mode", "Loop")
    user.enter("Volume", "50")
    assert peak(mixed(user)[-TICK:]) == pytest.approx(0.16, abs=0.02)


def test_the_music_folder_is_a_setting_and_not_an_edit(user, tmp_path):
    (tmp_path / "music").mkdir()
    (tmp_path / "music/track07.wav").write_bytes(tone(440, 3))
    user.click_button("Play")
    with user.answering("Music Folder", tmp_path / "music"):
        user.press("Ctrl+P")
    assert preferences.music_folder() == tmp_path / "music"
    assert not user.window.isWindowModified()
    assert pitch(mixed(user)[-10 * TICK :]) == 440
