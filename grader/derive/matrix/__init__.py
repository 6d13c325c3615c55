"""Derivations whose parameters are vectors and matrices, and the checks on their steps."""
