"""The bundled portrait, bare and under a drawn mask."""

from pathlib import Path

PORTRAIT, MASKED = (Path(__file__).with_name(name) for name in ("portrait.jpg", "masked.jpg"))
