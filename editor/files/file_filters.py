"""The name filters of the file dialogs, made from the registry of formats."""

from collections.abc import Iterable

from formats.recordings.text import ENDING as RECORDING_ENDING
from formats.registry import all_formats, native_format


def name_filter(title: str, endings: Iterable[str], *names: str) -> str:
    """Return a dialog's filter for these endings in either letter case, and for whole names."""
    patterns = [*names, *(f"*{it} *{it.upper()}" for it in endings)]
    return f"{title} ({' '.join(patterns)})"


def documents_filter(with_recordings: bool = False) -> str:
    """Return the filters for choosing any document."""
    endings = [ending for each in all_formats() for ending in each.endings]
    index = native_format().index_name
    filters = [name_filter("Projects, levels and modules", endings, index), "All files (*)"]
    everything = name_filter("All supported files", [*endings, RECORDING_ENDING], index)
    return ";;".join([everything, *filters] if with_recordings else filters)
