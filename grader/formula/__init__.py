"""Read, evaluate, compare and print formulas."""
