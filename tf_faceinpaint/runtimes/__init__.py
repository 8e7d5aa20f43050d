"""Implementations of `Runtime`, which run a generator. `factory` imports each on demand."""
