"""A compiled level's rules for numbering and adding objects, animations, commands and sounds."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Link
from engine.model.art import Asset, Sound
from engine.model.base import Id, Table
from engine.model.commands import Command, Launch
from engine.model.objects import Object
from engine.model.project import Project
from formats.conventions import Conventions
from formats.errors import Unstorable
from formats.naming import new_asset
from formats.sprites.sounds import mono_wav
from formats.tr.animations import why_unstorable
from formats.tr.catalogue import CatalogueEntry, catalogue_of, entry_for
from formats.tr.games import Game, game_of
from formats.tr.ids import id_of, number_of
from formats.tr.layout import SAMPLE_RATE, TICK_RATE, layout_of
from formats.tr.main_sfx import sample_number, uses_main_sfx


class LevelConventions(Conventions):
    """The `Conventions` of one game's levels."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def entry(self, number: int, game: Game) -> CatalogueEntry:
        """Return what the game makes of the object in a slot."""
        return entry_for(number, game)

    def slots(self, project: Project, like: Object) -> Mapping[Id, str]:
        game = game_of(project)
        count = catalogue_of(game).object_count
        entries = {id_of("object", number): self.entry(number, game) for number in range(count)}
        free = [slot for slot in entries if slot not in project.objects]
        if not free:
            raise Unstorable(f"The level has all {count} objects that the game knows.")
        free.sort(key=lambda slot: (slot != like.id, entries[slot].behaviour != like.behaviour))
        slots = {slot: entries[slot].name for slot in free}
        there = project.objects.get(like.id)
        if there and there is not like:
            slots[there.id] = f"{there.name}, in place of the one that is there"
        return slots

    def new_object(self, project: Project, obj: Object, name: str, slot: Id = "") -> Object:
        """Return the object in a slot, with the behaviour that the game gives that slot."""
        named = self.renamed_object(project, replace(obj, id=slot), name)
        entry = self.entry(number_of("object", slot) or 0, game_of(project))
        roles = entry.roles or {}
        return replace(
            named,
            behaviour=entry.behaviour,
            health=entry.health,
            species=entry.species,
            mechanism=entry.mechanism,
            states=(entry.states or {}) | obj.states,
            animations=Table(
                replace(each, role=roles.get(number, ""))
                for number, each in enumerate(obj.animations)
            ),
        )

    def new_animation(self, obj: Object, animation: Animation, name: str) -> Animation:
        numbers = (number_of("animation", each.id) or 0 for each in obj.animations)
        last = id_of("animation", max(numbers, default=-1) + 1)
        return replace(super().new_animation(obj, animation, name), id=last)

    def renamed_animation(self, obj: Object, animation: Animation, name: str) -> Animation:
        return replace(super().renamed_animation(obj, animation, name), role=animation.role)

    def delete_disabled_reason(self, obj: Object, animation: Animation) -> str:
        ids = [each.id for each in obj.animations]
        if len(ids) == 1:
            return "An object with a skeleton needs at least one animation."
        later = list(obj.animations)[ids.index(animation.id) :]
        known = next((each for each in later if each.role), None)
        return f"The game finds {known.name} by its number, which must stay." if known else ""

    def command_disabled_reason(
        self, animation: Animation, frame: int | None, command: Command
    ) -> str:
        is_fractional = isinstance(command, Launch) and (command.up % 1 or command.forward % 1)
        whole = "Tomb Raider's jump speeds are whole numbers." if is_fractional else ""
        return why_unstorable(command, frame is not None) or whole

    def convert_object(self, obj: Object) -> Object:
        if not (obj.bones or obj.billboards):
            raise Unstorable(f"{obj.name} has no skeleton, and {self._game.title} needs one.")
        return replace(obj, species=None, mechanism=None, fighter=None, tick_rate=TICK_RATE)

    def renamed_animations(self, obj: Object) -> Mapping[Id, Animation]:
        return {it.id: replace(it, id=id_of("animation", n)) for n, it in enumerate(obj.animations)}

    def convert_animation(self, animation: Animation) -> Animation:
        again = animation.loop.start if animation.loop else len(animation.frames) - 1
        kept = Animation(
            animation.id,
            animation.name,
            animation.role,
            animation.state,
            animation.speed,
            animation.acceleration,
            next=animation.next or Link(animation.id, again),
            end_commands=animation.end_commands,
            transitions=animation.transitions,
            cues=animation.cues,
            frames=tuple(Frame(f.picture, f.delay, commands=f.commands) for f in animation.frames),
            keyframes=animation.keyframes,
        )
        return self.with_allowed_commands(kept)

    def new_sound(
        self, project: Project, sound: Sound, samples: Sequence[Asset]
    ) -> tuple[Sound, list[Asset]]:
        """Give a sound the highest free number, since the game itself plays the low ones."""
        game, count = self._game, layout_of(self._game).sound_numbers
        if uses_main_sfx(game) and any(sample_number(game, it.id) is None for it in samples):
            raise Unstorable(f"A {game.title} level plays only the samples of the game's MAIN.SFX.")
        own = [sound.id] if number_of("sound", sound.id) in range(count) else []
        numbers = (*own, *(id_of("sound", number) for number in reversed(range(count))))
        free = next((each for each in numbers if each not in project.sounds), None)
        if free is None:
            raise Unstorable(f"The level has {count} sounds, and no room for more.")
        if uses_main_sfx(game):
            new = [it for it in samples if it.id not in project.assets]
            return replace(sound, id=free, files=tuple(it.id for it in samples)), new
        contents = (it.read() if own else mono_wav(it, SAMPLE_RATE, bits=8) for it in samples)
        files = [new_asset(project, f"sounds/{free}.{n}.wav", it) for n, it in enumerate(contents)]
        return replace(sound, id=free, files=tuple(it.id for it in files)), files
