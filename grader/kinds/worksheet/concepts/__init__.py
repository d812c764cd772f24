"""Questions in words, which an author writes or a generator makes."""
