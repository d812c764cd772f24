"""Questions on game trees."""
