"""The stages that fill a hole: generation, reference detail, grain and blending."""
