"""Runs untrusted code, and returns a record of what it did."""
