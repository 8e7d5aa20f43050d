"""Keras models to deployable files."""
