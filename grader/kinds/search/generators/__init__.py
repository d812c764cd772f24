"""Graphs and mazes to search."""
