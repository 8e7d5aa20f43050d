"""Face inpainting on your own device. The face that it draws is invented, and identifies no one."""

from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.inpainter import Inpainter
from tf_faceinpaint.result import Face, Result, Status

__all__ = ["ATTRIBUTES", "Face", "Inpainter", "InputError", "Result", "Status"]
