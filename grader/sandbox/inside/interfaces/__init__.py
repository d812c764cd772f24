"""How each course calls its students' code. An adapter knows nothing of what is right."""
