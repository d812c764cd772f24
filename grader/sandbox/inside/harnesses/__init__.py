"""One module per way of calling student code. Each defines `play(target, payload, record)`."""
