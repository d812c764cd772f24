"""One module per `tracemark` command. Each imports what it needs only when it runs."""
