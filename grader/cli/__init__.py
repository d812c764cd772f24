"""The `tracemark` command: arguments, progress and printing."""
