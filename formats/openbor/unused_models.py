"""Finding the models that OpenBOR never loads."""

from contextlib import suppress

from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.project import Project
from formats.errors import FormatError
from formats.openbor.folder import MODEL_LIST
from formats.openbor.grammar import key_at
from formats.openbor.mentions import is_text, mentions_in
from formats.openbor.project_files import ProjectFiles
from formats.paths import fold_path


@identity_cache(keep=4)
def never_loaded(project: Project) -> set[Id]:
    """Return the models that models.txt only `know`s, and that no other file could name."""
    files = ProjectFiles(project)
    lines = files.lines(MODEL_LIST)
    known, loaded = ({key_at(it, 2) for it in lines if it.command == c} for c in ("know", "load"))
    only_known = known - loaded
    unused = {obj.id: obj.file for obj in project.objects if obj.file in only_known}
    for key in filter(is_text, files.names.keys() - {MODEL_LIST}):
        with suppress(FormatError):
            words, prefixes = mentions_in(key, files.read(key))
            named, starts = {*map(fold_path, words)}, tuple(map(fold_path, prefixes))
            begun = [name for name in unused if name.startswith(starts)] if starts else []
            for name in named.union(begun):
                if unused.get(name, key) != key:
                    del unused[name]
    return {*unused}
