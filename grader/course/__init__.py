"""What an instructor keeps about a class: the roster, the late policy and overrides."""
