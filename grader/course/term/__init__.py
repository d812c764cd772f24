"""Joins the graded folders of a term into one gradebook."""
