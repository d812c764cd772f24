"""Search problems and games to try your code on. Standard library only."""
