"""Tasks that call a function and check its answer."""
