"""The `game` kind: a value and a move, and the leaves read on the way."""
