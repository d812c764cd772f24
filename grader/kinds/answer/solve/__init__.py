"""The `solve` kind: a constraint puzzle, whose answer is checked against its rules."""
