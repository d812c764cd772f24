"""HTML pages, made from results alone."""
