"""Reads assignment.toml, the course secret and an assignment's solution files."""
