"""Lays out a run step by step, for the player."""
