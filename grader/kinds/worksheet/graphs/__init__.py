"""Questions on graphs and mazes."""
