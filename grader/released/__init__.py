"""Runs where a release ends up: in a student's pytest, on Gradescope and on Classroom 50."""
