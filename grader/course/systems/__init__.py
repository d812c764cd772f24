"""A module for each course system: its download, and its grade file."""
