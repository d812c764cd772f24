"""The grading engine and the `tracemark` command."""
