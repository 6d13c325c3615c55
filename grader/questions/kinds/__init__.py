"""One file an `ask`, found by discovery. Each defines `Spec`."""
