"""Written questions: issuing worksheets, reading the answers and marking them."""
