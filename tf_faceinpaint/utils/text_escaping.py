"""Formatting of external text, such as file names and library errors, for one-line messages."""


def escape_control_characters(value: object) -> str:
    """Returns `str(value)` with each non-printable character replaced by its backslash escape."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in str(value))


def collapse_whitespace(value: object) -> str:
    """Returns `str(value)`, stripped, with each run of whitespace and line breaks replaced by one space."""
    words = str(value).split()
    return " ".join(words)
