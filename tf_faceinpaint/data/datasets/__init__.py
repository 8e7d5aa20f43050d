"""Readers of face datasets and their annotations."""
