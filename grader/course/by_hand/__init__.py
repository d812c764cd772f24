"""Marks and comments that people give: the pages that they work in, and the files that they save."""
