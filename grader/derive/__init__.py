"""Ways to maximise a likelihood, and the checks on each step."""
