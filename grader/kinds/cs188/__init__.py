"""The search and game kinds behind the interface of Berkeley's CS188 Pacman projects."""
