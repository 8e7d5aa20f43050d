"""Decoding, encoding and saving of image files, with their metadata."""
