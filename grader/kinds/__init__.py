"""One module per kind of task: how it is called, recorded and judged."""
