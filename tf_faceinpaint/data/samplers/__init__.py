"""Random training examples for each kind of model."""
