"""One file a distribution, found by discovery."""
