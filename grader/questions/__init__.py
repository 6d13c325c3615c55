"""One file a kind of question: its prompt, key, hints and marking."""
