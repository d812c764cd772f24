"""A whole class, from the download to the uploaded grades."""
