"""The `container` kind: a stack, a queue or a priority queue, judged on sequences of operations."""
