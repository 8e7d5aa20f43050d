"""Training data as NumPy arrays. Nothing here imports TensorFlow."""
