"""Keeps an import path that release 1.0 documented."""
