"""OpenBOR's script language: preprocessor, parser, interpreter and the built-ins without a World.

A host starts from `machine.Machine`, and adds its built-ins with `builtins.table`.
"""
