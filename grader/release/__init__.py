"""Writes what students and services receive, and runs there."""
