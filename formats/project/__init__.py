"""Sectorsmith's own format: a folder of JSON text, laid out so that teams can merge it."""
