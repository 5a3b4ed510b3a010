"""Choosing the files that go into a pak for players."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from posixpath import dirname
from typing import NamedTuple, TypeAlias

from engine.model.base import Id
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, ModuleFiles
from formats.openbor.lists import listed_models
from formats.openbor.mentions import files_named, is_text, mentions_in
from formats.openbor.private_files import is_game_file, leftover_kind, private_kind
from formats.openbor.read_model import model_id_in
from formats.openbor.text import Line, join_lines, split_lines
from formats.paths import fold_path
from formats.phrases import counted

Readers: TypeAlias = Mapping[str, Callable[[], bytes]]
"""For each file's path, a function that gives its contents."""

_ENGINE_FILES = re.compile(
    r"""data/(
        (models|levels|lifebar|menu|script|translation|video\w*)\.txt | pal\.act
        | scenes/(gameover|howto|intro|logo)\.txt
        | ( bgs/(complete|hiscore|loading2?|logo|select|titleb?|unlockbg)
          | sprites/(arrowl?|hole|shadow\d|font(mask)?\d*(/\w+)?) )\.(png|gif|pcx|bmp)
        | music/(complete|gameover|menu|remix)\.(bor|og[ga])
        | sounds/(1up|beat1|beep2?|bike|block|fall|get|go|indirect|jump|money|pause|punch
          | timeover)\.wav
        | scripts/((die|join|key|respawn|score)\d|endlevel|inputall|keyall|level|loading
          | timetick|updated?)\.c
    )""",
    re.VERBOSE,
)
"""OpenBOR reads these without being told to."""
_ENGINE_MODELS = {"flash", "global_model", "k'", "knife", "shot", "star", "steam"}
_PLAYER = re.compile(rb"(?<![^\r\n])[ \t]*+type[ \t]++player\b", re.IGNORECASE)
_IDLE = re.compile(rb"(?<![^\r\n])[ \t]*+anim[ \t]++idle\b", re.IGNORECASE)
_LINE_WITH_PATH = re.compile(rb'(?<![^\r\n])[ \t]*+(\w++[ \t]++)?"?data[/\\]', re.IGNORECASE)
_BETWEEN_LEVELS = ("scene", "branch", "skiptoset")
_OF_A_SET = (
    *("set", "select", "next", "end", "lives", "credits", "ifcomplete", "nosame", "cansave"),
    *("typemp", "continuescore", "custfade", "musicoverlap", "skipselect", "maxplayers"),
    *("disablegameover", "disablehof", "noshowcomplete"),
)
_UNNEEDED, _OUTSIDE = "not needed by this level", "not named, and outside the module's folder"
_MOST_IN_A_FOLDER = 8


class PakSelection(NamedTuple):
    """The files to pack, and warnings about the choice."""

    kept: Readers
    warnings: list[str]
    """Sentences that list what is left out, and what else the user should know."""


def select_files(
    own: Readers, one_level: bool = False, outside: Readers | None = None
) -> PakSelection:
    """Choose what to pack: all but private files and leftovers, or only what one level needs.

    A file that the module names is always kept. `outside` has the files behind links that lead
    out of the module, of which only game files that it names are kept.
    """
    outside = outside or {}
    search = _DependencySearch({**own, **outside})
    names = search.files.names
    if one_level and LEVEL_LIST in names:
        search.replace(LEVEL_LIST, _one_level(split_lines(search.read(LEVEL_LIST))))
    private = {key: private_kind(name) for key, name in names.items()}
    leftovers = {
        key: kind
        for key, name in names.items()
        if not private[key] and name not in outside and (kind := leftover_kind(name))
    }
    # A model, level or scene has paths in it, so a text without any is someone's notes or data.
    plain = {
        key
        for key, name in names.items()
        if not (private[key] or key in leftovers or name in outside) and search.is_plain_text(key)
    }
    leftovers |= dict.fromkeys(plain, "texts that nothing names")
    search.leftovers = set(leftovers)
    private |= leftovers
    public = {key for key, name in names.items() if not private[key] and name not in outside}
    barred = {
        key
        for key, name in names.items()
        if name in outside and (private[key] or not is_game_file(name))
    }
    roots = {key for key in names if _ENGINE_FILES.fullmatch(key)}
    # A script that builds a path may well mean a level called secret.txt.
    texts = {key for key in names if private[key] == "documents" and key.endswith(".txt")}
    buildable = public | plain | (texts - barred)
    if one_level:
        kept = search.needed_by_level(roots, buildable, barred)
    else:
        kept = search.named_from(roots | public, buildable, barred)

    left_out = defaultdict[str, list[str]](list)
    for key in sorted(names.keys() - kept):
        why = private[key] or (_OUTSIDE if names[key] in outside else _UNNEEDED)
        left_out[why].append(names[key])
    warnings = [
        f"Left out, as {why}: {_describe_paths(paths, why in (_UNNEEDED, _OUTSIDE))}."
        for why, paths in left_out.items()
    ]
    packed = {name: search.readers[name] for key, name in names.items() if key in kept}
    if foreign := [name for name in packed if name in outside]:
        warnings.append(
            f"Packed from outside the module's folder, by a link: {_describe_paths(foreign)}."
        )
    if named := [names[key] for key in sorted(kept - plain) if private[key]]:
        warnings.append(f"Packed only because the module names them: {_describe_paths(named)}.")
    if twins := [name for key, name in names.items() if key in kept and key != fold_path(name)]:
        warnings.append(
            "In a pak, OpenBOR finds only one of two files whose paths differ only in case. "
            f"Both are packed, but rename {_describe_paths(twins)}."
        )
    return PakSelection(packed, warnings)


class _DependencySearch:
    """Follows the names in a module's texts from file to file."""

    def __init__(self, readers: Readers) -> None:
        self.readers, self.files = dict(readers), ModuleFiles()
        self.files.set_names(readers)
        self.leftovers: set[Id] = set()
        """The files that are packed only if a text names them, or a script could."""
        self._mentions = cache(lambda key: mentions_in(key, self.read(key)))

    def read(self, key: Id) -> bytes:
        return self.readers[self.files.names[key]]()

    def replace(self, key: Id, lines: Sequence[Line]) -> None:
        self.readers[self.files.names[key]] = partial(join_lines, lines)

    def is_plain_text(self, key: Id) -> bool:
        """Return whether a file is a .txt in which no line's first or second word is a path."""
        return key.lower().endswith(".txt") and not _LINE_WITH_PATH.search(self.read(key))

    def named_from(self, roots: set[Id], public: set[Id], barred: set[Id]) -> set[Id]:
        """Return the roots and all that they name. A path prefix matches only public files."""
        found, waiting = roots - barred, list(roots - barred)
        while waiting:
            if not is_text(key := waiting.pop()):
                continue
            words, prefixes = self._mentions(key)
            if key.startswith("data/video"):  # It names other lists from within data/.
                words = words | {f"data/{word}" for word in words}
            named = {it for _, it in files_named(words, self.files)} - barred
            if starts := tuple(it for it in map(fold_path, prefixes) if it.startswith("data/")):
                named |= {it for it in public if it.lower().startswith(starts)}
            named |= self._buildable_leftovers(words, prefixes)
            waiting += named - found
            found |= named
        return found

    def _buildable_leftovers(self, words: set[str], prefixes: set[str]) -> set[Id]:
        """Return the leftovers whose path begins with a prefix, or with a word that is no file.

        `"data/" + name` could be anything, so it takes only the kinds of file that the text names.
        """
        if not self.leftovers:
            return set()
        folded = {fold_path(word) for word in words}
        unfinished = (it for it in folded if self.files.image(it) not in self.files.names)
        starts = {it for it in (*map(fold_path, prefixes), *unfinished) if it.startswith("data/")}
        folders = tuple(starts - {"data/"})
        endings = {it.rpartition(".")[2] for it in folded if "." in it and "data/" in starts}
        return {
            key
            for key in self.leftovers
            if key.lower().startswith(folders) or key.lower().rpartition(".")[2] in endings
        }

    def needed_by_level(self, roots: set[Id], public: set[Id], barred: set[Id]) -> set[Id]:
        """Return the files of the level, the players and the models that any of them name.

        models.txt loses the lines of the other models.
        """
        if MODEL_LIST not in self.files.names:
            return self.named_from(roots, public, barred)
        lines = self.files.with_resolver(split_lines(self.read(MODEL_LIST)))
        models = list(self._models(lines))
        listed = {line.number for _, _, line in listed_models(lines)}
        players, to_load = self._players({it: line for it, _, line, is_one in models if is_one})
        self._replace_placeholders(
            {it: key for it, key, _, _ in models if it in players},
            [it for it, _, line, _ in models if line.command == "load" or line in to_load],
        )
        wanted = _ENGINE_MODELS | players
        self.replace(MODEL_LIST, [line for line in lines if line.number not in listed])
        while True:
            needed = [(key, line) for name, key, line, _ in models if name in wanted]
            found = self.named_from(roots | {key for key, _ in needed}, public, barred)
            mentions = [self._mentions(key) for key in found if is_text(key)]
            words = {fold_path(word) for each in mentions for word in each.words}
            starts = tuple({fold_path(start) for each in mentions for start in each.prefixes})
            named = {name for name, *_ in models if name in words or name.startswith(starts)}
            if named <= wanted:
                break
            wanted |= named
        dropped = listed - {line.number for _, line in needed}
        lines = [it.with_words(["load", *it.words[1:]]) if it in to_load else it for it in lines]
        self.replace(MODEL_LIST, [line for line in lines if line.number not in dropped])
        return found

    def _replace_placeholders(self, players: Mapping[Id, Id], loaded: Sequence[Id]) -> None:
        """Make `skipselect` name a real player wherever it picks one with no idle animation.

        Such a one waits for a script in an earlier level to swap it, and that level is left out.
        """
        real = {name for name, key in players.items() if _IDLE.search(self._with_includes(key))}
        offered = [name for name in loaded if name in players]
        first = next((name for name in offered if name in real), None)
        if first is None or LEVEL_LIST not in self.files.names:
            return

        def playable(line: Line) -> Line:
            # Without names, it picks the first player that is loaded.
            chosen = list(line.words[1:] or offered[:1])
            names = [first if fold_path(it) in players.keys() - real else it for it in chosen]
            return line if names == chosen else line.with_words([line.words[0], *names])

        lines = split_lines(self.read(LEVEL_LIST))
        self.replace(
            LEVEL_LIST, [playable(it) if it.command == "skipselect" else it for it in lines]
        )

    def _players(self, listed: Mapping[Id, Line]) -> tuple[set[Id], list[Line]]:
        """Return the players to pack, and the `know` lines of models.txt that must become `load`.

        Whatever loaded those may be left out, and OpenBOR offers only players that are loaded.
        """
        loaded = {name for name, line in listed.items() if line.command == "load"}
        if not (known := [name for name in listed if name not in loaded]):
            return loaded, []
        texts = (self.read(key) for key in self.files.names if key.lower().endswith(".txt"))
        offers = (split_lines(it) for it in texts if b"allowselect" in it.lower())
        allowed = {
            fold_path(word)
            for lines in offers
            for line in lines
            if line.command == "allowselect"
            for word in line.words[1:]
        }
        offered = [name for name in known if name in allowed]
        to_load = offered or ([] if loaded else known[:1])
        return {*loaded, *(to_load if allowed else known)}, [listed[name] for name in to_load]

    def _models(self, lines: Sequence[Line]) -> Iterator[tuple[Id, Id, Line, bool]]:
        """Yield each model's name, file and line, and whether its type is player."""
        for label, key, line in listed_models(lines):
            if key in self.files.names:
                is_player = bool(_PLAYER.search(self._with_includes(key)))
                yield model_id_in(self.read(key)) or label, key, line, is_player

    def _with_includes(self, key: Id) -> bytes:
        """Return a model's text, followed by the files that it includes."""
        text = self.read(key)
        lines = split_lines(text) if b"@include" in text.lower() else ()
        paths = {line.word(1) for line in lines if line.command == "@include"}
        return b"\n".join([text, *(self.read(it) for _, it in files_named(paths, self.files))])


def _one_level(lines: Sequence[Line]) -> list[Line]:
    """Return levels.txt with only its first level's set, and without scenes and branches."""
    commands = [line.command for line in lines]
    if "file" not in commands:
        return list(lines)
    level = commands.index("file")
    sets = [at for at, command in enumerate(commands) if command == "set"]
    start = max((at for at in sets if at < level), default=0)
    end = min((at for at in sets if at > level), default=len(lines))

    def stays(at: int, command: str) -> bool:
        if command in ("file", *_BETWEEN_LEVELS):
            return at == level
        if command in ("next", "end"):
            return level < at < end
        if command == "select":
            return start <= at < level
        return command not in _OF_A_SET or start <= at < end or at < min(sets, default=0)

    return [line for at, line in enumerate(lines) if stays(at, line.command)]


def _describe_paths(paths: Collection[str], is_brief: bool = False) -> str:
    """Join paths for a message. A large folder is only counted, if hidden or `is_brief`."""
    folders = defaultdict[str, list[str]](list)
    for path in paths:
        hidden = re.match(r"(.*?/\.[^/]*)/", path)
        folders[hidden[1] if hidden else dirname(path) if is_brief else path].append(path)
    shown = ", ".join(
        f"{folder}/ ({counted(len(inside), 'file')})"
        if len(inside) > _MOST_IN_A_FOLDER
        else ", ".join(inside)
        for folder, inside in folders.items()
    )
    return "".join(each if each.isprintable() else "?" for each in shown)
