"""A result as HTML, text, JUnit or annotations."""
