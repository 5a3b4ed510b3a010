"""Reading and adding to `TeSettings`: the paths of libraries and textures."""

from collections.abc import Iterable, Mapping

from formats.chunks import Chunk, chunk, leb, new_file, parent
from formats.limits import Limit
from formats.prj2.paths import LEVEL_DIRECTORY
from formats.prj2.stored import MAGIC, StoredProject
from formats.prj2.textures import SHEETS
from formats.tr.games import Game
from formats.wad2.sections import SOUNDS_IN_CATALOGUES

LIBRARIES = Limit(200, "libraries")

_LEVEL_ENDINGS = {Game.TR1: "phd", Game.TR4: "tr4", Game.TR5: "trc", Game.TombEngine: "ten"}
_OLD_LIBRARY = b"TeWadFilePath"


def beside_project(name: str) -> str:
    """Return the path that is written for a file in the project's folder."""
    return f"{LEVEL_DIRECTORY}\\{name}"


def game_directory(stored: StoredProject) -> str:
    written = stored.settings.by_name().get(b"TeGameDirectory")
    return written.as_text() if written else LEVEL_DIRECTORY


def library_paths(stored: StoredProject) -> list[str]:
    """Return the libraries' paths as they are written, in order."""
    settings = stored.settings.by_name()
    if b"TeWads" in settings:
        paths = [it[b"TePath"] for it in stored.entries(b"TeWads", b"TeWad") if b"TePath" in it]
    else:
        paths = [settings[_OLD_LIBRARY]] if _OLD_LIBRARY in settings else []
    LIBRARIES.require(len(paths), stored.path)
    return list(dict.fromkeys(filter(None, (it.as_text() for it in paths))))


def texture_paths(stored: StoredProject) -> dict[int, str]:
    """Return each texture's path as it is written, by its index."""
    entries = stored.entries(b"TeTextures", b"TeLvlTexture")
    SHEETS.require(len(entries), stored.path)
    return {
        it[b"TeI"].as_int(): it[b"TePath"].as_text() if b"TePath" in it else ""
        for it in entries
        if b"TeI" in it
    }


def with_additions(
    stored: StoredProject, settings: Chunk, library: str, textures: Mapping[int, str]
) -> Chunk:
    """Return the settings with a library before all others, and more textures."""
    children = settings.children()
    if library and library not in (known := library_paths(stored)):
        has_list = any(it.name == b"TeWads" for it in children)
        paths = [library] if has_list else [library, *known]
        entries = [parent(b"TeWad", [chunk(b"TePath", it.encode())]) for it in paths]
        children = _extended(children, b"TeWads", first=entries)
    if textures:
        entries = [_texture(index, path) for index, path in textures.items()]
        children = _extended(children, b"TeTextures", last=entries)
    return settings.with_children(children)


def empty_project(game: Game) -> bytes:
    """Return a project without rooms, which compiles into its own folder."""
    level = f"$(LevelName).{_LEVEL_ENDINGS.get(game.original, 'tr2')}"
    settings = [
        chunk(b"TeGameDirectory", LEVEL_DIRECTORY.encode()),
        chunk(b"TeGameLevelFilePath", beside_project(level).encode()),
        chunk(b"TeGameVersion", leb(game.value)),
        chunk(b"TeSoundSystem", leb(SOUNDS_IN_CATALOGUES)),
    ]
    return new_file(MAGIC, [parent(b"TeSettings", settings), parent(b"TeRooms", [])])


def _texture(index: int, path: str) -> Chunk:
    parts = {b"TeI": leb(index), b"TePath": path.encode(), b"Te512C": b"\0", b"TeMagentaR": b"\0"}
    return parent(b"TeLvlTexture", [chunk(name, payload) for name, payload in parts.items()])


def _extended(
    children: list[Chunk], name: bytes, first: Iterable[Chunk] = (), last: Iterable[Chunk] = ()
) -> list[Chunk]:
    """Return the settings' chunks with more entries in one list, which is added if need be."""
    if all(it.name != name for it in children):
        children = [parent(name, []), *children]  # Textures must come before their animations.
    place = max(n for n, it in enumerate(children) if it.name == name)
    listed = children[place].with_children([*first, *children[place].children(), *last])
    return [*children[:place], listed, *children[place + 1 :]]
