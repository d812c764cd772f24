"""Cases for functions whose answer is checked."""
