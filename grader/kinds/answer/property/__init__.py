"""The `property` kind: a fact about a problem or its heuristics, which the grader works out for itself."""
