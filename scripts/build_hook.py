"""Adds the compiled engine to a wheel. If it cannot be compiled, the wheel has only the source."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface):
    """Hatchling's hook for `pip install .`. An editable install is never compiled."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        script = runpy.run_path(str(Path(self.root) / "scripts" / "compile.py"))
        folder = Path(self._scratch.name) / "compiled"
        try:
            extensions = script["compile_engine"](folder)
        except script["CompileError"] as error:
            self.app.display_warning(f"{error}\nThe engine is installed uncompiled, and is slower.")
            return
        build_data["pure_python"], build_data["infer_tag"] = False, True
        for path in extensions:
            build_data["force_include"][str(path)] = path.relative_to(folder).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
