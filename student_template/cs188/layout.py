"""Stands in for the `layout` module of the CS188 projects, where a submission has none of its own."""

from searchlab.pacman_objects import Layout as Layout
