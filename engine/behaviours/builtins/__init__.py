"""The built-in functions through which scripts reach a stage."""
