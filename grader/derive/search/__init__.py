"""Establish the global maximum of a log-likelihood that nobody has seen before, or say why not."""
