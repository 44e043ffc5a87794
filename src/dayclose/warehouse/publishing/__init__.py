"""Writes a publication: the one path by which official relations change."""
