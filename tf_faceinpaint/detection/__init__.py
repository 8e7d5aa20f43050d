"""Finds faces, aligns and scores them, and segments their face masks."""
