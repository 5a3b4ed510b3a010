"""The open document: its undo history, selection and background analysis. QtCore only."""
