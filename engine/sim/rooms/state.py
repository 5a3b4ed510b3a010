"""What a level of rooms remembers while it is played. It is part of every snapshot."""

from typing import ClassVar, final

from engine.model.base import Id
from engine.model.effects import NO_EFFECT, NO_TRACK
from engine.model.trigger import ALL_BITS
from engine.sim.entity import HasReasons
from engine.sim.phrases import Phrase, Text
from engine.snapshots.journal import Journal, Stateful
from engine.snapshots.parts import Parts


@final
class Activation(Stateful):
    """What triggers have done to one item, flip slot or music track."""

    def __init__(self) -> None:
        super().__init__()
        self.bits = 0
        self.reversed = False
        """Whether the item starts with all five code bits, so that triggering turns it off."""
        self.timer: int | None = None
        """Ticks until it reads as off, or None for never."""
        self.one_shot_fired = False
        """Whether a one-shot trigger has fired, so that no trigger affects it any more."""
        self.one_shot_switched = False
        self.one_shot_cleared = False
        """From Tomb Raider 3 on, switches and antitriggers have their own one-shot flags."""

    def off_reason(self) -> Text:
        """Return why the activation is off, as part of a sentence, or "" if it is on."""
        if self.bits != ALL_BITS:
            return Phrase("has {} of 5 code bits", self.bits.bit_count())
        return "has all 5 code bits, but its timer has run out" if self.timer == 0 else ""

    def poll(self) -> bool:
        """Return whether the item is on, and use up one tick of its timer."""
        is_on = self.bits == ALL_BITS and self.timer != 0
        if is_on and self.timer:
            self.timer -= 1
        return is_on != self.reversed


@final
class TriggerLog(HasReasons):
    """Whether an entity has been on a trigger, whether it has fired, and why or why not."""

    unkeyed: ClassVar[tuple[str, ...]] = ("was_entered", "has_fired")

    def __init__(self) -> None:
        super().__init__()
        self.was_entered = False
        self.has_fired = False


@final
class CameraRequest(Stateful):
    """What triggers ask of the camera."""

    def __init__(self) -> None:
        super().__init__()
        self.viewpoint: Id = ""
        """The fixed camera to look from, or empty to chase the hero."""
        self.subject: Id = ""
        """The item to look at, or empty for the hero."""
        self.glide = 0

    def assign(self, viewpoint: Id, subject: Id, glide: int) -> None:
        self.viewpoint, self.subject, self.glide = viewpoint, subject, glide


@final
class CameraMemory(Stateful):
    """The state of camera triggers."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = CameraRequest()
        self.asked = CameraRequest()
        """What triggers have asked for so far on this tick."""
        self.named: Id = ""
        self.last_named: Id = ""
        """The camera that a trigger named on the tick before. Naming it again is no restart."""
        self.timer: int | None = None
        self.is_held = False
        """Whether a heavy trigger's camera is on, which lasts its time wherever the hero goes."""
        self.used_up: frozenset[Id] = frozenset()


@final
class RoomState(Stateful):
    """What changes in a level besides its entities: the flip map, music, secrets and the camera."""

    unkeyed: ClassVar[tuple[str, ...]] = (
        *("flip_slots", "tracks", "trigger_logs", "last_triggers"),
        *("track", "last_track", "track_tick", "drone_distance", "pistol_holders"),
        *("jolt", "camera_offset", "is_shaking"),
    )

    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self.flip_slots: Parts[int, Activation] = Parts(journal, "flip slot", Activation)
        self.tracks: Parts[int, Activation] = Parts(journal, "track", Activation)
        self.trigger_logs: Parts[Id, TriggerLog] = Parts(journal, "trigger", TriggerLog)
        self.flipped = False
        """Whether the rooms that have no flip group are flipped."""
        self.flipped_groups: frozenset[int] = frozenset()
        self.secrets: frozenset[int] = frozenset()
        self.effect = NO_EFFECT
        """The flip effect that is running."""
        self.effect_ticks = 0
        self.drone_distance = 0
        """From how far away the sound of a flood, of sand or of a power-up is heard."""
        self.pistol_holders: frozenset[Id] = frozenset()
        """The entities that an effect has given a pistol in the right hand."""
        self.shake = 0
        self.jolt = 0
        self.camera_offset: tuple[int, int, int] = (0, 0, 0)
        self.is_shaking = False
        self.track = NO_TRACK
        """The music that was started on `track_tick`. Its file may have ended since."""
        self.track_tick = 0
        self.last_track = NO_TRACK
        self.ticks_on_last_hint = 0
        self.sink: Id = ""
        """The sink that the water is about to pull the hero towards."""
        self.camera = CameraMemory()
        self.touches: dict[Id, int] = {}
        """For each entity that the hero last met, a bit for each of its bones that touched."""
        self.missiles: tuple[Id, ...] = ()
        """The creatures' missiles in flight, the latest first."""
        self.new_flashes = 0
        """How many times creatures have fired guns on this tick."""
        self.old_flashes = 0
        self.last_triggers: dict[Id, Id] = {}
        """The trigger that each entity is setting off, so that it is reported once."""
