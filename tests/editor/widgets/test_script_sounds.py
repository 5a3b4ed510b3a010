"""The samples and the music that scripts play, as the mixer gives them out."""

import io
import wave

import numpy as np
import pytest

from editor.widgets.audio import RATE, AudioPlayer
from engine.game.start import start_stage
from engine.model.recording import Setup
from formats.opening import open_path
from tests.formats.openbor.modules import YARD, write_module

TICK = RATE // 200
NOW = 'int now = openborvariant("elapsed_time");'
LOAD = 'loadsample("data/Hum.wav")'


def hum(ticks):
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.full(ticks * TICK, 1 << 14, np.int16).tobytes())
    return stream.getvalue()


@pytest.fixture
def play(tmp_path):
    def started(code):
        files = {
            "scripts/updated.c": f"void main() {{ {NOW} {code} }}",
            "hum.wav": hum(4),
            "sounds/beep.wav": hum(1),
            "yard.txt": f"type 2\nmusic data/own\n{YARD}",
        }
        project = open_path(write_module(tmp_path, files)).project
        return start_stage(project, Setup("data/yard.txt", players=("hero",)))

    return started


def levels(game, ticks=8):
    """Return how loud the start of each tick is, in hundredths."""
    speaker, heard = AudioPlayer(opens_device=False), []
    next(mixer := speaker.mix())
    for _ in range(ticks):
        speaker.set_voices(game.project, game.display.voices(), game.tick)
        heard.append(round(100 * float(np.frombuffer(mixer.send(TICK), np.float32)[0])))
        game.step(frozenset())
    return heard


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (LOAD, [0, 50, 50, 50, 50, 0, 0, 0]),
        (f"{LOAD}, 0, 40, 60, 200", [0, 25, 25, 0, 0, 0, 0, 0]),
        ('openborconstant("SAMPLE_BEEP")', [0, 50, 0, 0, 0, 0, 0, 0]),
        ("999", [0] * 8),
    ],
)
def test_a_sample_plays_once_at_its_volume_and_speed(play, arguments, expected):
    assert levels(play(f"if (now == 2) playsample({arguments});")) == expected


def test_a_sample_loops_until_its_channel_is_stopped(play):
    game = play(f"""if (now == 1) setglobalvar("hum", playsample({LOAD}, 0, 100, 100, 100, 1));
        if (now == 8) stopchannel(getglobalvar("hum"));""")
    assert levels(game) == [50] * 7 + [0]


def test_a_sample_that_has_long_ended_is_not_played_again_after_a_seek(play):
    game = play(f"if (now == 1) playsample({LOAD});")
    game.run(frozenset(), 100)
    assert levels(game, 1) == [0]


def test_a_script_changes_pauses_and_stops_the_music(play):
    game = play("""if (now == 2) playmusic("Data/Tune", 0, 5);
        if (now == 3) pausemusic(1);
        if (now == 4) playmusic();""")
    heard = []
    for _ in range(4):
        track = game.display.track()
        heard.append((track and track[:3], game.display.is_music_paused))
        game.step(frozenset())
    tune = ("data/tune", 5, False)
    assert heard == [(("data/own", 0, True), False), (tune, False), (tune, True), (None, False)]
