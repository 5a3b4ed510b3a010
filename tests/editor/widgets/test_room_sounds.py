"""What comes out of the mixer in a level of rooms."""

import numpy as np
import pytest
from msgspec.structs import replace

from editor.play.music_folder import tracks_in
from editor.play.room_screen import RoomScreen
from editor.widgets import preferences
from editor.widgets.audio import RATE, AudioPlayer
from engine.game.rooms import RoomGame
from engine.model.art import Asset, Sound
from engine.model.events import Event, EventKind
from engine.model.level import SoundSource
from formats.sprites.sounds import encode_wav
from tests.builders import item, room, trigger
from tests.engine.rigs import Game, action, alternate, level_with

HALL, HERO = room(". " * 14), item("hero", (1, 1))
TICK = RATE // 30


def tone(hertz, seconds):
    wave = 0.5 * np.sin(np.arange(round(seconds * RATE)) * 2 * np.pi * hertz / RATE)
    return encode_wav((wave * 32767).astype("<i2").tobytes(), RATE, 16)


def with_sound(name="hum", pitches=(900,), seconds=0.3, **fields):
    def change(of):
        files = [Asset.from_bytes(f"{name}{it}.wav", tone(it, seconds)) for it in pitches]
        sound = Sound(name, name, tuple(it.id for it in files), **fields)
        return replace(of, sounds=of.sounds.put(sound), assets=of.assets.put(*files))

    return change


def sources(*columns, **flags):
    rows = [SoundSource(f"at-{x}", "hum", (x * 1024 + 512, 600, 1536), **flags) for x in columns]
    return level_with(sound_sources=rows)


class Listener:
    """Runs a game and the mixer in step."""

    def __init__(self, *parts, changes=()):
        self.run = Game(HALL, HERO, *parts, changes=changes)
        self.screen = RoomScreen(RoomGame(self.run.world))
        self._player = AudioPlayer(opens_device=False)
        self._mixer = self._player.mix()
        next(self._mixer)

    def hear(self, ticks, asked=False):
        """Return each tick's samples. `asked` has the hero ask for the sound on the first."""
        world, heard = self.run.world, []
        for tick in range(ticks):
            events = [Event(0, EventKind.SOUND, self.run.hero.id, "hum")] * (asked and not tick)
            self.screen.update_camera(world.step() + events)
            self._player.set_voices(world.project, self.screen.voices(), world.state.tick, 30)
            self._player.set_music(world.project, self.screen.music())
            heard.append(np.frombuffer(self._mixer.send(TICK), np.float32))
        return np.array(heard)

    def at(self, x):
        self.run.put("hero", x, 1)
        return self


def peak(samples):
    return float(np.abs(samples).max())


def pitch(samples):
    return int(np.abs(np.fft.rfft(samples.ravel(), RATE)).argmax())


def test_a_source_loops_and_fades_with_distance():
    ear = Listener(changes=[with_sound(again="loop"), sources(1)])
    assert min(map(peak, ear.hear(40))) > 0.48
    assert peak(ear.at(5).hear(1)) == pytest.approx(0.5 * 10 ** (-10 / 20), rel=0.02)
    assert peak(ear.at(9).hear(1)) == 0
    assert peak(ear.at(1).hear(1)) > 0.48


def test_sources_of_one_loop_are_heard_as_the_nearest():
    ear = Listener(changes=[with_sound(again="loop"), sources(3, 1, 2)])
    assert peak(ear.hear(5)) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("flag", ["when_normal", "when_flipped"])
def test_a_source_follows_the_flip_map(flag):
    flip = trigger("trigger", (2, 1), action("flip map"))
    ear = Listener(flip, changes=[with_sound(again="loop"), sources(1, **{flag: False})])
    heard = [peak(ear.at(x).hear(3)[-1]) > 0 for x in (1, 2)]
    assert heard == [flag == "when_flipped", flag == "when_normal"]


@pytest.mark.parametrize(("mode", "ticks"), [("wait", 9), ("restart", 14), ("loop", 2)])
def test_a_sound_that_is_asked_for_again(mode, ticks):
    ear = Listener(changes=[with_sound(again=mode)])
    heard = np.vstack([ear.hear(5, asked=True), ear.hear(20, asked=True)])
    assert sum(peak(it) > 0.01 for it in heard) == ticks
    assert peak(heard) < 0.51


def repeated(**fields):
    ear = Listener(changes=[with_sound(seconds=0.1, **fields)])
    return [ear.hear(5, asked=True) for _ in range(80)], ear.run.world.state.rng.seed


def test_chance_and_variation_show_in_the_mix_and_leave_the_logic_alone():
    plain, seed = repeated()
    assert {pitch(it) for it in plain} == {900} and min(map(peak, plain)) > 0.43
    assert 10 <= sum(peak(it) > 0 for it in repeated(chance=0.25)[0]) <= 30
    assert {pitch(it) for it in repeated(pitches=(600, 900, 1500))[0]} == {600, 900, 1500}
    varied, seed_after = repeated(varies_pitch=True, varies_volume=True)
    pitches, peaks = sorted(map(pitch, varied)), sorted(map(peak, varied))
    assert 809 <= pitches[0] < 830 and 960 < pitches[-1] <= 982
    assert 0.25 < peaks[0] < 0.29 and 0.41 < peaks[-1] < 0.45
    assert seed_after == seed


def test_under_water_its_own_loop_takes_the_place_of_the_sources():
    flood = alternate("room", lambda dry: replace(dry, water=True))
    water = with_sound("sound-60", (300,), again="loop")
    flip = trigger("trigger", (2, 1), action("flip map"))
    ear = Listener(flip, changes=[with_sound(again="loop"), water, sources(1), flood])
    assert pitch(ear.hear(3)) == 900
    assert pitch(ear.at(2).hear(6)[3:]) == 300


def test_a_flood_swells_and_fades():
    start = trigger("trigger", (1, 1), action("flip map"), action("effect", number=6))
    peaks = list(
        map(peak, Listener(start, changes=[with_sound("sound-81", again="loop")]).hear(125))
    )
    assert 0 < peaks[0] < peaks[30] > peaks[80] > 0 == peaks[-1]


def test_an_effect_uses_a_starter_sound_where_the_games_is_missing():
    start = trigger("trigger", (1, 1), action("flip map"), action("effect", number=7))
    assert peak(Listener(start).hear(10)) > 0.1


def test_music_comes_from_the_folder_once_and_a_secret_cuts_in(tmp_path, monkeypatch):
    monkeypatch.setattr(preferences, "music_folder", lambda: tmp_path)
    (tmp_path / "track07.wav").write_bytes(tone(440, 1))
    (tmp_path / "8.ogg").write_bytes(b"damaged")
    tracks = [trigger("trigger", (n - 5, 1), action("music", number=n)) for n in (7, 8, 9)]
    secrets = [trigger("trigger", (5 + n, 1), action("secret", number=n)) for n in (0, 1)]
    ear = Listener(*tracks, *secrets, changes=[with_sound("sound-173", (2000,))])
    assert peak(ear.hear(3)) == 0
    heard = ear.at(2).hear(40)
    assert pitch(heard) == 440 and sum(peak(it) > 0.01 for it in heard) == 30
    assert peak(ear.at(3).hear(3)) == peak(ear.at(4).hear(3)) == 0
    assert pitch(ear.at(5).hear(12)) == 2000
    (tmp_path / "13.wav").write_bytes(tone(700, 1))
    assert pitch(ear.at(2).hear(3)) == 440
    assert pitch(ear.at(6).hear(3)) == 700


def test_after_a_seek_the_music_goes_on_from_its_place(tmp_path, monkeypatch):
    monkeypatch.setattr(preferences, "music_folder", lambda: tmp_path)
    (tmp_path / "track07.wav").write_bytes(tone(440, 2))
    ear = Listener(trigger("trigger", (1, 1), action("music", number=7)))
    ear.run.hold(45)
    ear.screen.reset_camera()
    assert sum(peak(it) > 0.01 for it in ear.hear(30)) == 15


def test_tracks_are_found_by_the_usual_names(tmp_path):
    names = ["track02.flac", "3.mp3", "004.wav", "05 - Theme 2.ogg", "TR1 (Track 06).FLAC"]
    (tmp_path / "Music").mkdir()
    for name in (*names, "track02.mp3", "cover.mp3", "7.txt", "Music/track13.ogg"):
        (tmp_path / name).touch()
    found = {number: path.name for number, path in tracks_in(tmp_path).items()}
    assert found == {**dict(enumerate(names, 2)), 13: "track13.ogg"}
    assert tracks_in(tmp_path / "gone") == {}
