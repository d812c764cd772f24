"""Searches in which Pacman and each ghost move in turn."""
