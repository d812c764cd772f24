"""How each course system arranges a download."""
