"""The `faceinpaint` command."""
