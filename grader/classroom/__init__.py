"""Grades a whole class into an output folder, on this machine or on a cluster."""
