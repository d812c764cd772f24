"""The tasks of CS188's first project that are set on a Pacman board."""
