"""The layers of confinement, and which of them each system has."""
