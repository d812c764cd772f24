"""The `nonogram` kind: the three functions that make a nonogram a local search problem."""
