import numpy as np
from msgspec.structs import replace

from editor.widgets.audio import AudioPlayer
from engine.model.art import Asset
from engine.model.audio import Track
from tests.formats.sprites.test_music import RISING, bor


def loudest(project, *sounds):
    speaker = AudioPlayer(opens_device=False)
    mixer = speaker.mix()
    next(mixer)
    for sound in sounds:
        speaker.play(project, sound)
    return [float(np.abs(np.frombuffer(mixer.send(22050), np.float32)).max()) for _ in range(2)]


def test_sounds_add_up_and_end(tomb):
    (one, after), (two, _) = loudest(tomb, "step"), loudest(tomb, "step", "step")
    assert 0.05 < one < two
    assert after == 0


def test_a_missing_or_damaged_sound_is_silence(tomb):
    damaged = replace(tomb, assets=tomb.assets.put(Asset.from_bytes("sounds/step.wav", b"RIFF?")))
    assert loudest(damaged, "step", "no such sound") == [0, 0]


def test_music_plays_on_and_waits_while_it_is_not_heard(tomb):
    project = replace(tomb, assets=tomb.assets.put(Asset.from_bytes("tune.bor", bor(RISING))))
    speaker = AudioPlayer(opens_device=False)
    mixer = speaker.mix()
    next(mixer)

    def heard(track, is_heard=True):
        speaker.set_music(project, track, is_heard)
        return np.frombuffer(mixer.send(2), np.float32).tolist()

    first, paused, second = (heard(Track("tune"), it) for it in (True, False, True))
    assert 0 < first[0] < first[1] < second[0] and paused == [0, 0]
    assert heard(None) == heard(Track("missing")) == [0, 0]
    assert heard(Track("tune")) == first
