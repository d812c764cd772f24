"""One result as text: for a terminal, for JUnit readers and for GitHub."""
