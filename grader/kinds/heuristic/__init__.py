"""The `heuristic` kind: the student writes the estimate, and it is held against true distances."""
