"""The exception that the package raises for errors that its caller can correct."""


class InputError(ValueError):
    """A photo, hole, reference, option or model cannot be used. The message is one line and names the cause."""
