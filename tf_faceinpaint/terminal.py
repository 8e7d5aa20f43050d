"""Lines for the user."""

import sys
from collections.abc import Callable

from tqdm import tqdm

from tf_faceinpaint.utils.text_escaping import escape_control_characters

#: Receives one line for the user.
LogFunction = Callable[[str], None]


def tell(line: str) -> None:
    tqdm.write(escape_control_characters(line), sys.stderr)
