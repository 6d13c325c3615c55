"""The built-in course, a folder a chapter."""
