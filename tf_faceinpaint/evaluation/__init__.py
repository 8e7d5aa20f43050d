"""Measuring a model: cases, fills, metrics and reports."""
