"""The inspector's fields for the entries of a stage."""

from collections.abc import Iterator
from posixpath import basename

from editor.descriptions import remap_names
from editor.level.stage.forms import BLENDS, StageForm
from editor.widgets.fields import Field, Heading, Note
from engine.model.base import Id
from engine.model.project import Project
from engine.model.stage import (
    Blockade,
    Entry,
    Group,
    JoinChange,
    LightChange,
    Limit,
    MusicChange,
    PaletteChange,
    ShadowChange,
    Spawn,
    Stage,
    spawns_first_model,
)
from formats.sprites.music import MUSIC_ENDINGS, find_music

_AT_HINT = "How far the screen must have scrolled for this entry to take effect."
_GROUP_HINT = "Once fewer than the minimum enemies are left, more spawn, up to the maximum."
_LIGHT_HINT = "How a gfxshadow is laid out, in 256ths of the sprite's height."
_PLAYERS = {1: "Any number", 2: "Two or more", 3: "Three or more", 4: "Four"}
_LOWEST = -99999


def entry_fields(project: Project, stage: Stage, entry: Entry, form: StageForm) -> Iterator[Field]:
    yield form.number("at", "Scroll position", "at", _LOWEST, unit="px", hint=_AT_HINT)
    match entry:
        case Spawn():
            yield from _spawn_fields(project, entry, form)
        case Group():
            yield form.number("least", "Minimum", "group", _LOWEST, hint=_GROUP_HINT)
            yield form.number("most", "Maximum", "group", _LOWEST, hint=_GROUP_HINT)
        case Limit():
            yield form.number("least", "Minimum", f"scroll{entry.axis}", _LOWEST, unit="px")
            yield form.number("most", "Maximum", f"scroll{entry.axis}", _LOWEST, unit="px")
        case Blockade():
            hint = "The screen cannot scroll back past this."
            yield form.number("position", "Position", "blockade", unit="px", hint=hint)
        case MusicChange() if entry.fade:
            yield form.percentage("fade", "Fade speed", "musicfade")
        case MusicChange():
            yield from music_fields(project, form, "music", entry.music, "Music", "music")
        case LightChange():
            yield form.number("x", "Lean", "light", _LOWEST, hint=_LIGHT_HINT)
            yield form.number("z", "Length", "light", _LOWEST, hint=_LIGHT_HINT)
        case ShadowChange(setting="alpha"):
            modes = {-1: BLENDS[0], **{mode: name for mode, name in BLENDS.items() if mode}}
            yield form.choice("value", "Blend", "shadowalpha", modes)
        case ShadowChange(setting="opacity"):
            yield form.number("value", "Opacity", "shadowopacity", -1, 255, hint="For Average.")
        case ShadowChange():
            hint = "Red + 256 × green + 65536 × blue. -1 hides gfxshadows."  # noqa: RUF001
            yield form.number("value", "Colour", "shadowcolor", -2, 0xFFFFFF, hint=hint)
        case PaletteChange():
            palettes = {-1: "Default", **dict(enumerate(map(basename, stage.palettes), 1))}
            yield form.choice("number", "Palette", "setpalette", palettes)
        case JoinChange():
            yield form.toggle("can_join", "Can join", "canjoin")
    if spawns_first_model(entry):
        yield Note("This entry sets nothing, so OpenBOR spawns the first model in models.txt.")


def music_fields(
    project: Project, form: StageForm, field: str, track: Id, label: str, keyword: str
) -> Iterator[Field]:
    """Yield the choice of a track, and where it loops from."""
    files = (it.id for it in project.assets if it.id.endswith(MUSIC_ENDINGS))
    tracks = {"": "None", **{it: basename(it) for it in files}}
    if find_music(project.assets, track):
        tracks.setdefault(track, basename(track))
    yield form.choice(field, label, keyword, tracks)
    if track:
        hint = "Where the track starts again: in bytes for a .bor file, and in samples for an .ogg."
        yield form.number(f"{field}_offset", "Loops from", keyword, high=10**9 - 1, hint=hint)


def _spawn_fields(project: Project, spawn: Spawn, form: StageForm) -> Iterator[Field]:
    names = {it.id: it.name for it in project.objects}
    things, usual = {"": "Nothing", **names}, {"at_lowest": "Default"}
    for field, label in (("x", "X on screen"), ("z", "Z"), ("y", "Height")):
        yield form.number(field, label, "coords", _LOWEST, unit="px")
    yield form.choice("object", "Object", "spawn", names if spawn.object else things)
    hint = "A one-word name for the health bar, in place of the model's name."
    yield form.word("alias", "Alias", "alias", hint)
    yield form.number("health", "Health", "health", 0, 999999, **usual)
    yield form.choice("remap", "Remap", "map", _remaps(project, spawn.object))
    item_keyword = f"{spawn.item_least_players}pitem" if spawn.item_needs_partner else "item"
    yield form.choice("item", "Drops item", item_keyword, things)
    yield form.toggle("faces_right", "Faces right", "flip")
    yield form.toggle("boss", "Boss", "boss")
    yield form.choice("weapon", "Weapon", "weapon", things)
    yield form.number("energy", "MP", "mp", 0, 999999, **usual)
    yield form.number("aggression", "Aggression", "aggression", _LOWEST, hint="0 uses the model's.")
    yield form.number("score", "Score", "score", 0, 999999, **usual)
    yield form.number("score_multiple", "Hit score", "score", 0, 999999, **usual)
    yield form.choice("blend", "Blend", "alpha", {**BLENDS, 0: "Default"})
    yield form.toggle("hides_health", "Hide bar", "nolife")
    if spawn.script:
        yield Note(f"Spawn script: {spawn.script.file or 'written in the level'}")
    yield Heading("More players")
    yield form.choice(
        "least_players", "Appears for", f"{max(spawn.least_players, 2)}pspawn", _PLAYERS
    )
    for count, word in enumerate(("two", "three", "four"), 2):
        label, keyword = f"{count}P health", f"{count}phealth"
        yield form.number(f"health_for_{word}", label, keyword, at_lowest="As for fewer")
    if spawn.item:
        yield Heading("Dropped item")
        yield form.choice("item_least_players", "Dropped for", item_keyword, _PLAYERS)
        yield form.word("item_alias", "Item alias", "itemalias")
        yield form.number("item_health", "Item health", "itemhealth", 0, 999999, **usual)
        yield form.choice("item_remap", "Item remap", "itemmap", _remaps(project, spawn.item))
        yield form.choice("item_blend", "Item blend", "itemtrans", {**BLENDS, 0: "Default"})


def _remaps(project: Project, name: Id) -> dict[int, str]:
    return {0: "Default", **(remap_names(obj) if (obj := project.objects.get(name)) else {})}
