"""glTF, as the registry sees it: it is exported, and never opened as a document."""

from collections.abc import Sequence

from formats.exporter import Exporter
from formats.format import Format


class GltfFormat(Format):
    def exporters(self) -> Sequence[Exporter]:
        from formats.gltf.export import GLTF

        return [GLTF]


FORMAT = GltfFormat()
