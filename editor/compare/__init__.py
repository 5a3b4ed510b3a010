"""Diff and three-way merge of projects, described in a designer's terms. No Qt."""
