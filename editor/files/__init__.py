"""Opening, saving, importing, exporting, autosave, crash recovery and file watching."""
