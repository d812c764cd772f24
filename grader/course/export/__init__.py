"""Grades and reports on their way back to a course system."""
