"""Exact maximum likelihood, marking and class tools. A library: it never prints."""
