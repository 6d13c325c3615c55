"""An instructor's own model, from a density or a table of probabilities."""
