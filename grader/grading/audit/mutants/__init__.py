"""Makes small edits to the right solutions, to find wrong code that gets full marks."""
