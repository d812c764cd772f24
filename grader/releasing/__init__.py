"""Writes what leaves the instructor: a new assignment, a repository for students, a service's grader."""
