"""A package for each family of tasks, with its cases, generators, judging and wording."""
