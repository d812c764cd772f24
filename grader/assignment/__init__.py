"""From assignment.toml and the secret to cases and an answer key."""
