"""Read a class's answers, grade them, and write gradebooks, reports and handouts."""
