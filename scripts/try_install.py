"""Installs Sectorsmith from a wheel, and from its git URL with no compiler, and tries each."""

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

        def run(*command: object, **variables: str) -> str:
            environment = os.environ | own_folders | {"QT_QPA_PLATFORM": "offscreen"} | variables
            words = list(map(str, command))
            output = subprocess.check_output(words, cwd=folder, env=environment, text=True)
            print(output, end="")
            return output

        run(sys.executable, "-m", "build", "--quiet", "--wheel", "--outdir", folder, CLONE)
        venv.create(folder / "app", with_pip=True)
        programs = folder / "app" / ("Scripts" if os.name == "nt" else "bin")
        origins = {"compiled": next(folder.glob("*.whl")), "uncompiled": f"git+{CLONE.as_uri()}"}
        for engine, origin in origins.items():
            run(programs / "python", "-m", "pip", "install", "--quiet", origin, CC="no-compiler")
            version = run(programs / "sectorsmith", "--version")
            if os.name == "posix" and f"({engine} engine)" not in version:
                sys.exit(f"The engine should be {engine}.")
            run(programs / "python", CLONE / "scripts" / "check_installed.py")
            run(programs / "sectorsmith", "info", "sample:tomb")
            if sys.platform == "linux":
                run(programs / "sectorsmith", "desktop")
            run(programs / "python", "-m", "pip", "uninstall", "--quiet", "--yes", "sectorsmith")


if __name__ == "__main__":
    main()
