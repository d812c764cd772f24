"""The `lookahead` kind: a game searched to a limited depth, with an evaluation function."""
