"""Self-contained HTML: handouts, keys, feedback and the class report."""
