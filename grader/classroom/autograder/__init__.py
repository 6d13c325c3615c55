"""A Gradescope autograder: the zip that holds it, and what it does with an upload."""
