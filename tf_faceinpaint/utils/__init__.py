"""Small functions that several subpackages share."""
