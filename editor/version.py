"""The program's version, and whether its engine is compiled."""

from importlib.util import find_spec


def is_engine_compiled() -> bool:
    """Return whether the engine runs as machine code. `scripts/compile.py` makes it so."""
    return find_spec("engine.compiled__mypyc") is not None


def version_text() -> str:
    """Return the version as it is shown, such as "0.1.0 (compiled engine)"."""
    from importlib.metadata import version  # Too slow for the start.

    return f"{version('sectorsmith')} ({'' if is_engine_compiled() else 'un'}compiled engine)"
