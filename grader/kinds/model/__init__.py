"""The `model` kind: the student writes the Problem, and its graph is compared with the rules."""
