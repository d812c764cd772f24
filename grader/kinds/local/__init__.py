"""The `local-search` kind: a search returns its history, and each step of that is judged."""
