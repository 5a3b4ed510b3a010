"""Installs Sectorsmith from a built wheel and from this clone's git URL, and tries it."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CLONE = Path(__file__).resolve().parents[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        own_folders = {f"XDG_{it}_HOME": str(folder / it) for it in ("CONFIG", "DATA")}

        def run(*command: object) -> None:
            environment = os.environ | own_folders | {"QT_QPA_PLATFORM": "offscreen"}
            subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=True)

        run(sys.executable, "-m", "build", "--quiet", "--wheel", "--outdir", folder, CLONE)
        venv.create(folder / "app", with_pip=True)
        programs = folder / "app" / ("Scripts" if os.name == "nt" else "bin")
        for origin in (*folder.glob("*.whl"), f"git+{CLONE.as_uri()}"):
            run(programs / "python", "-m", "pip", "install", "--quiet", origin)
            run(programs / "python", CLONE / "scripts" / "check_installed.py")
            run(programs / "sectorsmith", "info", "sample:tomb")
            if sys.platform == "linux":
                run(programs / "sectorsmith", "desktop")
            run(programs / "python", "-m", "pip", "uninstall", "--quiet", "--yes", "sectorsmith")


if __name__ == "__main__":
    main()
