"""Synthetic holes, face masks and occluders."""
