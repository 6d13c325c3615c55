"""A graded class as rows, tables and gradebooks."""
