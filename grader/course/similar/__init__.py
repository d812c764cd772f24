"""Finds submissions that may be copies. It is evidence for a person, and never changes a mark."""
