"""The `strategy` kind: searches that give up, keep within a bound, or choose by chance."""
