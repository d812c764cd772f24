"""Draws each kind of picture as SVG."""
