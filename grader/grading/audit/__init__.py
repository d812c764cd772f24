"""Tests an assignment with solutions whose right marks are known."""
