"""Coordinate systems of a photo and a face, and resampling between them."""
