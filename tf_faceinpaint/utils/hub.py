"""Pretrained weights from Hugging Face."""

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError

SAFETENSORS_EXTENSION = ".safetensors"


def load_safetensors(source: str, prefix: str = "", offline: bool = False) -> dict[str, Array]:
    """Returns the arrays whose names start with `prefix`.

    Args:
        source: A repository on Hugging Face, or the path of a `.safetensors` file.
        prefix: Of the arrays to read.
        offline: Whether to read a repository from the local cache only.

    Raises:
        InputError: `source` cannot be downloaded or read.
    """
    from huggingface_hub import hf_hub_download
    from safetensors import SafetensorError, safe_open

    try:
        is_file = source.endswith(SAFETENSORS_EXTENSION)
        path = source if is_file else hf_hub_download(source, "model.safetensors", local_files_only=offline)
        with safe_open(path, "np") as stored:
            names = stored.keys()
            return {name: stored.get_tensor(name) for name in names if name.startswith(prefix)}
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(f"{source}: could not be read ({str(error).splitlines()[0]})") from error
