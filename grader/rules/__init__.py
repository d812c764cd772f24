"""Graphs, game trees, and what each algorithm may do on them. Everything here is pure."""
