"""Pictures of a likelihood and of the data. No mark depends on their floats."""
