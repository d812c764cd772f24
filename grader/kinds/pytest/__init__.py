"""The `pytest` kind: the instructor's own tests, each a check with points of its own."""
