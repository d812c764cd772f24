"""The `search` kind: a path, and the states expanded on the way."""
