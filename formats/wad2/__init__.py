"""Tomb Editor's object libraries: .wad2 files."""
