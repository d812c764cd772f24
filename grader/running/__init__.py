"""Starts student processes and reads back what they recorded."""
