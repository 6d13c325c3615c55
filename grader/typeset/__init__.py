"""Show text and LaTeX on one line, in a terminal or in HTML."""
