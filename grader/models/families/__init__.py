"""One file a built-in model. Each defines `MODEL`, and the registry finds it by its name."""
