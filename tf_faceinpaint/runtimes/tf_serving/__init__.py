"""A client of TF Serving, over gRPC or REST, that does not import TensorFlow."""
