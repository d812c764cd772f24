"""From what was handed in, however it was packed and named, to submissions."""
