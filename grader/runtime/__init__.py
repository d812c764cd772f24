"""The code that runs in a student's process. Standard library and relative imports only."""
