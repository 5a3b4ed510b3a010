"""A project seen as a module's files, so that its text can be read and written without a folder."""

from functools import cached_property

from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import ModuleLayout, Project
from formats.openbor.folder import ModuleFiles
from formats.openbor.source_text import encode_source, model_text
from formats.openbor.text import Line


class ProjectFiles(ModuleFiles):
    """The files of a module, taken from a project's assets and source texts."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self.set_names(own := (project.module or ModuleLayout()).files)
        if added := [asset.id for asset in project.assets if asset.id not in self.names]:
            self.set_names([*own, *added])

    def read(self, key: Id) -> bytes:
        """Return a file's bytes, or none if it has been deleted."""
        project = self._project
        if asset := project.assets.get(self.asset_id(key)):
            return asset.read()
        if stage := project.stages.get(key):
            return encode_source(stage.source)
        return encode_source(model_text(obj)[0]) if (obj := self._objects.get(key)) else b""

    @cached_property
    def _objects(self) -> dict[Id, Object]:
        """Return the first object of each file."""
        return {obj.file: obj for obj in reversed([*self._project.objects])}

    def asset_id(self, key: Id) -> Id:
        """Return the id of a file's asset. One that was added by hand may have capitals."""
        assets, name = self._project.assets, self.names.get(key, key)
        return name if key not in assets and name in assets else key

    def lines(self, key: Id) -> list[Line]:
        return self.lines_of(self.read(key), (key,))

    def load_error(self, key: Id) -> str:
        """Return nothing, since finding out would read every picture."""
        return ""
